//! The JSON object. An error points at the key whose value is at fault.

use super::options::ReadOptions;
use super::partial;
use super::tiles::square;
use crate::base::error::{Error, Result};
use crate::input::json::{Fields, Object};
use crate::input::{Entry, Key, Nested, OtherKey, Token, Whole};
use crate::npuzzle::board::{Board, Goal};
use crate::npuzzle::moves::Move;
use crate::npuzzle::notation::Notation;
use crate::npuzzle::shape::Shape;
use serde::Deserialize;
use serde::de::MapAccess;
use serde_json::Value;
use serde_json::value::RawValue;

const SCRAMBLE_NEEDS_SIDES: &str = "a scramble given as moves needs \"width\" and \"height\"";

#[derive(Default)]
struct BoardFields {
    width: Option<Whole>,
    height: Option<Whole>,
    tiles: Option<Nested>,
    goal: Option<Nested>,
    moves: Option<String>,
    /// The moves of a record that was stopped.
    best: Option<String>,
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

    fn note(&mut self, name: &str, value: &RawValue) {
        match name {
            "moves" => self.moves = moves_of(value),
            "best" => self.best = moves_of(value),
            _ => {}
        }
    }
}

/// The moves in a text, or in a list of texts. Any other value, such as their number, has none.
fn moves_of(value: &RawValue) -> Option<String> {
    if let Ok(text) = serde_json::from_str(value.get()) {
        return Some(text);
    }
    let words: Vec<String> = serde_json::from_str(value.get()).ok()?;
    Some(words.join(" "))
}

pub fn read(object: &Object<'_>, options: &ReadOptions) -> Result<Entry<Board>> {
    let mut parsed = object.parse::<BoardFields>()?;
    let board = parsed.fields.board(&mut parsed.others, object, options);
    let moves = parsed.fields.moves.take().or(parsed.fields.best.take());
    let mut entry = object.entry(parsed, board)?;
    entry.moves = moves;
    Ok(entry)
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
        // Under our own key the number of cells is a tile out of range, and so an error.
        let is_own_key = self.tiles.is_some();
        // A key that says "start" is preferred to one that only says "board".
        for key in [Key::Tiles, Key::Grid] {
            if self.tiles.is_none() {
                self.tiles = OtherKey::take(others, key, as_tiles);
            }
        }
        let mut scramble = None;
        if self.tiles.is_none() {
            scramble = OtherKey::take(others, Key::Tiles, as_directions);
        }
        if let Some(moves) = scramble {
            return self
                .scrambled(&moves, others, options)
                .map_err(|error| error.at(object.place()));
        }
        let start = self
            .start(is_own_key, others, options)
            .map_err(|error| error.at(object.place_of(Key::Tiles)))?;
        self.goal(others, &start)
            .and_then(|goal| options.with_agreed_goal(start, goal.as_ref()))
            .map_err(|error| error.at(object.place_of(Key::Goal)))
    }

    /// The board that the moves make of the goal.
    fn scrambled(
        &self,
        moves: &[Move],
        others: &mut Vec<OtherKey>,
        options: &ReadOptions,
    ) -> Result<Board> {
        let stated = match (self.width, self.height) {
            (Some(width), Some(height)) => Some(Shape {
                width: width.natural("a side")?,
                height: height.natural("a side")?,
            }),
            (None, None) => None,
            _ => return Err(Error::input(SCRAMBLE_NEEDS_SIDES)),
        };
        let Some(shape) = options.agreed_shape(stated)? else {
            return Err(Error::input(SCRAMBLE_NEEDS_SIDES));
        };
        let plain = Board::solved(shape.width, shape.height, &Goal::BlankLast)?;
        let stated_goal = self.goal(others, &plain)?;
        let goal = options
            .with_agreed_goal(plain, stated_goal.as_ref())?
            .goal();
        Board::solved(shape.width, shape.height, &goal)?.scrambled_by(moves)
    }

    fn start(
        &mut self,
        is_own_key: bool,
        others: &mut Vec<OtherKey>,
        options: &ReadOptions,
    ) -> Result<Board> {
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

/// The value as moves, if it is text that spells some in the tiles' directions.
fn as_directions(value: &Value) -> Option<Vec<Move>> {
    // Directions are read alike on every board.
    let any_board = Board::solved(2, 2, &Goal::BlankLast).ok()?;
    let moves = Notation::Direction.read(&any_board, value.as_str()?).ok()?;
    if moves.is_empty() { None } else { Some(moves) }
}

fn goal_of(value: &Nested) -> Result<Goal> {
    match value {
        Nested::Text(text) => text.parse(),
        Nested::List(_) => goal_of_list(value),
        _ => Err(Error::input("\"goal\" must be a name or a list of tiles")),
    }
}

fn goal_of_list(list: &Nested) -> Result<Goal> {
    if let Some(goal) = partial::from_rows(rows_with_wildcards(list)?) {
        return Ok(goal);
    }
    match tiles_of_list(list, true)? {
        (tiles, Some(shape)) => Board::new(shape.width, shape.height, &tiles).map(Goal::Board),
        (tiles, None) => Ok(Goal::Tiles(tiles)),
    }
}

/// The rows of a list, of which a flat one has one, with `None` for each wildcard.
fn rows_with_wildcards(list: &Nested) -> Result<Vec<Vec<Option<usize>>>> {
    let table = list.matrix()?;
    let mut entries = Vec::with_capacity(table.entries.len());
    for (tile, is_wildcard) in table.entries.into_iter().zip(list.wildcards()) {
        entries.push(match tile {
            _ if is_wildcard => None,
            -1 => Some(0),
            _ => Some(Whole(tile).natural("a tile")?),
        });
    }
    let width = table.width.unwrap_or(entries.len());
    Ok(entries.chunks(width.max(1)).map(<[_]>::to_vec).collect())
}

/// The tiles of text such as `"1 2 3/4 5 0"`, and its shape unless it is flat.
fn tiles_of_text(text: &str) -> Result<(Vec<usize>, Option<Shape>)> {
    match text.parse()? {
        Goal::Tiles(tiles) => Ok((tiles, None)),
        Goal::Board(board) => Ok((board.tiles(), Some(board.shape))),
        Goal::Partial(_) | Goal::PartialRows(_) => Err(Error::input(
            "the board has the blank twice; only in a goal does * stand for any tile",
        )),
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
