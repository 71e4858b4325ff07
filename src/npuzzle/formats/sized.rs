//! A list of tiles after its shape: Tatham's game ID `3x2:1,2,3,4,0,5` and HOG2's
//! `(3x2)1 2 3 4 0 5`. Both put the width first.

use super::options::ReadOptions;
use super::tiles::{misfit, permutation, tile};
use crate::base::error::Result;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::npuzzle::board::{Board, shape};
use itertools::Itertools;

/// The width and height in `4x3`, or in `4` for a square.
pub fn sides(text: Token<'_>) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(&['x', 'X', '×']).unwrap_or((text, text));
    Some((width.as_number()?, height.as_number()?))
}

/// The line without quotes, a label or the address of the game's page.
fn unwrapped(line: &Classified) -> Token<'_> {
    let content = line.content();
    let text = match content.text.split_once('#') {
        Some((address, id)) if address.contains('/') => id,
        _ => line.value().text,
    };
    content.part(text.trim_matches(['"', '\'', ',', ';']))
}

/// The parameters and the rest of a game ID or a random seed. The `4: ` of a numbered list is none.
fn split_id(line: &Classified) -> Option<(Token<'_>, Token<'_>)> {
    let id = unwrapped(line);
    let at = id.text.find([':', '#'])?;
    let (parameters, rest) = (id.part(&id.text[..at]), id.part(&id.text[at..]));
    sides(parameters)?;
    let is_seed = rest.text.starts_with('#');
    let has_two_sides = parameters.as_number().is_none();
    let is_id = if has_two_sides {
        is_seed || rest.items().nth(2).is_some()
    } else {
        rest.text.contains(',') && !rest.text.contains(char::is_whitespace)
    };
    if is_id && !rest.text.contains('/') {
        Some((parameters, rest))
    } else {
        None
    }
}

pub fn is_game_id(line: &Classified, _: &ReadOptions) -> bool {
    split_id(line).is_some()
}

pub fn read_game_id(
    line: &Classified,
    _: &mut Ahead<'_>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    options.forbid_format("a game ID of Tatham's Fifteen")?;
    let (parameters, rest) = split_id(line).expect("the line is a game ID");
    let Some(tiles) = rest.text.strip_prefix(':') else {
        return Err(parameters
            .error("this is a random seed, which holds no board")
            .with_hint("in the game, choose Game, Specific, and copy the ID with the commas"));
    };
    Ok(Entry::new(
        None,
        board(parameters, rest.part(tiles), options)?,
    ))
}

/// The shape and the tiles of a state as HOG2 prints it.
fn split_state(line: &Classified) -> Option<(Token<'_>, Token<'_>)> {
    let value = line.value();
    let inner = value.part(value.text.strip_prefix('(')?);
    let (size, tiles) = inner.split_once(&[')'])?;
    let has_two_sides = sides(size).is_some() && size.as_number().is_none();
    if has_two_sides && tiles.text.starts_with(|c: char| c.is_ascii_digit()) {
        Some((size, tiles))
    } else {
        None
    }
}

pub fn is_hog2_state(line: &Classified, _: &ReadOptions) -> bool {
    split_state(line).is_some()
}

pub fn read_hog2_state(
    line: &Classified,
    _: &mut Ahead<'_>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    options.forbid_format("a state of HOG2")?;
    let (size, tiles) = split_state(line).expect("the line is a state");
    Ok(Entry::new(None, board(size, tiles, options)?))
}

/// The blank must be among the tiles: without one, the same ID is a game of Tatham's Sixteen.
pub fn board(size: Token<'_>, list: Token<'_>, options: &ReadOptions) -> Result<Board> {
    let Some((width, height)) = sides(size) else {
        return Err(size.unexpected("a size such as 4x4"));
    };
    let shape = shape(width, height)?;
    options.agreed_shape(Some(shape))?;
    let tokens = list.item_list();
    if tokens.len() != shape.cells() {
        return Err(misfit(tokens.len(), Some(shape)).at(list.place()));
    }
    let tiles: Vec<usize> = tokens.iter().copied().map(tile).try_collect()?;
    permutation(shape, &tokens, &tiles)
}
