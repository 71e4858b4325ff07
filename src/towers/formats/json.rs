//! The JSON object. An error points at the key whose value is at fault.

use super::labelled::SIDE_KEYS;
use super::options::ReadOptions;
use super::setup::Setup;
use crate::base::error::{Error, Result};
use crate::input::json::{Fields, Object};
use crate::input::{Entry, Key, Token, Whole};
use crate::towers::puzzle::{Clue, Puzzle};
use crate::towers::rules::{PARK, Side};
use serde::Deserialize;
use serde::de::MapAccess;
use serde_json::Value;

/// `None` is a list that is missing or `null`, and so unknown.
type List = Option<Vec<Whole>>;

#[derive(Default)]
struct PuzzleFields {
    size: Option<Whole>,
    /// In the order of [`Side::ALL`].
    sides: [List; 4],
    grid: Option<Vec<List>>,
    parks: Option<Whole>,
    diagonals: Option<Value>,
    sums: Option<Value>,
    boxes: Option<Value>,
}

impl Fields for PuzzleFields {
    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<bool, A::Error> {
        match key {
            Key::Size => self.size = map.next_value()?,
            Key::Top => self.sides[Side::Top as usize] = map.next_value()?,
            Key::Bottom => self.sides[Side::Bottom as usize] = map.next_value()?,
            Key::Left => self.sides[Side::Left as usize] = map.next_value()?,
            Key::Right => self.sides[Side::Right as usize] = map.next_value()?,
            Key::Grid => self.grid = map.next_value()?,
            Key::Parks => self.parks = map.next_value()?,
            Key::Diagonals => self.diagonals = map.next_value()?,
            Key::Sums => self.sums = map.next_value()?,
            Key::Boxes => self.boxes = map.next_value()?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

pub fn read(object: &Object<'_>, options: &ReadOptions) -> Result<Entry<Puzzle>> {
    let (id, fields) = object.parse::<PuzzleFields>()?;
    match fields.puzzle(object, options) {
        Ok(puzzle) => Ok(Entry::new(id, puzzle)),
        Err(error) => Err(error.at(object.place_of(Key::Size)).about(id)),
    }
}

/// The puzzle in a comment of an exported formula.
pub fn from_comment(comment: Token<'_>) -> Result<Puzzle> {
    Ok(read(&Object::inline(comment), &ReadOptions::default())?.puzzle)
}

impl PuzzleFields {
    fn puzzle(&self, object: &Object<'_>, options: &ReadOptions) -> Result<Puzzle> {
        let Some(size) = self.size()?.or(options.size) else {
            return Err(Error::input(
                "the object has no \"n\", no side and no \"grid\", so it is no Towers puzzle",
            ));
        };
        let mut puzzle = self.setup(object, options)?.empty_puzzle(size)?;
        for (side, key) in Side::ALL.into_iter().zip(SIDE_KEYS) {
            if let Some(counts) = &self.sides[side as usize] {
                add_side(&mut puzzle, side, counts)
                    .map_err(|error| error.at(object.place_of(key)))?;
            }
        }
        if let Some(rows) = &self.grid {
            add_grid(&mut puzzle, rows).map_err(|error| error.at(object.place_of(Key::Grid)))?;
        }
        Ok(puzzle)
    }

    /// The size that is stated, or else the length of the first list.
    fn size(&self) -> Result<Option<usize>> {
        if let Some(size) = self.size {
            return size.natural("the size n").map(Some);
        }
        let first_side = self.sides.iter().flatten().next();
        Ok(first_side
            .map(Vec::len)
            .or(self.grid.as_ref().map(Vec::len)))
    }

    fn setup<'a>(&self, object: &Object<'_>, options: &'a ReadOptions) -> Result<Setup<'a>> {
        let bad = |key: Key, expected: &str| {
            Error::input(format!("\"{}\" must be {expected}", key.name())).at(object.place_of(key))
        };
        let mut setup = Setup::new(options);
        if let Some(Whole(parks)) = self.parks {
            setup.parks = Some(usize::try_from(parks).map_err(|_| bad(Key::Parks, "0 or more"))?);
        }
        if let Some(value) = &self.diagonals {
            setup.diagonals =
                Some(truth(value).ok_or_else(|| bad(Key::Diagonals, "true or false"))?);
        }
        if let Some(value) = &self.sums {
            setup.sums = Some(truth(value).ok_or_else(|| bad(Key::Sums, "true or false"))?);
        }
        if let Some(value) = &self.boxes {
            setup.boxes = Some(boxes(value).map_err(|_| bad(Key::Boxes, "[width, height]"))?);
        }
        Ok(setup)
    }
}

fn truth(value: &Value) -> Option<bool> {
    match value.as_u64() {
        Some(0) => Some(false),
        Some(1) => Some(true),
        _ => value.as_bool(),
    }
}

fn boxes(value: &Value) -> serde_json::Result<Option<(usize, usize)>> {
    if truth(value) == Some(false) {
        return Ok(None);
    }
    Deserialize::deserialize(value)
}

fn wrong_length(expected: usize, what: &str, found: usize) -> Error {
    Error::input(format!("expected {expected} {what}, found {found}"))
}

fn add_side(puzzle: &mut Puzzle, side: Side, counts: &[Whole]) -> Result<()> {
    if counts.len() != puzzle.size() {
        return Err(wrong_length(
            puzzle.size(),
            &format!("{side} counts"),
            counts.len(),
        ));
    }
    for (index, count) in counts.iter().enumerate() {
        let count = count.natural("a count")?;
        if count > 0 {
            puzzle.add(Clue::Count { side, index, count })?;
        }
    }
    Ok(())
}

fn add_grid(puzzle: &mut Puzzle, rows: &[List]) -> Result<()> {
    let size = puzzle.size();
    if rows.len() != size {
        return Err(wrong_length(size, "rows", rows.len()));
    }
    for (row, cells) in rows.iter().enumerate() {
        let Some(cells) = cells else { continue };
        if cells.len() != size {
            return Err(wrong_length(
                size,
                &format!("cells in row {}", row + 1),
                cells.len(),
            ));
        }
        for (column, &cell) in cells.iter().enumerate() {
            let height = match cell {
                Whole(0) => continue,
                Whole(-1) => PARK,
                _ => cell.natural("a height")?,
            };
            puzzle.add(Clue::Cell {
                row,
                column,
                height,
            })?;
        }
    }
    Ok(())
}
