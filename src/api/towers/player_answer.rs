//! The records for someone who solves a Towers puzzle by hand.

use super::answer_parts::Rivals;
use crate::api::verdict::Verdict;
use crate::towers::{Puzzle, Step};
use serde::Serialize;

/// An answer for a player. In JSON, `status` names it, and a puzzle's fields are the record's own.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlayerAnswer {
    /// The filled grid is right.
    #[non_exhaustive]
    Valid {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// None.
        violations: Vec<String>,
    },
    /// The filled grid is wrong.
    #[non_exhaustive]
    Invalid {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// A sentence for each fault.
        violations: Vec<String>,
    },
    /// How far a person gets without guessing.
    #[non_exhaustive]
    Explained {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// The deductions, in order.
        steps: Vec<Step>,
        /// Whether cells are left that no technique can decide.
        guessing: bool,
        /// Two solutions, if there is more than one.
        #[serde(flatten)]
        rivals: Option<Rivals>,
        /// The puzzle with the towers that the steps place.
        #[serde(skip)]
        reached: Puzzle,
    },
}

impl PlayerAnswer {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Valid { .. } | Self::Explained { .. } => Verdict::Yes,
            Self::Invalid { .. } => Verdict::No,
        }
    }
}
