//! From tokens to a board, with errors that point at the tile at fault.

use super::format::Format;
use super::options::ReadOptions;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::input::{Entry, Token, spellings};
use crate::npuzzle::board::{Board, first_fault, shape};
use crate::npuzzle::moves::Shape;
use crate::npuzzle::position::inverse;
use itertools::Itertools;

/// The cells of the smallest board.
pub const FEWEST_CELLS: usize = 4;

/// A tile's number, which is 0 for the blank.
pub fn tile(token: Token<'_>) -> Result<usize> {
    if token.is_any_of(spellings::NOTHING) || token.is_any_of(spellings::BLANK) {
        return Ok(0);
    }
    token
        .number()
        .map_err(|error| error.with_hint("write the blank as 0, _, x or ."))
}

/// Whether these are the numbers from 0 up, each once.
pub fn is_permutation(tiles: &[usize]) -> bool {
    first_fault(tiles).is_none()
}

/// The square with this many cells, if there is one.
pub fn square(cells: usize) -> Option<Shape> {
    let side = cells.isqrt();
    if side * side != cells {
        return None;
    }
    Some(Shape {
        width: side,
        height: side,
    })
}

pub fn from_rows(rows: &[Vec<Token<'_>>], options: &ReadOptions) -> Result<Entry<Board>> {
    let Some(first) = rows.first().and_then(|row| row.first()) else {
        return Err(Error::input("the first row has no tiles"));
    };
    let width = rows[0].len();
    let tokens = rows.concat();
    let tiles: Vec<usize> = tokens.iter().copied().map(tile).try_collect()?;
    for (number, row) in (1..).zip(rows) {
        if row.len() != width {
            let culprit = row.get(width).or(row.first()).unwrap_or(first);
            return Err(culprit.error(format!(
                "row {number} has {} tiles, but row 1 has {width}",
                row.len()
            )));
        }
    }
    let shape = shape(width, rows.len())?;
    options.agreed_shape(Some(shape))?;
    Ok(Entry::new(None, board(shape, &tokens, &tiles, options)?))
}

/// A board from one list, which may open with a running number.
pub fn from_flat(
    tokens: &[Token<'_>],
    stated: Option<Shape>,
    options: &ReadOptions,
    value: fn(Token<'_>) -> Result<usize>,
) -> Result<Entry<Board>> {
    let given = options.agreed_shape(stated)?;
    let (id, tokens, fit) = if let Some(fit) = fitting_shape(tokens.len(), given) {
        (None, tokens, fit)
    } else if let Some((&number, rest)) = tokens.split_first()
        && let Some(fit) = fitting_shape(rest.len(), given)
        && (given.is_some() || !could_be_five_by_two(tokens))
    {
        (Some(running_number(number)?), rest, fit)
    } else {
        return Err(misfit(tokens.len(), given));
    };
    let shape = shape(fit.width, fit.height)?;
    let tiles: Vec<usize> = tokens.iter().copied().map(value).try_collect()?;
    Ok(Entry::new(id, board(shape, tokens, &tiles, options)?))
}

/// The given shape, or else a square, if this many tiles fill it.
fn fitting_shape(cells: usize, given: Option<Shape>) -> Option<Shape> {
    let shape = given.or(square(cells))?;
    let is_filled = shape.width.checked_mul(shape.height) == Some(cells);
    if is_filled && cells >= FEWEST_CELLS {
        Some(shape)
    } else {
        None
    }
}

fn running_number(token: Token<'_>) -> Result<Id> {
    let number = token
        .part(token.text.trim_end_matches(['.', ':', ')']))
        .number()?;
    Ok(Id::Number(number as i64))
}

/// Whether ten numbers may be a 5x2 board, and not a 3x3 one with its running number. Board 9 of a
/// list always has the numbers from 0 to 9, so it counts only on the first line.
fn could_be_five_by_two(tokens: &[Token<'_>]) -> bool {
    if tokens.len() != 10 {
        return false;
    }
    let tiles: Result<Vec<usize>> = tokens.iter().copied().map(tile).collect();
    tiles.is_ok_and(|tiles| is_permutation(&tiles) && (tiles[0] != 9 || tokens[0].line.number == 1))
}

fn misfit(tiles: usize, given: Option<Shape>) -> Error {
    match given {
        Some(shape) => Error::input(format!("{tiles} tiles do not fill a {shape} board")),
        None => Error::input(format!("a list of {tiles} makes no square board"))
            .with_hint("split the rows with /, or give the shape with option `size`"),
    }
}

fn board(
    shape: Shape,
    tokens: &[Token<'_>],
    tiles: &[usize],
    options: &ReadOptions,
) -> Result<Board> {
    if let Some((at, fault)) = first_fault(tiles) {
        return Err(tokens[at].error(format!("the {shape} board {fault}")));
    }
    let mut board = Board::new(shape.width, shape.height, tiles)?;
    if options.format == Some(Format::Positions) {
        board.tiles = inverse(&board.tiles);
    }
    Ok(board)
}
