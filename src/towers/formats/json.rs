//! The JSON object. An error points at the key whose value is at fault.

use super::candidate::unknown_order;
use super::flat;
use super::format::Format;
use super::options::ReadOptions;
use super::part::SIDE_KEYS;
use super::setup::Setup;
use super::{player, player_json};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::input::json::{Fields, Object};
use crate::input::{Entry, Key, Nested, OtherKey, Slot, Token, Whole, spellings};
use crate::towers::clue::Clue;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{PARK, Side};
use serde::Deserialize;
use serde::de::MapAccess;
use serde_json::Value;
use serde_json::value::RawValue;

/// `None` is a list that is missing or `null`, and so unknown.
type List = Option<Vec<Slot>>;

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
    constraints: Option<Box<RawValue>>,
    /// These two are parsed later, so that a fault in them does not cost the puzzle.
    entries: Option<Box<RawValue>>,
    marks: Option<Box<RawValue>>,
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
            Key::Where => self.constraints = map.next_value()?,
            Key::Entries => self.entries = map.next_value()?,
            Key::Marks => self.marks = map.next_value()?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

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
    /// Fills what the usual keys leave open from synonyms whose values have the right shape.
    fn take_synonyms(&mut self, others: &mut Vec<OtherKey>, options: &ReadOptions) -> Result<()> {
        if others.is_empty() && options.format.is_none() {
            return Ok(());
        }
        OtherKey::unwrap_objects(others, Key::Clues);
        let size = self.size()?;
        let fits = |length: usize| size.is_none_or(|size| size == length);
        for (side, key) in self.sides.iter_mut().zip(SIDE_KEYS) {
            if side.is_none() {
                *side = OtherKey::take(others, key, |value| {
                    Vec::deserialize(value).ok().filter(|side| fits(side.len()))
                });
            }
        }
        // A key that says "start" is preferred to one that only says "board".
        for key in [Key::Tiles, Key::Grid] {
            if self.grid.is_none() {
                self.grid = OtherKey::take(others, key, |value| {
                    square_rows(value).filter(|rows| fits(rows.len()))
                });
            }
        }
        self.take_flat_counts(others, options.format)?;
        if self.size()?.is_none() {
            self.size = OtherKey::take(others, Key::Size, as_number);
        }
        self.take_variants(others);
        for (field, key) in [
            (&mut self.entries, Key::Entries),
            (&mut self.marks, Key::Marks),
        ] {
            if field.is_none() {
                *field = OtherKey::take(others, key, as_raw_rows);
            }
        }
        Ok(())
    }

    /// Takes the four sides from one list under `clues`, in the order that the option names.
    fn take_flat_counts(&mut self, others: &mut Vec<OtherKey>, from: Option<Format>) -> Result<()> {
        let order = from.filter(|format| flat::ORDERS.contains(format));
        let mut list = None;
        if self.sides.iter().all(Option::is_none) {
            let size = self.size()?;
            let fits = |counts: &Vec<i64>| size.is_none_or(|size| counts.len() == 4 * size);
            list = OtherKey::take(others, Key::Clues, |value| flat_counts(value).filter(fits));
        }
        let (counts, order) = match (list, order) {
            (Some(counts), Some(order)) => (counts, order),
            (None, None) => return Ok(()),
            (None, Some(order)) => {
                return Err(Error::input(format!(
                    "expected the {order} format, found JSON with no list of 4N \"clues\""
                )));
            }
            (Some(_), None) => return Err(unknown_order()),
        };
        let size = counts.len() / 4;
        for (at, count) in counts.into_iter().enumerate() {
            let (side, index) = flat::place(order, size, at);
            let side = self.sides[side as usize].get_or_insert_with(|| vec![Slot(0); size]);
            side[index] = Slot(count);
        }
        Ok(())
    }

    fn take_variants(&mut self, others: &mut Vec<OtherKey>) {
        // A number is no truth here, since `"sum": 1` may well be a sum.
        let as_truth = |value: &Value| value.as_bool().map(Value::Bool);
        if self.diagonals.is_none() {
            self.diagonals = OtherKey::take(others, Key::Diagonals, as_truth);
        }
        if self.sums.is_none() {
            self.sums = OtherKey::take(others, Key::Sums, as_truth);
        }
        if self.parks.is_none() {
            self.parks = OtherKey::take(others, Key::Parks, as_number);
        }
    }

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

fn as_number(value: &Value) -> Option<Whole> {
    Whole::deserialize(value).ok().filter(|number| number.0 > 0)
}

/// The value as it would be written, if it is a list of rows.
fn as_raw_rows(value: &Value) -> Option<Box<RawValue>> {
    let is_row = |row: &Value| row.is_array() || row.is_null();
    if !value.as_array()?.iter().all(is_row) {
        return None;
    }
    serde_json::value::to_raw_value(value).ok()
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

/// The value as the rows of a square.
fn square_rows(value: &Value) -> Option<Vec<List>> {
    let rows: Vec<Vec<Slot>> = Vec::deserialize(value).ok()?;
    if rows.is_empty() || rows.iter().any(|row| row.len() != rows.len()) {
        return None;
    }
    Some(rows.into_iter().map(Some).collect())
}

/// The value as 4N counts, in one list or in four.
fn flat_counts(value: &Value) -> Option<Vec<i64>> {
    let table = Nested::deserialize(value).ok()?.matrix().ok()?;
    let size = table.entries.len() / 4;
    let has_four_sides = table.entries.len() == 4 * table.width.unwrap_or(size);
    if size > 0 && has_four_sides {
        Some(table.entries)
    } else {
        None
    }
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
