//! From tokens to a board, with errors that point at the tile at fault.

use super::format::Format;
use super::options::ReadOptions;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::base::words::counted;
use crate::input::{Entry, Token, spellings};
use crate::npuzzle::arrangement::first_fault;
use crate::npuzzle::board::{Board, shape};
use crate::npuzzle::position::inverse;
use crate::npuzzle::shape::Shape;
use itertools::Itertools;

/// The cells of the smallest board.
pub const FEWEST_CELLS: usize = 4;

const BLANK_HINT: &str = "write the blank as 0, _, x or .";

/// A tile's number, which is 0 for the blank.
pub fn tile(token: Token<'_>) -> Result<usize> {
    match as_tile(token) {
        Some(tile) => Ok(tile),
        None => token.number().map_err(|error| error.with_hint(BLANK_HINT)),
    }
}

/// The [`tile`], if the token is one, without the cost of an error.
pub fn as_tile(token: Token<'_>) -> Option<usize> {
    let is_blank = token.is_any_of(spellings::NOTHING) || token.is_any_of(spellings::BLANK);
    if is_blank || token.text == "-1" {
        return Some(0);
    }
    token.as_number()
}

pub fn is_blank_tile(token: &Token<'_>) -> bool {
    as_tile(*token) == Some(0)
}

/// Whether the tokens are the blank and each tile from 1 up, once each.
pub fn is_whole(tokens: &[Token<'_>]) -> bool {
    let tiles: Result<Vec<usize>> = tokens.iter().copied().map(tile).collect();
    tiles.is_ok_and(|tiles| is_permutation(&tiles))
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
            let error = culprit.error(format!(
                "row {number} has {}, but row 1 has {width}",
                counted(row.len(), "tile")
            ));
            return Err(with_blank_hint(error, &tokens));
        }
    }
    let shape = shape(width, rows.len())?;
    options.agreed_shape(Some(shape))?;
    entry(None, shape, &tokens, tiles, options)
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
        let error = misfit(tokens.len(), given);
        if fitting_shape(tokens.len() + 1, given).is_some() {
            return Err(with_blank_hint(error, tokens));
        }
        return Err(error);
    };
    let shape = shape(fit.width, fit.height)?;
    let tiles: Vec<usize> = tokens.iter().copied().map(value).try_collect()?;
    entry(id, shape, tokens, tiles, options)
}

/// Adds the likely cause to an error about the number of tiles, if none of them is the blank.
fn with_blank_hint(error: Error, tokens: &[Token<'_>]) -> Error {
    if tokens.iter().any(is_blank_tile) {
        return error;
    }
    error.with_hint(format!("there is no blank; {BLANK_HINT}"))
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
    let Ok(mut tiles) = tiles else {
        return false;
    };
    blank_the_highest(&mut tiles);
    is_permutation(&tiles) && (tiles[0] != 9 || tokens[0].line.number == 1)
}

pub fn misfit(tiles: usize, given: Option<Shape>) -> Error {
    match given {
        Some(shape) if tiles == 1 => Error::input(format!("1 tile does not fill a {shape} board")),
        Some(shape) => Error::input(format!("{tiles} tiles do not fill a {shape} board")),
        None => Error::input(format!("a list of {tiles} makes no square board"))
            .with_hint("split the rows with /, or give the shape with option `size=WxH`"),
    }
}

/// Makes the highest number the blank, if the tiles run from 1 to the number of cells.
pub fn blank_the_highest(tiles: &mut [usize]) -> bool {
    let cells = tiles.len();
    let Some(at) = tiles.iter().position(|&tile| tile == cells) else {
        return false;
    };
    tiles[at] = 0;
    if is_permutation(tiles) {
        return true;
    }
    tiles[at] = cells;
    false
}

fn entry(
    id: Option<Id>,
    shape: Shape,
    tokens: &[Token<'_>],
    mut tiles: Vec<usize>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    if options.format == Some(Format::Positions) {
        let mut board = permutation(shape, tokens, &tiles)?;
        board.tiles = inverse(&board.tiles);
        return Ok(Entry::new(id, board));
    }
    let is_highest_blank = blank_the_highest(&mut tiles);
    let mut entry = Entry::new(id, permutation(shape, tokens, &tiles)?);
    // A wide board without a blank may also be the top of one whose last row is lost.
    if is_highest_blank && shape.width > shape.height && options.size.is_none() {
        entry.warn(
            tokens[0].line.number,
            format!(
                "the {shape} board has no blank, so {} is taken for it; \
             write the blank as 0 to be sure",
                shape.cells()
            ),
        );
    }
    Ok(entry)
}

/// The board with these tiles, which were read from these tokens.
pub fn permutation(shape: Shape, tokens: &[Token<'_>], tiles: &[usize]) -> Result<Board> {
    if let Some((at, fault)) = first_fault(tiles) {
        return Err(tokens[at].error(format!("the {shape} board {fault}")));
    }
    Board::new(shape.width, shape.height, tiles)
}
