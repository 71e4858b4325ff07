//! The groups of fields that records about Towers are made of.

use crate::towers::{Clue, Mistake, Puzzle, Solution, Suggestion};
use crate::{Budget, Result};
use itertools::Itertools;
use serde::{Serialize, Serializer};

/// Two solutions of one puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rivals {
    /// The solutions.
    pub grids: [Solution; 2],
    /// A clue that keeps the first and rules out the second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Clue>,
    /// Whether that clue is proved to leave the first as the only solution. JSON has it if so.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub makes_unique: bool,
}

impl Rivals {
    /// These two solutions of the puzzle, or others if only a cell tells these apart.
    pub(super) fn find(puzzle: &Puzzle, grids: [Solution; 2], budget: &Budget) -> Result<Self> {
        let found = Suggestion::find(puzzle, grids, budget)?;
        Ok(Self {
            grids: found.grids,
            suggestion: found.clue,
            makes_unique: found.makes_unique,
        })
    }
}

/// Whether a puzzle has a solution besides the one that is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SecondSolution {
    /// It has.
    Found,
    /// It is proved to have none.
    Impossible,
    /// The search ended too soon to tell.
    Unknown,
}

/// What is wrong with a player's entries and pencil marks.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Mistakes {
    /// The cells. In JSON the key is `mistakes`, and each is `[row, column]` from 1.
    #[serde(rename = "mistakes")]
    pub cells: Vec<Mistake>,
    /// Their sentences, each once, since cells that conflict share one.
    pub reasons: Vec<String>,
}

impl Mistakes {
    pub(super) fn new(cells: Vec<Mistake>) -> Self {
        let texts = cells.iter().map(|mistake| &mistake.text);
        let reasons = texts.unique().cloned().collect();
        Self { cells, reasons }
    }
}

/// The best answer so far, which is checked but not proved optimal. In JSON it has the fields that
/// the finished answer would have, so it can be read as a puzzle.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Best {
    /// A solution.
    #[non_exhaustive]
    Solution {
        /// The grid and all four sides, filled in.
        #[serde(flatten, serialize_with = "as_puzzle")]
        solution: Solution,
        /// The value of the objective.
        objective: i64,
    },
    /// A part of a puzzle's clues that has the same one solution.
    #[non_exhaustive]
    Puzzle {
        /// What is left.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// How many clues are left.
        clues: usize,
    },
}

pub(super) fn as_puzzle<S: Serializer>(
    solution: &Solution,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    solution.as_puzzle().serialize(serializer)
}
