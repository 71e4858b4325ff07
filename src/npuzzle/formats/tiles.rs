//! From tokens to a board, with errors that point at the tile at fault.

use super::{Format, ReadOptions};
use crate::input::{Token, agree};
use crate::npuzzle::Board;
use crate::npuzzle::board::{first_fault, shape};
use crate::npuzzle::moves::Shape;
use crate::npuzzle::position::inverse;
use crate::{Error, Id, Result, limits};

/// A board, and its running number if it had one.
pub type Found = Result<(Option<Id>, Board)>;

/// More items than a line of any board within the limits has.
pub const MOST_ITEMS: usize = limits::BOARD_SIDE * limits::BOARD_SIDE + 2;

pub fn tile(token: Token<'_>) -> Result<usize> {
    if token.is_any_of(&["", "_", "x", ".", "-", "*", "b", "blank", "none", "null"]) {
        return Ok(0);
    }
    token
        .number()
        .map_err(|error| error.with_hint("write the blank as 0, _, x or ."))
}

/// Whether these are the numbers from 0 up, each once.
pub fn is_whole(tiles: &[usize]) -> bool {
    first_fault(tiles).is_none()
}

pub fn agreed_shape(stated: Option<Shape>, options: &ReadOptions) -> Result<Option<Shape>> {
    agree(
        "size",
        stated,
        options.size.map(|(width, height)| Shape { width, height }),
    )
}

pub fn from_rows(rows: &[Vec<Token<'_>>], options: &ReadOptions) -> Found {
    let Some(first) = rows.first().and_then(|row| row.first()) else {
        return Err(Error::input("the first row has no tiles"));
    };
    let (width, tokens) = (rows[0].len(), rows.concat());
    let tiles = tokens.iter().copied().map(tile).collect::<Result<_>>()?;
    if let Some((at, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != width) {
        let blame = row.get(width).or(row.first()).unwrap_or(first);
        return Err(blame.error(format!(
            "row {} has {} tiles, but row 1 has {width}",
            at + 1,
            row.len()
        )));
    }
    let shape = shape(width, rows.len())?;
    agreed_shape(Some(shape), options)?;
    Ok((None, board(shape, &tokens, tiles, options)?))
}

/// A board from one list, which may open with a running number.
pub fn from_flat(
    tokens: &[Token<'_>],
    stated: Option<Shape>,
    options: &ReadOptions,
    value: fn(Token<'_>) -> Result<usize>,
) -> Found {
    let given = agreed_shape(stated, options)?;
    let fitting = |cells: usize| {
        let square = Shape {
            width: cells.isqrt(),
            height: cells.isqrt(),
        };
        Some(given.unwrap_or(square))
            .filter(|shape| shape.width.checked_mul(shape.height) == Some(cells) && cells >= 4)
    };
    let (number, tokens, fit) = match (fitting(tokens.len()), tokens.split_first()) {
        (Some(fit), _) => (None, tokens, fit),
        (None, Some((number, rest))) => match fitting(rest.len()) {
            Some(fit) if given.is_some() || !is_rectangle(tokens) => (Some(*number), rest, fit),
            _ => return Err(misfit(tokens.len(), given)),
        },
        _ => return Err(misfit(0, given)),
    };
    let id = number
        .map(|number| {
            number
                .part(number.text.trim_end_matches(['.', ':', ')']))
                .number()
        })
        .transpose()?;
    let board = board(
        shape(fit.width, fit.height)?,
        tokens,
        tokens.iter().copied().map(value).collect::<Result<_>>()?,
        options,
    )?;
    Ok((id.map(|id| Id::Number(id as i64)), board))
}

/// Whether ten numbers are a 5x2 board rather than a numbered 3x3 one. Board 9 of a list is both, but is not its first line.
fn is_rectangle(tokens: &[Token<'_>]) -> bool {
    let tiles = tokens
        .iter()
        .take(11)
        .map(|&token| tile(token))
        .collect::<Result<Vec<_>>>();
    tiles.is_ok_and(|tiles| {
        tiles.len() == 10 && is_whole(&tiles) && (tiles[0] != 9 || tokens[0].line.number == 1)
    })
}

fn misfit(tiles: usize, given: Option<Shape>) -> Error {
    match given {
        Some(shape) => Error::input(format!("{tiles} tiles do not fill a {shape} board")),
        None => Error::input(format!("a list of {tiles} makes no square board"))
            .with_hint("split the rows with /, or give the shape with --size WxH"),
    }
}

fn board(
    shape: Shape,
    tokens: &[Token<'_>],
    tiles: Vec<usize>,
    options: &ReadOptions,
) -> Result<Board> {
    if let Some((at, fault)) = first_fault(&tiles) {
        return Err(tokens[at].error(format!("the {shape} board {fault}")));
    }
    let board = Board::new(shape.width, shape.height, &tiles)?;
    Ok(if options.format == Some(Format::Positions) {
        Board {
            tiles: inverse(&board.tiles),
            ..board
        }
    } else {
        board
    })
}
