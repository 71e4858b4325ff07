//! Puzzles, solutions and clues as JSON has them: positions count from 1, an unknown value
//! is 0, and a park is -1.

use super::clue::Clue;
use super::play::Play;
use super::puzzle::Puzzle;
use super::rules::{PARK, Side};
use super::solution::Solution;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// A height as JSON has it.
pub(super) fn json_height(height: usize) -> i64 {
    if height == PARK { -1 } else { height as i64 }
}

/// The fields `n`, the four sides, `grid`, the variants that are in force, any constraints as
/// `where`, and a player's `entries` and `marks`.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("n", &self.size())?;
        for side in Side::ALL {
            object.serialize_entry(side.name(), &CountsAlong { puzzle: self, side })?;
        }
        object.serialize_entry("grid", &GridRows(self))?;
        let rules = self.rules();
        if rules.parks > 0 {
            object.serialize_entry("parks", &rules.parks)?;
        }
        if rules.diagonals {
            object.serialize_entry("diagonals", &true)?;
        }
        if rules.sums {
            object.serialize_entry("sums", &true)?;
        }
        if let Some(boxes) = rules.boxes {
            object.serialize_entry("boxes", &boxes)?;
        }
        if self.has_constraints() {
            object.serialize_entry("where", &self.constraints().collect::<Vec<_>>())?;
        }
        if self.play().is_some_and(Play::lists_entries) {
            object.serialize_entry("entries", &entry_rows(self))?;
        }
        if self.play().is_some_and(Play::lists_marks) {
            object.serialize_entry("marks", &mark_rows(self))?;
        }
        object.end()
    }
}

/// The list of rows. [`Solution::as_puzzle`] has the counts too.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GridRows(self.as_puzzle()).serialize(serializer)
    }
}

/// `side`, `index` and `count`, or `row`, `column` and `height`.
impl Serialize for Clue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        match *self {
            Self::Count { side, index, count } => {
                object.serialize_entry("side", side.name())?;
                object.serialize_entry("index", &(index + 1))?;
                object.serialize_entry("count", &count)?;
            }
            Self::Cell {
                row,
                column,
                height,
            } => {
                object.serialize_entry("row", &(row + 1))?;
                object.serialize_entry("column", &(column + 1))?;
                object.serialize_entry("height", &json_height(height))?;
            }
        }
        object.end()
    }
}

fn entry_rows(puzzle: &Puzzle) -> Vec<Vec<i64>> {
    table(puzzle.size(), |row, column| {
        puzzle.entry(row, column).map_or(0, json_height)
    })
}

fn mark_rows(puzzle: &Puzzle) -> Vec<Vec<Vec<i64>>> {
    table(puzzle.size(), |row, column| {
        let marks = puzzle.marks(row, column);
        marks.into_iter().map(json_height).collect()
    })
}

/// The rows of a square that has a value for each row and column.
fn table<T>(size: usize, value: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    let values_in = |row| (0..size).map(|column| value(row, column)).collect();
    (0..size).map(values_in).collect()
}

struct CountsAlong<'a> {
    puzzle: &'a Puzzle,
    side: Side,
}

impl Serialize for CountsAlong<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = |index| self.puzzle.count(self.side, index).unwrap_or(0);
        serializer.collect_seq((0..self.puzzle.size()).map(count))
    }
}

struct GridRows<'a>(&'a Puzzle);

impl Serialize for GridRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let puzzle = self.0;
        serializer.collect_seq((0..puzzle.size()).map(|row| GridRow { puzzle, row }))
    }
}

struct GridRow<'a> {
    puzzle: &'a Puzzle,
    row: usize,
}

impl Serialize for GridRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let height = |column| self.puzzle.cell(self.row, column).map_or(0, json_height);
        serializer.collect_seq((0..self.puzzle.size()).map(height))
    }
}
