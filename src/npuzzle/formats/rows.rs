//! Boards on bare lines: a row on each, or a whole board on each, perhaps under a size line.
//!
//! Nothing marks where such a board ends, but its tiles do: it is whole once it has each number
//! from 0 up. The top of a taller board can be whole by chance, so of the whole readings the one
//! that counts is the first which the next line cannot carry on.

use super::format::Format;
use super::options::ReadOptions;
use super::tiles::{FEWEST_CELLS, from_flat, from_rows, is_permutation, tile};
use crate::base::error::{Error, Result};
use crate::base::limits::BOARD_SIDE;
use crate::input::{Ahead, Classified, Entry, Kind, Reading, Token};
use crate::npuzzle::board::{Board, shape};
use crate::npuzzle::moves::Shape;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Stands for a tile that cannot be read. No board has it.
const UNREADABLE: usize = usize::MAX;

/// A line with tiles.
struct Row<'a> {
    /// In a spreadsheet's row, the empty cells are among them.
    tokens: Vec<Token<'a>>,
    /// The tiles other than the blank.
    numbers: Vec<usize>,
    /// Whether an empty line or a line of a frame comes before it.
    follows_gap: bool,
    /// The lines after it.
    rest: Ahead<'a>,
}

impl<'a> Row<'a> {
    /// The next row, if one comes before anything but empty lines and frames.
    fn next(lines: &Ahead<'a>) -> Option<Self> {
        let is_gap = |line: &Classified| line.is_empty() || line.kind == Kind::Frame;
        let mut rest = lines.clone();
        let line = rest.find(|line| !is_gap(line))?;
        let tiles = line
            .items()
            .into_iter()
            .map(|item| tile(item).unwrap_or(UNREADABLE));
        let numbers = tiles.filter(|&tile| tile != 0).collect_vec();
        let is_row = match line.kind {
            Kind::Row => true,
            // Words among several numbers may be a row with a mistake in it.
            Kind::Title | Kind::Damaged => {
                numbers.iter().filter(|&&tile| tile != UNREADABLE).count() > 1
            }
            _ => false,
        };
        if !is_row {
            return None;
        }
        let follows_gap = lines.peek().is_some_and(is_gap);
        Some(Self {
            tokens: tokens(line),
            numbers,
            follows_gap,
            rest,
        })
    }

    /// Whether `next` looks like another row of the same board. One tile may be missing or extra.
    fn is_like(&self, next: &Self) -> bool {
        let width = self.tokens.len();
        width == 2 || (next.tokens.len().abs_diff(width) < 2 && !next.numbers.is_empty())
    }

    /// Whether this line is a board by itself, right or wrong, since `next` repeats most of it.
    fn is_flat_board(&self, next: &Self) -> bool {
        let own = &self.numbers;
        let shared = next
            .numbers
            .iter()
            .filter(|tile| own.contains(tile))
            .count();
        let is_repeated = own.len() > 2 && 2 * shared > own.len().min(next.numbers.len());
        let is_numbered = own.len() >= FEWEST_CELLS && is_permutation(&[&[0], &own[1..]].concat());
        is_repeated && (self.tokens.len() > FEWEST_CELLS || is_numbered)
    }
}

/// A line's cells if each holds at most one item, and otherwise its items.
fn tokens(line: &Classified) -> Vec<Token<'_>> {
    let cells = line.cells();
    if line.delimiter.is_some() && cells.iter().all(|cell| cell.items().count() < 2) {
        cells
    } else {
        line.items()
    }
}

fn is_blank_tile(token: &Token<'_>) -> bool {
    matches!(tile(*token), Ok(0))
}

/// The rows' tiles, without the empty columns that sheets add at the edges.
fn table<'a>(rows: &[Row<'a>]) -> Vec<Vec<Token<'a>>> {
    let is_filled = |token: &Token<'_>| !token.text.is_empty();
    if let [row] = rows {
        // On one line, an empty cell is the blank only if nothing else is.
        let filled = row.tokens.iter().copied().filter(is_filled).collect_vec();
        if filled.iter().any(is_blank_tile) {
            return vec![filled];
        }
        return vec![row.tokens.clone()];
    }
    let filled_columns = rows
        .iter()
        .flat_map(|row| row.tokens.iter().positions(is_filled));
    let (first, last) = filled_columns.minmax().into_option().unwrap_or_default();
    let trimmed = |row: &Row<'a>| {
        row.tokens
            .iter()
            .copied()
            .take(last + 1)
            .skip(first)
            .collect()
    };
    rows.iter().map(trimmed).collect()
}

pub fn read(mut lines: Ahead<'_>, options: &ReadOptions) -> Option<Reading<Entry<Board>>> {
    let first = lines.peek()?;
    if matches!(options.format, Some(Format::Flat | Format::Positions)) {
        let row = Row::next(&lines)?;
        let board = parse(std::slice::from_ref(&row), None, options);
        return Some(row.rest.reading(board));
    }
    let mut after_first = lines.clone();
    after_first.next();
    let mut stated = None;
    if let Some((width, height)) = size_line(first, &after_first) {
        lines = after_first;
        match shape(width, height) {
            Ok(shape) => stated = Some(shape),
            Err(error) => {
                lines.skip_paragraph();
                return Some(lines.reading(Err(error)));
            }
        }
    }
    let Some(first_row) = Row::next(&lines) else {
        return Some(lines.reading(Err(first.error("no rows of tiles follow this line"))));
    };
    let rows = board_rows(first_row, stated);
    let mut rest = rows.last()?.rest.clone();
    if rest.peek().is_some_and(|line| line.kind == Kind::Frame) {
        rest.next();
    }
    Some(rest.reading(parse(&rows, stated, options)))
}

fn parse(rows: &[Row<'_>], stated: Option<Shape>, options: &ReadOptions) -> Result<Entry<Board>> {
    let rows = table(rows);
    if let [flat] = &rows[..] {
        return from_flat(flat, stated, options, tile);
    }
    let (width, height) = (rows[0].len(), rows.len());
    if let Some(shape) = stated
        && (shape.width, shape.height) != (width, height)
    {
        return Err(Error::input(format!(
            "the size line says {shape}, but {height} rows follow, the first with {width} tiles"
        )));
    }
    from_rows(&rows, options)
}

/// The width and height in a line such as `4`, `4x3` or `4 3`. The row under it tells two bare
/// numbers from a row of two tiles, and tells their order.
fn size_line(line: &Classified, rest: &Ahead<'_>) -> Option<(usize, usize)> {
    let items = line.items();
    // With spaces on both sides, the `x` is a blank between two tiles.
    if items.len() < 3
        && let Some((width, height)) = line.content().split_once(&['x', 'X'])
        && let (Ok(width), Ok(height)) = (width.number(), height.number())
    {
        return Some((width, height));
    }
    let has_two_cells = tokens(line).len() == 2;
    let next_width = || Row::next(rest).map(|row| row.tokens.len());
    match items[..] {
        [side] if !has_two_cells || next_width() != Some(2) => {
            let side = side.number().ok()?;
            Some((side, side))
        }
        [first, second] if has_two_cells && next_width()? > 2 => {
            let (first, second) = (first.number().ok()?, second.number().ok()?);
            if next_width()? == second {
                Some((second, first))
            } else {
                Some((first, second))
            }
        }
        _ => None,
    }
}

/// The rows of the board that starts with `first`.
fn board_rows(first: Row<'_>, stated: Option<Shape>) -> Vec<Row<'_>> {
    if first.tokens.len() > BOARD_SIDE {
        return vec![first];
    }
    let mut rows = vec![first];
    let mut seen = FxHashSet::default();
    // The most rows so far that make a whole board.
    let mut whole_rows = 0;
    loop {
        let last = &rows[rows.len() - 1];
        seen.extend(last.numbers.iter().copied());
        if is_whole(&rows) {
            whole_rows = rows.len();
        }
        let Some(next) = Row::next(&last.rest) else {
            break;
        };
        let repeats = next.numbers.iter().any(|tile| seen.contains(tile));
        let carries_on = !repeats && rows[0].is_like(&next);
        let has_stated_height = stated.is_some_and(|shape| shape.height == rows.len());
        let ends_here = (whole_rows == rows.len() && !carries_on)
            || (has_stated_height && (next.follows_gap || !carries_on))
            || (next.follows_gap && repeats)
            || (rows.len() == 1 && rows[0].is_flat_board(&next));
        if ends_here || rows.len() > BOARD_SIDE {
            break;
        }
        rows.push(next);
    }
    // Rows that never come right are one bad board, up to the first gap. A gap right after the
    // first row is more likely double spacing, unless that row is a board by itself.
    if whole_rows < rows.len()
        && let Some(gap) = (1..rows.len()).find(|&index| rows[index].follows_gap)
        && (gap > 1 || whole_rows == 1)
    {
        rows.truncate(gap);
    }
    rows
}

/// Whether the rows have a blank, and each number from 1 up once.
fn is_whole(rows: &[Row<'_>]) -> bool {
    let mut tiles = vec![0];
    for row in rows {
        tiles.extend(&row.numbers);
    }
    is_permutation(&tiles) && table(rows).iter().flatten().any(is_blank_tile)
}
