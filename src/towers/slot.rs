//! The place of one clue, apart from its value.

use super::clue::Clue;
use super::puzzle::Puzzle;
use super::rules::Side;
use std::fmt;

/// Where a clue can stand. Its numbers run from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClueSlot {
    /// A side, and the column or row that the count looks along.
    Count(Side, usize),
    /// A row and a column.
    Cell(usize, usize),
}

impl ClueSlot {
    pub fn of(clue: Clue) -> Self {
        match clue {
            Clue::Count { side, index, .. } => Self::Count(side, index),
            Clue::Cell { row, column, .. } => Self::Cell(row, column),
        }
    }

    /// Every slot of a grid, in the order of [`Puzzle::clues`].
    pub fn all(size: usize) -> Vec<Self> {
        let mut slots = Vec::new();
        for side in Side::ALL {
            for index in 0..size {
                slots.push(Self::Count(side, index));
            }
        }
        for row in 0..size {
            for column in 0..size {
                slots.push(Self::Cell(row, column));
            }
        }
        slots
    }

    /// Its position in [`all`](Self::all).
    pub fn number(self, size: usize) -> usize {
        match self {
            Self::Count(side, index) => side as usize * size + index,
            Self::Cell(row, column) => (Side::ALL.len() + row) * size + column,
        }
    }

    pub fn is_count(self) -> bool {
        matches!(self, Self::Count(..))
    }

    /// The clue that has this count or height here.
    pub fn holding(self, value: usize) -> Clue {
        match self {
            Self::Count(side, index) => Clue::Count {
                side,
                index,
                count: value,
            },
            Self::Cell(row, column) => Clue::Cell {
                row,
                column,
                height: value,
            },
        }
    }

    /// The clue that the puzzle has here.
    pub fn clue_in(self, puzzle: &Puzzle) -> Option<Clue> {
        let value = match self {
            Self::Count(side, index) => puzzle.count(side, index)?,
            Self::Cell(row, column) => puzzle.cell(row, column)?,
        };
        Some(self.holding(value))
    }
}

/// As a list of places names it: `top[1]`, `r2c3`.
impl fmt::Display for ClueSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count(side, index) => write!(f, "{side}[{}]", index + 1),
            Self::Cell(row, column) => write!(f, "r{}c{}", row + 1, column + 1),
        }
    }
}
