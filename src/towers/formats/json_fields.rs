//! The fields of a JSON object, found under their usual keys or under synonyms.

use super::candidate::unknown_order;
use super::flat;
use super::format::Format;
use super::options::ReadOptions;
use super::part::SIDE_KEYS;
use crate::base::error::{Error, Result};
use crate::input::json::Fields;
use crate::input::{Key, Nested, OtherKey, Slot, Whole};
use crate::towers::rules::Side;
use serde::Deserialize;
use serde::de::MapAccess;
use serde_json::Value;
use serde_json::value::RawValue;

/// `None` is a list that is missing or `null`, and so unknown.
pub type List = Option<Vec<Slot>>;

#[derive(Default)]
pub struct PuzzleFields {
    pub size: Option<Whole>,
    /// In the order of [`Side::ALL`].
    pub sides: [List; 4],
    pub grid: Option<Vec<List>>,
    pub parks: Option<Whole>,
    pub diagonals: Option<Value>,
    pub sums: Option<Value>,
    pub boxes: Option<Value>,
    pub constraints: Option<Box<RawValue>>,
    /// These two are parsed later, so that a fault in them does not cost the puzzle.
    pub entries: Option<Box<RawValue>>,
    pub marks: Option<Box<RawValue>>,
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

impl PuzzleFields {
    /// The size that is stated, or else the length of the first list.
    pub fn size(&self) -> Result<Option<usize>> {
        if let Some(size) = self.size {
            return size.natural("the size n").map(Some);
        }
        let first_side = self.sides.iter().flatten().next();
        Ok(first_side
            .map(Vec::len)
            .or(self.grid.as_ref().map(Vec::len)))
    }

    /// Fills what the usual keys leave open from synonyms whose values have the right shape.
    pub fn take_synonyms(
        &mut self,
        others: &mut Vec<OtherKey>,
        options: &ReadOptions,
    ) -> Result<()> {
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
