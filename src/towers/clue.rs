//! One known fact of a puzzle, and how messages name it.

use super::rules::{PARK, Side};
use std::fmt;

/// One known fact of a puzzle. Rows, columns and places run from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// A number on the edge.
    Count {
        /// The edge.
        side: Side,
        /// The column or row that it looks along.
        index: usize,
        /// How many towers are seen, or with sums their total height.
        count: usize,
    },
    /// A given cell.
    Cell {
        /// The row, from the top.
        row: usize,
        /// The column, from the left.
        column: usize,
        /// The height, or [`PARK`].
        height: usize,
    },
}

impl Clue {
    pub(crate) fn is_count(&self) -> bool {
        matches!(self, Self::Count { .. })
    }
}

/// In words, counting from 1: `the top count 3 of column 2`, `the 4 at r1c5`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count { side, index, count } => {
                let line = side.line();
                write!(f, "the {side} count {count} of {line} {}", index + 1)
            }
            Self::Cell {
                row,
                column,
                height,
            } => {
                if height == PARK {
                    write!(f, "the park at r{}c{}", row + 1, column + 1)
                } else {
                    write!(f, "the {height} at r{}c{}", row + 1, column + 1)
                }
            }
        }
    }
}
