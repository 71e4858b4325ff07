//! What an explanation consists of.

use super::candidate_grid::CandidateGrid;
use super::technique::{Level, Technique};
use crate::towers::{Clue, Puzzle, Uniqueness};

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
    /// The reasoning, in sentences. They may cite earlier steps by their numbers, from 1, and
    /// those of a trial by their letters, from `a`.
    pub text: String,
    /// Heights now certain. Each also leaves the other cells of its groups, which is not listed.
    pub placed: Vec<Mark>,
    /// Heights ruled out.
    pub removed: Vec<Mark>,
    /// The cells that it rests on or changes, as row and column from 0, in reading order.
    pub cells: Vec<(usize, usize)>,
    /// The counts that it rests on.
    pub counts: Vec<Clue>,
    /// The candidates just before the step: what the earlier steps have left.
    pub candidates: CandidateGrid,
    /// Whether it is the hardest step of an explanation. No step of a hint is.
    pub hardest: bool,
    /// For a [`Technique::Trial`]: what would follow if the height in `removed` were true. These
    /// steps hold in no solution, and the last states the contradiction.
    pub trial: Vec<Step>,
}

/// Which solving path [`Solver::explain_with`](crate::towers::Solver::explain_with) gives. Start
/// from the default, which is every step until only guessing is left, and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathOptions {
    /// Stops once this many towers are placed.
    pub towers: Option<usize>,
    /// Leaves out whatever leads to no tower, and makes one step of each run of singles.
    pub short: bool,
    /// Goes on where only guessing is left: by a trial, or else by revealing a cell of the only
    /// solution.
    pub trials: bool,
}

/// How far a person gets without guessing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The deductions, in order.
    pub steps: Vec<Step>,
    /// The puzzle with every placed tower given.
    pub reached: Puzzle,
    /// The candidates after the last step.
    pub candidates: CandidateGrid,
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
