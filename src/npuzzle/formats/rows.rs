//! Boards on bare lines: a row on each, or a whole board on each, perhaps under a size line.
//!
//! Nothing marks where such a board ends, but its tiles do: it is whole once it has each number
//! from 0 up. The top of a taller board can be whole by chance, so of the whole readings the one
//! that counts is the first which the next line cannot carry on.

use super::format::Format;
use super::options::ReadOptions;
use super::row::{Row, is_frame, line_tokens, table};
use super::tiles::{from_flat, from_rows, is_blank_tile, is_permutation, tile};
use super::{sized, space};
use crate::base::error::{Error, Result};
use crate::base::limits::BOARD_SIDE;
use crate::base::words::counted;
use crate::input::spellings::OPENING_BRACKETS;
use crate::input::{Ahead, Classified, Entry, Reading, Token};
use crate::npuzzle::board::{Board, shape};
use crate::npuzzle::shape::Shape;
use rustc_hash::FxHashSet;

pub fn read(lines: Ahead<'_>, options: &ReadOptions) -> Option<Reading<Entry<Board>>> {
    if matches!(options.format, Some(Format::Flat | Format::Positions)) {
        let row = Row::first(&lines)?;
        let board = parse(std::slice::from_ref(&row), None, options);
        return Some(row.rest.reading(board));
    }
    let mut rest = lines.clone();
    let Some((width, height)) = size_line(rest.next()?, &rest) else {
        return read_rows(lines, None, options);
    };
    let under_size = match shape(width, height) {
        Ok(shape) => read_rows(rest, Some(shape), options).or_else(|| no_rows(lines.clone()))?,
        Err(error) => {
            rest.skip_paragraph();
            rest.reading(Err(error))
        }
    };
    // What looks like a size may be a short row whose blank is a space. Both readings cannot be
    // right, since the numbers of a size are among the tiles under it.
    if under_size.result.is_err()
        && let Some(bare) = read_rows(lines, None, options)
        && bare.result.is_ok()
    {
        return Some(bare);
    }
    Some(under_size)
}

fn no_rows(mut lines: Ahead<'_>) -> Option<Reading<Entry<Board>>> {
    let error = lines.next()?.error("no rows of tiles follow this line");
    Some(lines.reading(Err(error)))
}

fn read_rows(
    lines: Ahead<'_>,
    stated: Option<Shape>,
    options: &ReadOptions,
) -> Option<Reading<Entry<Board>>> {
    let rows = board_rows(Row::first(&lines)?, stated);
    let mut rest = rows.last()?.rest.clone();
    while rest.peek().is_some_and(is_frame) {
        rest.next();
    }
    Some(rest.reading(parse(&rows, stated, options)))
}

fn parse(rows: &[Row<'_>], stated: Option<Shape>, options: &ReadOptions) -> Result<Entry<Board>> {
    let mut tiles = table(rows);
    let mut entry = if let [flat] = &tiles[..] {
        from_flat(flat, stated, options, tile)?
    } else {
        let unmarked = space::insert_blank(&mut tiles);
        check_size(&tiles, stated)?;
        let mut entry = from_rows(&tiles, options)?;
        if let Some(line) = unmarked {
            entry.warn(
                line,
                "the row is a tile short, so the blank is taken to be at its end; \
                 write the blank as 0 to be sure",
            );
        }
        entry
    };
    options.check_format(formats_of(rows), rows[0].line.number(), &mut entry);
    Ok(entry)
}

/// The formats that the rows are in.
fn formats_of(rows: &[Row<'_>]) -> &'static [Format] {
    let line = rows[0].line;
    let is_list = line.value().text.starts_with(OPENING_BRACKETS);
    match (rows.len(), line.delimiter) {
        (1, _) => &[Format::Flat],
        _ if is_list => &[Format::Text, Format::Nested],
        (_, None) => &[Format::Text],
        (_, Some('\t')) => &[Format::Text, Format::Csv],
        (_, Some(_)) => &[Format::Csv],
    }
}

fn check_size(rows: &[Vec<Token<'_>>], stated: Option<Shape>) -> Result<()> {
    let (width, height) = (rows[0].len(), rows.len());
    if let Some(shape) = stated
        && (shape.width, shape.height) != (width, height)
    {
        return Err(Error::input(format!(
            "the size line says {shape}, but {height} rows follow, the first with {}",
            counted(width, "tile")
        )));
    }
    Ok(())
}

/// The width and height in a line such as `4`, `4x3` or `4 3`. The row under it tells two bare
/// numbers from a row of two tiles, and tells their order.
fn size_line(line: &Classified, rest: &Ahead<'_>) -> Option<(usize, usize)> {
    let items = line.items();
    // With spaces on both sides, the `x` is a blank between two tiles.
    if items.len() < 3
        && line.content().as_number().is_none()
        && let Some(sides) = sized::sides(line.content())
    {
        return Some(sides);
    }
    let has_two_cells = line_tokens(line).len() == 2;
    let next_width = || Row::next(rest).map(|row| row.tokens.len());
    match items[..] {
        [side] if !has_two_cells || next_width() != Some(2) => {
            let side = side.as_number()?;
            Some((side, side))
        }
        [first, second] if has_two_cells && next_width()? > 2 => {
            let (first, second) = (first.as_number()?, second.as_number()?);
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
    if !has_every_tile(&rows)
        && let Some(gap) = (1..rows.len()).find(|&index| rows[index].follows_gap)
        && (gap > 1 || whole_rows == 1)
    {
        rows.truncate(gap);
    }
    rows
}

/// Whether the rows have a blank that is written as such, and each number from 1 up once.
fn is_whole(rows: &[Row<'_>]) -> bool {
    has_every_tile(rows) && table(rows).iter().flatten().any(is_blank_tile)
}

/// Whether the rows have each number from 1 up once.
fn has_every_tile(rows: &[Row<'_>]) -> bool {
    let mut tiles = vec![0];
    for row in rows {
        tiles.extend(&row.numbers);
    }
    is_permutation(&tiles)
}
