//! Boards on lines: a row on each, or a whole board on each.
//!
//! Nothing marks where such a board ends, but its tiles do: it is whole once it has each number from 0 up. The top
//! of a taller board can be whole by chance, so a board is only ended where the next line cannot carry it on.

use super::lists::has_slashes;
use super::tiles::{Found, MOST_ITEMS, from_flat, from_rows, is_whole, tile};
use super::{Format, ReadOptions};
use crate::Result;
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::limits::BOARD_SIDE;
use crate::npuzzle::board::shape;
use crate::npuzzle::moves::Shape;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// A line's tiles. In a spreadsheet's row an empty cell is one, unless it is padding.
fn tokens(line: &Line) -> Vec<Token<'_>> {
    let cells = line
        .delimiter()
        .map(|delimiter| line.cells(delimiter).take(MOST_ITEMS).collect_vec());
    cells
        .filter(|cells| cells.iter().all(|cell| cell.items().count() < 2))
        .unwrap_or_else(|| line.content().items().take(MOST_ITEMS).collect())
}

/// The lines' tiles without the columns that are empty in all of them, which sheets add at the edges.
fn table(lines: &[Line]) -> Vec<Vec<Token<'_>>> {
    let mut rows = lines.iter().map(tokens).collect_vec();
    let is_filled = |token: &Token<'_>| !token.text.is_empty();
    if let [row] = &mut rows[..] {
        // On one line, an empty cell is the blank only if no other is.
        let has_blank = row
            .iter()
            .any(|token| is_filled(token) && tile(*token).is_ok_and(|tile| tile == 0));
        row.retain(|token| is_filled(token) || !has_blank);
        return rows;
    }
    let first = rows
        .iter()
        .filter_map(|row| row.iter().position(is_filled))
        .min()
        .unwrap_or(0);
    let last = rows
        .iter()
        .filter_map(|row| row.iter().rposition(is_filled))
        .max()
        .unwrap_or(0);
    for row in &mut rows {
        *row = row.iter().copied().take(last + 1).skip(first).collect();
    }
    rows
}

/// The numbers on a line, blanks left out. One that cannot be read is out of any range.
fn numbers(line: &Line) -> Vec<usize> {
    line.content()
        .items()
        .take(MOST_ITEMS)
        .map(|token| tile(token).unwrap_or(usize::MAX))
        .filter(|&tile| tile != 0)
        .collect()
}

/// Whether a line is empty, or a stroke of a drawn frame or a Markdown table.
fn is_filler(line: &Line) -> bool {
    let text = line.content().text;
    line.is_void() || text.contains("--") && text.chars().all(|c| "+-|: ".contains(c))
}

/// The next line from `ahead` on that has tiles, and how far ahead it is.
fn row_from(text: &mut dyn Text, mut ahead: usize) -> Option<(usize, Line)> {
    while is_filler(text.peek(ahead)?) {
        ahead += 1;
    }
    let line = text.peek(ahead).filter(|line| {
        !line.content().text.contains('[')
            && !has_slashes(line)
            && (!line.is_prose()
                || numbers(line)
                    .iter()
                    .filter(|&&tile| tile != usize::MAX)
                    .count()
                    > 1)
    })?;
    Some((ahead, line.clone()))
}

pub fn read(text: &mut dyn Text, options: &ReadOptions) -> Option<Found> {
    let first = text
        .peek(0)
        .filter(|line| !line.is_prose() || is_size(line))?
        .clone();
    let next_width = row_from(text, 1).map(|(_, line)| tokens(&line).len());
    let size = size_line(&first, next_width)
        .filter(|_| !matches!(options.format, Some(Format::Flat | Format::Positions)));
    let stated = match size.transpose() {
        Ok(stated) => stated,
        Err(error) => {
            text.skip_paragraph();
            return Some(Err(error));
        }
    };
    if stated.is_some() {
        text.next();
    }
    let lines = gather(text, stated, options);
    let Some(last) = lines.last() else {
        return Some(Err(first.error("no rows follow this size line")));
    };
    text.skip_through(last);
    text.next_if(&|line| is_filler(line) && line.number == last.number + 1 && !line.is_void());
    let rows = table(&lines);
    Some(match (&rows[..], stated) {
        ([flat], _) => from_flat(flat, stated, options, tile),
        (_, Some(shape)) if rows.len() != shape.height || rows[0].len() != shape.width => {
            Err(first.error(format!(
                "the size line says {shape}, but {} rows follow, the first with {} tiles",
                rows.len(),
                rows[0].len()
            )))
        }
        _ => from_rows(&rows, options),
    })
}

fn is_size(line: &Line) -> bool {
    line.content()
        .text
        .split(['x', 'X'])
        .map(|part| part.trim().parse::<u32>())
        .map(|part| part.is_ok())
        .eq([true, true])
}

/// The shape that a line such as `4`, `4x3` or `4 3` announces. Two numbers may come in either order.
fn size_line(line: &Line, next_width: Option<usize>) -> Option<Result<Shape>> {
    let content = line.content();
    let spelt = content.items().take(3).collect_vec();
    let parts = if is_size(line) && spelt.len() != 3 {
        content
            .text
            .split(['x', 'X'])
            .map(|part| content.part(part.trim()))
            .collect_vec()
    } else {
        spelt
    };
    let (one, other) = match parts[..] {
        [side] if tokens(line).len() != 2 || next_width != Some(2) => (side, side),
        [one, other]
            if is_size(line)
                || tokens(line).len() == 2 && next_width.is_some_and(|width| width > 2) =>
        {
            (one, other)
        }
        _ => return None,
    };
    let (one, other) = (one.number().ok()?, other.number().ok()?);
    let turned = !is_size(line) && next_width == Some(other);
    Some(if turned {
        shape(other, one)
    } else {
        shape(one, other)
    })
}

/// The lines of the board ahead.
fn gather(text: &mut dyn Text, stated: Option<Shape>, options: &ReadOptions) -> Vec<Line> {
    let Some((mut ahead, first)) = row_from(text, 0) else {
        return Vec::new();
    };
    let width = tokens(&first).len();
    if matches!(options.format, Some(Format::Flat | Format::Positions)) || width > BOARD_SIDE {
        return vec![first];
    }
    // `whole` is the most lines so far that make a board, and `paragraph` the lines before the first gap.
    let (mut tiles, mut lines, mut whole) = (vec![0], Vec::new(), 0);
    let (mut line, mut paragraph) = (first, None);
    loop {
        tiles.extend(numbers(&line));
        lines.push(line);
        let has_blank = || {
            table(&lines)
                .iter()
                .flatten()
                .any(|&token| tile(token).is_ok_and(|tile| tile == 0))
        };
        if is_whole(&tiles) && has_blank() {
            whole = lines.len();
        }
        let Some((next, row)) = row_from(text, ahead + 1).filter(|_| lines.len() <= BOARD_SIDE)
        else {
            break;
        };
        let (parted, opening) = (next > ahead + 1, FxHashSet::from_iter(numbers(&row)));
        let repeats = tiles.iter().any(|tile| opening.contains(tile));
        let is_alike = tokens(&row).len().abs_diff(width) < 2 && !opening.is_empty() || width == 2;
        let is_done = whole == lines.len() && (repeats || !is_alike);
        if is_done
            || stated.is_some_and(|shape| {
                lines.len() == shape.height && (repeats || parted || !is_alike)
            })
            || lines.len() == 1 && is_flat(&lines[0], &row)
        {
            break;
        }
        if parted {
            paragraph.get_or_insert(lines.len());
            if repeats {
                break;
            }
        }
        (ahead, line) = (next, row);
    }
    // Rows that never come right are one bad board, up to the first blank line.
    let length = if whole == lines.len() {
        whole
    } else {
        paragraph
            .filter(|&rows| rows > 1 || whole == 1)
            .unwrap_or(lines.len())
    };
    lines.truncate(length);
    lines
}

/// Whether a line is a board by itself, right or wrong, going by how much the next line repeats it.
fn is_flat(line: &Line, next: &Line) -> bool {
    let (own, others) = (numbers(line), numbers(next));
    let is_numbered = own.len() > 3 && is_whole(&[&[0], &own[1..]].concat());
    own.len() > 2
        && 2 * others.iter().filter(|tile| own.contains(tile)).count() > own.len().min(others.len())
        && (tokens(line).len() > 4 || is_numbered)
}
