//! The record of one timed run. Files of these are the `runs` format, so a field can only be added.

use serde::{Deserialize, Serialize};

/// One contestant's run on one puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    pub(super) schema: u32,
    /// The puzzle's id within its suite.
    pub id: String,
    /// How the run ended.
    pub status: TrialStatus,
    /// What was proved, in words that equal answers share.
    pub answer: Option<String>,
    /// Why the run is unknown or skipped.
    pub reason: Option<String>,
    /// The grid's size, or the length of the board's shortest solution.
    pub size: Option<usize>,
    /// The engine that ran.
    pub engine: String,
    /// The encoding, if a solver ran.
    pub encoding: Option<String>,
    /// The SAT or SMT solver, if one ran.
    pub solver: Option<String>,
    /// That solver's version, if it says.
    pub solver_version: Option<String>,
    /// This crate's version.
    pub ziggusat_version: String,
    /// Variables of the last formula.
    pub variables: u64,
    /// Clauses of the last formula.
    pub clauses: u64,
    /// The time spent writing formulas and loading them.
    pub encode_seconds: f64,
    /// The rest of the time.
    pub solve_seconds: f64,
    /// The time by the clock.
    pub seconds: f64,
    /// What was run.
    #[serde(flatten)]
    pub setup: TrialSetup,
    /// Sentences about what was passed over in reading the puzzle.
    #[serde(default)]
    pub warnings: Vec<String>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TrialStatus {
    /// The question was answered.
    Solved,
    /// The puzzle was proved to have no solution.
    Impossible,
    /// The run stopped early.
    Unknown,
    /// The puzzle is too large for the contestant.
    Skipped,
}

/// What was run. With the puzzle's id, it tells one run from all others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrialSetup {
    /// The suite's name.
    pub suite: String,
    /// The question that was asked.
    pub query: String,
    /// The contestant's name.
    pub contestant: String,
    /// Which of the repeats it is, from 1.
    pub repeat: u32,
    /// The seed by which the formula was shuffled.
    pub shuffle: Option<u64>,
    /// The timeout in seconds.
    pub timeout: f64,
    /// The puzzle's JSON object.
    pub(super) puzzle: serde_json::Value,
}

impl TrialSetup {
    /// A text that two runs share exactly when one repeats the other.
    pub(super) fn key(&self, id: &str) -> String {
        format!("{id} {self:?}")
    }
}

impl Trial {
    pub(super) fn key(&self) -> String {
        self.setup.key(&self.id)
    }

    /// The time that the run took, if it answered its question.
    pub(super) fn seconds_to_decide(&self) -> Option<f64> {
        match self.status {
            TrialStatus::Solved | TrialStatus::Impossible => Some(self.seconds),
            TrialStatus::Unknown | TrialStatus::Skipped => None,
        }
    }
}
