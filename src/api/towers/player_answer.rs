//! The records for someone who solves a Towers puzzle by hand.

use super::answer_parts::{Mistakes, Rivals};
use super::steps::ListedStep;
use crate::Outcome;
use crate::api::verdict::Verdict;
use crate::towers::{CandidateGrid, Puzzle, Standing};
use serde::{Serialize, Serializer};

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
        /// Always [`Standing::Solved`].
        #[serde(serialize_with = "standing_name")]
        standing: Outcome<Standing>,
    },
    /// The grid is wrong, or not finished.
    #[non_exhaustive]
    Invalid {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// A sentence for each fault, unfinished rows included.
        violations: Vec<String>,
        /// Those that no further tower can mend.
        broken_rules: Vec<String>,
        /// Whether it is right so far. `Impossible` means that the clues have no solution whatever
        /// is entered, which JSON calls `wrong` too.
        #[serde(serialize_with = "standing_name")]
        standing: Outcome<Standing>,
        /// The entries and pencil marks that are at fault.
        #[serde(flatten)]
        mistakes: Mistakes,
    },
    /// The way to one new tower.
    #[non_exhaustive]
    Hint {
        /// The puzzle, with the player's entries and marks.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// The deductions, of which the last places the tower.
        steps: Vec<ListedStep>,
        /// None.
        #[serde(flatten)]
        mistakes: Mistakes,
    },
    /// The player has gone wrong.
    #[non_exhaustive]
    Mistake {
        /// The puzzle, with the player's entries and marks.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// None.
        steps: [ListedStep; 0],
        /// Where, and how.
        #[serde(flatten)]
        mistakes: Mistakes,
    },
    /// The grid is full and right, so there is nothing to hint at.
    #[non_exhaustive]
    Solved {
        /// The puzzle, with the player's entries and marks.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// None.
        steps: [ListedStep; 0],
        /// None.
        #[serde(flatten)]
        mistakes: Mistakes,
    },
    /// How far a person gets without guessing.
    #[non_exhaustive]
    Explained {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// The deductions, in order.
        steps: Vec<ListedStep>,
        /// Whether cells are left that no technique can decide.
        guessing: bool,
        /// The candidates after the last step, if those of every step were asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        final_candidates: Option<CandidateGrid>,
        /// Two solutions, if there is more than one.
        #[serde(flatten)]
        rivals: Option<Box<Rivals>>,
        /// The puzzle with the towers that the steps place.
        #[serde(skip)]
        reached: Puzzle,
    },
}

impl PlayerAnswer {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Valid { .. }
            | Self::Hint { .. }
            | Self::Solved { .. }
            | Self::Explained { .. } => Verdict::Yes,
            Self::Invalid { .. } | Self::Mistake { .. } => Verdict::No,
        }
    }
}

fn standing_name<S: Serializer>(
    standing: &Outcome<Standing>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match standing {
        Outcome::Found(Standing::Solved) => "solved",
        Outcome::Found(Standing::RightSoFar) => "right-so-far",
        Outcome::Found(Standing::Wrong) | Outcome::Impossible => "wrong",
        Outcome::Unknown(_) => "unknown",
    })
}
