//! The ways in which a grid can break its rules, counts and constraints.

use super::group::Group;
use super::rules::Side;
use crate::base::words::counted;
use std::fmt;

/// One fault of a grid, as [`violations`](super::violations) finds it. Positions run from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Violation {
    /// A group holds a height more than once.
    #[non_exhaustive]
    RepeatedHeight {
        /// The group.
        group: Group,
        /// The height.
        height: usize,
        /// How many towers of that height the group holds.
        times: usize,
    },
    /// A group holds more parks than the rules give it.
    #[non_exhaustive]
    TooManyParks {
        /// The group.
        group: Group,
        /// How many it holds.
        parks: usize,
        /// How many it should hold.
        allowed: usize,
    },
    /// A row is not filled in.
    #[non_exhaustive]
    IncompleteRow {
        /// The row.
        row: usize,
        /// The column of its first empty cell.
        column: usize,
    },
    /// A line that is filled in does not show its count.
    #[non_exhaustive]
    WrongCount {
        /// The edge.
        side: Side,
        /// The column or row that the count looks along.
        index: usize,
        /// The count on the edge.
        count: usize,
        /// How many towers are seen, or with sums their total height.
        seen: usize,
    },
    /// A constraint does not hold.
    #[non_exhaustive]
    BrokenConstraint {
        /// Its position among the puzzle's constraints.
        index: usize,
        /// The constraint as it was written.
        text: String,
    },
}

impl Violation {
    /// Whether filling in more cells cannot mend it. That holds for all but an unfinished row.
    pub fn breaks_rule(&self) -> bool {
        !matches!(self, Self::IncompleteRow { .. })
    }
}

/// In words, counting from 1: `row 2 has 2 towers of height 4`.
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::RepeatedHeight {
                group,
                height,
                times,
            } => {
                write!(f, "{group} has {times} towers of height {height}")
            }
            Self::TooManyParks {
                group,
                parks,
                allowed,
            } => {
                write!(f, "{group} has {}, not {allowed}", counted(parks, "park"))
            }
            Self::IncompleteRow { row, column } => {
                let (row, column) = (row + 1, column + 1);
                write!(f, "row {row} is not filled in: r{row}c{column} is empty")
            }
            Self::WrongCount {
                side,
                index,
                count,
                seen,
            } => write!(
                f,
                "{} {} shows {seen} from the {side}, but its count is {count}",
                side.line(),
                index + 1
            ),
            Self::BrokenConstraint { ref text, .. } => {
                write!(f, "the constraint {text} does not hold")
            }
        }
    }
}
