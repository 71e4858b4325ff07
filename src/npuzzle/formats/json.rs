//! The JSON object.

use super::ReadOptions;
use super::tiles::agreed_shape;
use crate::base::schema::Versioned;
use crate::input::Token;
use crate::input::json::{self, Object, Whole};
use crate::npuzzle::moves::Shape;
use crate::npuzzle::{Board, Goal};
use crate::{Entry, Error, Id, Result};
use serde::Deserialize;

// An unknown key is ignored, so a known one in other letter case must not be.
#[derive(Deserialize)]
struct Fields {
    #[serde(alias = "Id", alias = "ID")]
    id: Option<serde_json::Value>,
    schema: Option<Whole>,
    #[serde(alias = "Width", alias = "WIDTH")]
    width: Option<Whole>,
    #[serde(alias = "Height", alias = "HEIGHT")]
    height: Option<Whole>,
    #[serde(alias = "Tiles", alias = "TILES")]
    tiles: Option<Vec<Whole>>,
    #[serde(alias = "Goal", alias = "GOAL")]
    goal: Option<serde_json::Value>,
}

pub fn read(object: &Object, options: &ReadOptions) -> Result<Entry<Board>> {
    let mut fields: Fields = object.parse()?;
    let id = fields.id.take().map(json::id_of);
    let board = fields
        .board(options)
        .map_err(|error| error.at(object.place_of("tiles")));
    match board.and_then(|board| {
        fields
            .aimed(&board, options)
            .map_err(|error| error.at(object.place_of("goal")))
    }) {
        Ok(puzzle) => Ok(Entry {
            id,
            line: object.line,
            puzzle,
            warnings: Vec::new(),
        }),
        Err(error) => Err(error.about(id)),
    }
}

/// The board in a comment of an exported formula.
pub fn from_comment(comment: Token<'_>) -> Result<Board> {
    Ok(read(
        &Object::inline(comment.text, comment.line.number),
        &ReadOptions::default(),
    )?
    .puzzle)
}

impl Fields {
    fn board(&self, options: &ReadOptions) -> Result<Board> {
        json::check_schema(self.schema)?;
        let tiles = self.tiles.as_ref().ok_or_else(|| {
            Error::input("the object has no \"tiles\", so it is no sliding board")
        })?;
        let side = |side: Option<Whole>| side.map(|side| side.natural("a side")).transpose();
        let other = |side: usize| tiles.len() / side.max(1);
        let stated = match (side(self.width)?, side(self.height)?) {
            (Some(width), height) => Some(Shape {
                width,
                height: height.unwrap_or(other(width)),
            }),
            (None, height) => height.map(|height| Shape {
                width: other(height),
                height,
            }),
        };
        let square = Some(tiles.len().isqrt())
            .filter(|side| side * side == tiles.len())
            .map(|side| Shape {
                width: side,
                height: side,
            });
        let shape = agreed_shape(stated, options)?
            .or(square)
            .ok_or_else(|| Error::input("the board is no square, and has no \"width\""))?;
        crate::npuzzle::board::shape(shape.width, shape.height)?;
        Board::new(
            shape.width,
            shape.height,
            &tiles
                .iter()
                .map(|tile| tile.natural("a tile"))
                .collect::<Result<Vec<_>>>()?,
        )
    }

    /// The board with the goal that the object or the options give it.
    fn aimed(&self, board: &Board, options: &ReadOptions) -> Result<Board> {
        let goal = |value: &serde_json::Value| match value.as_str() {
            Some(text) => text.parse(),
            None => Vec::deserialize(value)
                .map(Goal::Tiles)
                .map_err(|_| Error::input("\"goal\" must be a name or a flat list of tiles")),
        };
        options.aimed(board, self.goal.as_ref().map(goal).transpose()?)
    }
}

pub fn object(board: &Board, id: Option<&Id>) -> String {
    Versioned::new(board, id).to_json()
}
