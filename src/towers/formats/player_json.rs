//! The JSON keys `entries` and `marks`: rows of heights, and rows of lists of heights.
//!
//! As in `grid`, a park is -1, and a row or a cell that is `null` holds nothing.

use super::player::cell_name;
use crate::base::error::{Error, Result};
use crate::input::{Key, Slot, Whole};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::PARK;
use serde::Deserialize;
use serde_json::Value;

/// Without `has_parks`, -1 is an empty cell.
pub fn add_entries(puzzle: &mut Puzzle, rows: &Value, has_parks: bool) -> Result<()> {
    for (row, column, value) in cells(rows, Key::Entries, puzzle.size())? {
        let height = match Slot::deserialize(value) {
            Ok(Slot(-1)) if has_parks => Some(PARK),
            Ok(Slot(0 | -1)) => None,
            Ok(Slot(height @ 1..)) => Some(Whole(height).natural("a height")?),
            _ => {
                return Err(unexpected(
                    "a height or 0",
                    Key::Entries,
                    row,
                    column,
                    value,
                ));
            }
        };
        puzzle.set_entry(row, column, height)?;
    }
    Ok(())
}

pub fn add_marks(puzzle: &mut Puzzle, rows: &Value) -> Result<()> {
    for (row, column, value) in cells(rows, Key::Marks, puzzle.size())? {
        let refusal = |expected, found| unexpected(expected, Key::Marks, row, column, found);
        let marks = match value {
            Value::Array(marks) => marks.as_slice(),
            _ if matches!(Slot::deserialize(value), Ok(Slot(0))) => &[],
            _ => return Err(refusal("a list such as [1, 2]", value)),
        };
        let mut heights = Vec::new();
        for mark in marks {
            heights.push(match Slot::deserialize(mark) {
                Ok(Slot(-1)) => PARK,
                Ok(Slot(height @ 1..)) => Whole(height).natural("a height")?,
                _ => {
                    let hint = "a park is -1, and a cell that is not marked is []";
                    return Err(refusal("a height", mark).with_hint(hint));
                }
            });
        }
        puzzle.set_marks(row, column, &heights)?;
    }
    Ok(())
}

/// The row, column and value of each cell. An empty list is a field that was left blank.
fn cells(rows: &Value, key: Key, size: usize) -> Result<Vec<(usize, usize, &Value)>> {
    let name = key.name();
    let not_rows = || Error::input(format!("\"{name}\" must be a list of rows, each a list"));
    let rows = rows.as_array().ok_or_else(not_rows)?;
    if !rows.iter().all(|row| row.is_array() || row.is_null()) {
        return Err(not_rows());
    }
    if !rows.is_empty() && rows.len() != size {
        return Err(Error::input(format!(
            "expected {size} rows of {name}, found {}",
            rows.len()
        )));
    }
    let mut cells = Vec::new();
    for (row, values) in rows.iter().enumerate() {
        let Value::Array(values) = values else {
            continue;
        };
        if values.len() != size {
            return Err(Error::input(format!(
                "expected {size} cells in row {} of the {name}, found {}",
                row + 1,
                values.len()
            )));
        }
        for (column, value) in values.iter().enumerate() {
            cells.push((row, column, value));
        }
    }
    Ok(cells)
}

fn unexpected(expected: &str, key: Key, row: usize, column: usize, found: &Value) -> Error {
    Error::input(format!(
        "expected {expected} at {} of the {}, found {:.40}",
        cell_name(row, column),
        key.name(),
        found.to_string()
    ))
}
