//! The records for someone who makes Towers puzzles.

use crate::api::verdict::Verdict;
use crate::towers::{Clue, Level, Places, Puzzle, Solution, Technique};
use serde::{Serialize, Serializer};

/// An answer for a setter. In JSON, `status` names it, and a puzzle's fields are the record's own.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SetterAnswer {
    /// A new puzzle.
    #[non_exhaustive]
    Generated {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Its only solution.
        solution: Solution,
        /// Its grade.
        level: Level,
        /// Its score, as `grade` gives it.
        score: u32,
        /// The seed of its series.
        seed: u64,
    },
    /// No puzzle with one solution keeps to the theme.
    #[serde(rename = "impossible")]
    #[non_exhaustive]
    NoSuchPuzzle {
        /// Why, as a sentence.
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    /// The puzzle without the clues that it does not need.
    #[non_exhaustive]
    Minimized {
        /// What is left.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// How many clues are left.
        clues: usize,
        /// How many there were.
        clues_before: usize,
        /// True if the fewest were asked for, since an answer that is not proved is unknown.
        #[serde(skip_serializing_if = "Option::is_none")]
        optimal: Option<bool>,
        /// The places whose clues had to stay.
        #[serde(skip_serializing_if = "Option::is_none")]
        keep: Option<Places>,
        /// The clues of the given puzzle that could each go on their own, if they were asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        redundant: Option<Vec<Clue>>,
    },
    /// How hard the puzzle is.
    #[non_exhaustive]
    Graded {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Its grade.
        level: Level,
        /// The techniques that it needs, easiest first, and perhaps `guessing`.
        rules: Vec<&'static str>,
        /// The effort, in this project's own model, which is not fitted to people's times.
        score: u32,
        /// How often each technique is used, easiest first. In JSON it is an object.
        #[serde(serialize_with = "by_name")]
        uses: Vec<(Technique, usize)>,
    },
}

impl SetterAnswer {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Generated { .. } | Self::Minimized { .. } | Self::Graded { .. } => Verdict::Yes,
            Self::NoSuchPuzzle { .. } => Verdict::No,
        }
    }
}

fn by_name<S: Serializer>(uses: &[(Technique, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(
        uses.iter()
            .map(|(technique, times)| (technique.name(), times)),
    )
}
