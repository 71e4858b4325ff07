//! The names of the groups of cells that hold each height once.

use std::fmt;

/// A group of cells that holds each height once. Rows, columns and boxes run from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Group {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A sudoku box, in reading order.
    Box(usize),
    /// The diagonal from the top left to the bottom right.
    FallingDiagonal,
    /// The diagonal from the bottom left to the top right.
    RisingDiagonal,
}

/// In words, counting from 1: `row 2`, `the falling diagonal`.
impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::FallingDiagonal => f.write_str("the falling diagonal"),
            Self::RisingDiagonal => f.write_str("the rising diagonal"),
        }
    }
}
