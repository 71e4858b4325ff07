//! The JSON object. An error points at the key whose value is at fault.

use super::options::ReadOptions;
use super::tiles::square;
use crate::base::error::{Error, Result};
use crate::input::json::{Fields, Object};
use crate::input::{Entry, Key, Token, Whole};
use crate::npuzzle::board::{Board, Goal};
use crate::npuzzle::moves::Shape;
use serde::Deserialize;
use serde::de::MapAccess;
use serde_json::Value;

#[derive(Default)]
struct BoardFields {
    width: Option<Whole>,
    height: Option<Whole>,
    tiles: Option<Vec<Whole>>,
    goal: Option<Value>,
}

impl Fields for BoardFields {
    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<bool, A::Error> {
        match key {
            Key::Width => self.width = map.next_value()?,
            Key::Height => self.height = map.next_value()?,
            Key::Tiles => self.tiles = map.next_value()?,
            Key::Goal => self.goal = map.next_value()?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

pub fn read(object: &Object<'_>, options: &ReadOptions) -> Result<Entry<Board>> {
    let (id, fields) = object.parse::<BoardFields>()?;
    let board = match fields.board(options) {
        Ok(board) => board,
        Err(error) => return Err(error.at(object.place_of(Key::Tiles)).about(id)),
    };
    match fields
        .goal()
        .and_then(|goal| options.with_agreed_goal(board, goal.as_ref()))
    {
        Ok(board) => Ok(Entry::new(id, board)),
        Err(error) => Err(error.at(object.place_of(Key::Goal)).about(id)),
    }
}

/// The board in a comment of an exported formula.
pub fn from_comment(comment: Token<'_>) -> Result<Board> {
    Ok(read(&Object::inline(comment), &ReadOptions::default())?.puzzle)
}

impl BoardFields {
    fn board(&self, options: &ReadOptions) -> Result<Board> {
        let Some(tiles) = &self.tiles else {
            return Err(Error::input(
                "the object has no \"tiles\", so it is no sliding board",
            ));
        };
        let stated = self.shape(tiles.len())?;
        let Some(shape) = options.agreed_shape(stated)?.or(square(tiles.len())) else {
            return Err(Error::input("the board is no square, and has no \"width\""));
        };
        let tiles: Vec<usize> = tiles
            .iter()
            .map(|tile| tile.natural("a tile"))
            .collect::<Result<_>>()?;
        Board::new(shape.width, shape.height, &tiles)
    }

    /// The shape, if a side is stated. The number of cells gives the other.
    fn shape(&self, cells: usize) -> Result<Option<Shape>> {
        let width = self.width.map(|side| side.natural("a side")).transpose()?;
        let height = self.height.map(|side| side.natural("a side")).transpose()?;
        let Some(known) = width.or(height) else {
            return Ok(None);
        };
        let other = cells / known.max(1);
        Ok(Some(Shape {
            width: width.unwrap_or(other),
            height: height.unwrap_or(other),
        }))
    }

    fn goal(&self) -> Result<Option<Goal>> {
        match &self.goal {
            None => Ok(None),
            Some(Value::String(text)) => text.parse().map(Some),
            Some(list) => match Vec::deserialize(list) {
                Ok(tiles) => Ok(Some(Goal::Tiles(tiles))),
                Err(_) => Err(Error::input(
                    "\"goal\" must be a name or a flat list of tiles",
                )),
            },
        }
    }
}
