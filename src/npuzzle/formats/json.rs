//! The JSON object. An error points at the key whose value is at fault.

use super::options::ReadOptions;
use super::tiles::square;
use crate::base::error::{Error, Result};
use crate::input::json::{Fields, Object};
use crate::input::{Entry, Key, Nested, OtherKey, Token, Whole};
use crate::npuzzle::board::{Board, Goal};
use crate::npuzzle::shape::Shape;
use serde::Deserialize;
use serde::de::MapAccess;
use serde_json::Value;

#[derive(Default)]
struct BoardFields {
    width: Option<Whole>,
    height: Option<Whole>,
    tiles: Option<Nested>,
    goal: Option<Nested>,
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
    let mut parsed = object.parse::<BoardFields>()?;
    let board = parsed.fields.board(&mut parsed.others, object, options);
    object.entry(parsed, board)
}

/// The board in a comment of an exported formula.
pub fn from_comment(comment: Token<'_>) -> Result<Board> {
    Ok(read(&Object::inline(comment), &ReadOptions::default())?.puzzle)
}

impl BoardFields {
    /// The board with its goal. The synonyms that are read are taken out of `others`.
    fn board(
        &mut self,
        others: &mut Vec<OtherKey>,
        object: &Object<'_>,
        options: &ReadOptions,
    ) -> Result<Board> {
        let start = self
            .start(others, options)
            .map_err(|error| error.at(object.place_of(Key::Tiles)))?;
        self.goal(others, &start)
            .and_then(|goal| options.with_agreed_goal(start, goal.as_ref()))
            .map_err(|error| error.at(object.place_of(Key::Goal)))
    }

    fn start(&mut self, others: &mut Vec<OtherKey>, options: &ReadOptions) -> Result<Board> {
        // Under our own key the number of cells is a tile out of range, and so an error.
        let is_own_key = self.tiles.is_some();
        // A key that says "start" is preferred to one that only says "board".
        for key in [Key::Tiles, Key::Grid] {
            if self.tiles.is_none() {
                self.tiles = OtherKey::take(others, key, as_tiles);
            }
        }
        let Some(value) = &self.tiles else {
            return Err(Error::input(
                "the object has no \"tiles\", so it is no sliding board",
            ));
        };
        let (tiles, of_rows) = match value {
            Nested::Text(text) => tiles_of_text(text)?,
            _ => tiles_of_list(value, !is_own_key)?,
        };
        self.take_sides(others, tiles.len());
        let stated = self.shape(tiles.len())?;
        if let (Some(stated), Some(of_rows)) = (stated, of_rows)
            && stated != of_rows
        {
            return Err(Error::input(format!(
                "the board is said to be {stated}, but its rows make it {of_rows}"
            )));
        }
        let given = options.agreed_shape(stated.or(of_rows))?;
        let Some(shape) = given.or(square(tiles.len())) else {
            return Err(Error::input("the board is no square, and has no \"width\""));
        };
        Board::new(shape.width, shape.height, &tiles)
    }

    /// Takes the shape from `cols`, `rows` or `"size": "4x2"`, if no usual key states it and the
    /// tiles fill it. One number for the size says no more than the tiles do.
    fn take_sides(&mut self, others: &mut Vec<OtherKey>, cells: usize) {
        if self.width.is_some() || self.height.is_some() {
            return;
        }
        let as_side = |value: &Value| {
            let Whole(side) = Whole::deserialize(value).ok()?;
            let fits = (2..cells as i64).contains(&side) && cells as i64 % side == 0;
            if fits { Some(Whole(side)) } else { None }
        };
        let width_of_shape = |value: &Value| {
            let (width, height) = value.as_str()?.split_once(['x', 'X', '×'])?;
            let width: i64 = width.trim().parse().ok()?;
            let fits = width.checked_mul(height.trim().parse().ok()?) == Some(cells as i64);
            if fits { Some(Whole(width)) } else { None }
        };
        self.height = OtherKey::take(others, Key::Height, as_side);
        self.width = OtherKey::take(others, Key::Width, as_side)
            .or_else(|| OtherKey::take(others, Key::Size, width_of_shape));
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

    fn goal(&self, others: &mut Vec<OtherKey>, start: &Board) -> Result<Option<Goal>> {
        if let Some(value) = &self.goal {
            return goal_of(value).map(Some);
        }
        Ok(OtherKey::take(others, Key::Goal, |value| {
            let goal = goal_of(&Nested::deserialize(value).ok()?).ok()?;
            start.with_goal(&goal).ok()?;
            Some(goal)
        }))
    }
}

/// The value as tiles, if it is a list, or text that is a board.
fn as_tiles(value: &Value) -> Option<Nested> {
    let nested = Nested::deserialize(value).ok()?;
    match &nested {
        Nested::List(_) => Some(nested),
        Nested::Text(text) if tiles_of_text(text).is_ok() => Some(nested),
        _ => None,
    }
}

fn goal_of(value: &Nested) -> Result<Goal> {
    match value {
        Nested::Text(text) => text.parse(),
        Nested::Number(_) => Err(Error::input("\"goal\" must be a name or a list of tiles")),
        Nested::List(_) => match tiles_of_list(value, true)? {
            (tiles, Some(shape)) => Board::new(shape.width, shape.height, &tiles).map(Goal::Board),
            (tiles, None) => Ok(Goal::Tiles(tiles)),
        },
    }
}

/// The tiles of text such as `"1 2 3/4 5 0"`, and its shape unless it is flat.
fn tiles_of_text(text: &str) -> Result<(Vec<usize>, Option<Shape>)> {
    match text.parse()? {
        Goal::Tiles(tiles) => Ok((tiles, None)),
        Goal::Board(board) => Ok((board.tiles(), Some(board.shape))),
        _ => Err(Error::input("expected tiles, found the name of a goal")),
    }
}

/// The tiles of a list, and its shape unless it is flat. Where no tile is 0, the blank is -1, or
/// if that is allowed, the number after the last tile.
fn tiles_of_list(list: &Nested, highest_may_be_blank: bool) -> Result<(Vec<usize>, Option<Shape>)> {
    let table = list.matrix()?;
    let cells = table.entries.len();
    let has_zero = table.entries.contains(&0);
    let mut tiles = Vec::with_capacity(cells);
    for tile in table.entries {
        let is_highest_blank = highest_may_be_blank && tile == cells as i64;
        if !has_zero && (tile == -1 || is_highest_blank) {
            tiles.push(0);
        } else {
            tiles.push(Whole(tile).natural("a tile")?);
        }
    }
    let shape = table.width.map(|width| Shape {
        width,
        height: cells / width.max(1),
    });
    Ok((tiles, shape))
}
