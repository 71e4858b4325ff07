//! What an explanation consists of.

use super::technique::{Level, Technique};
use crate::towers::{Puzzle, Uniqueness};

/// A height in a cell. Rows and columns run from 0, and a park is [`PARK`](crate::towers::PARK).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The row.
    pub row: usize,
    /// The column.
    pub column: usize,
    /// The height.
    pub height: usize,
}

/// One deduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    /// The reasoning, as a sentence.
    pub text: String,
    /// Heights now certain. Each also leaves the other cells of its groups, which is not listed.
    pub placed: Vec<Mark>,
    /// Heights ruled out.
    pub removed: Vec<Mark>,
}

/// How far a person gets without guessing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The deductions, in order.
    pub steps: Vec<Step>,
    /// The puzzle with every placed tower given.
    pub reached: Puzzle,
    /// Whether cells are left that no technique can decide.
    pub stuck: bool,
    /// The one or two solutions that each step has been checked against.
    pub uniqueness: Uniqueness,
}

impl Explanation {
    /// The level of the hardest step, or [`Level::Unreasonable`] if guessing is left.
    /// It is the puzzle's grade if the puzzle is unique and the explanation had no limit.
    pub fn level(&self) -> Level {
        if self.stuck {
            return Level::Unreasonable;
        }
        let levels = self.steps.iter().map(|step| step.technique.level());
        levels.max().unwrap_or(Level::Easy)
    }
}
