//! The puzzle that a JSON object states. An error points at the key whose value is at fault.

use super::json_fields::{List, PuzzleFields};
use super::options::ReadOptions;
use super::part::SIDE_KEYS;
use super::setup::Setup;
use super::{player, player_json};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::input::json::Object;
use crate::input::{Entry, Key, Slot, Token, Whole, spellings};
use crate::towers::clue::Clue;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{PARK, Side};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

pub fn read(object: &Object<'_>, options: &ReadOptions) -> Result<Entry<Puzzle>> {
    let mut parsed = object.parse::<PuzzleFields>()?;
    let puzzle = parsed
        .fields
        .take_synonyms(&mut parsed.others, options)
        .and_then(|()| parsed.fields.puzzle(object, options))
        .map_err(|error| error.at(object.place_of(Key::Size)));
    let fields = std::mem::take(&mut parsed.fields);
    let mut entry = object.entry(parsed, puzzle)?;
    player::add(&mut entry, |puzzle| fields.add_play(puzzle, object));
    Ok(entry)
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
            let has_parks = self.reads_parks(&puzzle);
            add_grid(&mut puzzle, rows, has_parks)
                .map_err(|error| error.at(object.place_of(Key::Grid)))?;
        }
        if let Some(constraints) = &self.constraints {
            add_constraints(&mut puzzle, constraints, object)?;
        }
        Ok(puzzle)
    }

    /// Whether -1 in a cell is a park. Where it is an unknown count and there are no parks, it is
    /// an unknown cell too.
    fn reads_parks(&self, puzzle: &Puzzle) -> bool {
        let mut counts = self.sides.iter().flatten().flatten();
        puzzle.rules().parks > 0 || counts.all(|count| count.0 != -1)
    }

    fn add_play(&self, puzzle: &mut Puzzle, object: &Object<'_>) -> Result<()> {
        if let Some(entries) = &self.entries {
            let has_parks = self.reads_parks(puzzle);
            value_of(entries, Key::Entries)
                .and_then(|rows| player_json::add_entries(puzzle, &rows, has_parks))
                .map_err(|error| error.at(object.place_of(Key::Entries)))?;
        }
        if let Some(marks) = &self.marks {
            value_of(marks, Key::Marks)
                .and_then(|rows| player_json::add_marks(puzzle, &rows))
                .map_err(|error| error.at(object.place_of(Key::Marks)))?;
        }
        Ok(())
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

fn value_of(written: &RawValue, key: Key) -> Result<Value> {
    let name = key.name();
    // A list of short items takes many times their memory.
    if written.get().len() > limits::LINE_BYTES {
        let limit = limits::LINE_BYTES;
        return Err(Error::input(format!(
            "\"{name}\" is longer than the limit of {limit} bytes"
        )));
    }
    serde_json::from_str(written.get())
        .map_err(|cause| Error::input(format!("bad JSON in \"{name}\": {cause}")))
}

fn truth(value: &Value) -> Option<bool> {
    if let Some(text) = value.as_str() {
        return spellings::truth(text);
    }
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

fn add_side(puzzle: &mut Puzzle, side: Side, counts: &[Slot]) -> Result<()> {
    if counts.len() != puzzle.size() {
        return Err(wrong_length(
            puzzle.size(),
            &format!("{side} counts"),
            counts.len(),
        ));
    }
    for (index, &Slot(count)) in counts.iter().enumerate() {
        if !matches!(count, 0 | -1) {
            let count = Whole(count).natural("a count")?;
            puzzle.add(Clue::Count { side, index, count })?;
        }
    }
    Ok(())
}

fn add_grid(puzzle: &mut Puzzle, rows: &[List], has_parks: bool) -> Result<()> {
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
                Slot(-1) if has_parks => PARK,
                Slot(0 | -1) => continue,
                Slot(height) => Whole(height).natural("a height")?,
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

/// Takes a list of constraints, or a single one. An empty text is a field that was left blank.
fn add_constraints(puzzle: &mut Puzzle, written: &RawValue, object: &Object<'_>) -> Result<()> {
    let place = || object.place_of(Key::Where);
    let value = value_of(written, Key::Where).map_err(|error| error.at(place()))?;
    let items = match &value {
        Value::Array(items) => items.as_slice(),
        Value::String(text) if text.is_empty() => &[],
        single => std::slice::from_ref(single),
    };
    for (index, item) in items.iter().enumerate() {
        let Some(text) = item.as_str() else {
            let message = r#""where" must be a list of texts, such as ["r1c1 < r1c2"]"#;
            return Err(Error::input(message).at(place()));
        };
        puzzle
            .constrain(text)
            .map_err(|error| object.locate(&error, Key::Where, index))?;
    }
    Ok(())
}
