//! The record of one timed run. Files of these are the `runs` format, so a field can only be added.

use super::finding::Finding;
use super::settings::{SolverSettings, solver_name};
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
    /// The right answer in the same words, if it is known.
    pub expected: Option<String>,
    /// How that is known: by `construction`, from the suite's `file`, or by a `native` search.
    pub expected_from: Option<String>,
    /// Why the run has no answer, or why that is wrong.
    pub reason: Option<String>,
    /// The grid's size, the length of the board's shortest solution, or the formula's scale.
    pub size: Option<usize>,
    /// The engine that ran.
    pub engine: String,
    /// The encoding, if a solver ran.
    pub encoding: Option<String>,
    /// The command that wrote the formulas, if it was a user's.
    pub encoder: Option<String>,
    /// The SAT or SMT solver, if one ran.
    pub solver: Option<String>,
    /// That solver's version, if it says.
    pub solver_version: Option<String>,
    /// The settings of the contestant's SAT solver.
    pub settings: Option<SolverSettings>,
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
    /// The processor time of the run's threads and child processes, if all of it is known.
    pub cpu_seconds: Option<f64>,
    /// The most resident memory that the run needed in one process, if that can be told apart from
    /// the memory of other runs.
    pub peak_bytes: Option<u64>,
    /// The SAT solver's conflicts, if it says.
    pub conflicts: Option<u64>,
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
    /// The answer is not the right one, or failed its check.
    Wrong,
    /// The contestant crashed or could not read the formula.
    Error,
}

impl TrialStatus {
    /// The status of a run that gave this answer, as long as it is not known to be wrong.
    pub(super) fn of(answer: Option<Finding>) -> Self {
        match answer {
            Some(Finding::Impossible | Finding::Unsat) => Self::Impossible,
            _ => Self::Solved,
        }
    }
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
            _ => None,
        }
    }

    pub(super) fn finding(&self) -> Option<Finding> {
        self.answer.as_ref()?.parse().ok()
    }

    pub(super) fn expected_finding(&self) -> Option<Finding> {
        self.expected.as_ref()?.parse().ok()
    }

    /// Gives a run of release 0.1.0 the name that its contestant has now. That release recorded no
    /// settings, and its names said nothing of them, nor whether a solver was the built-in one.
    pub(super) fn update_name(&mut self) {
        let (Some(encoding), Some(solver), None) = (&self.encoding, &self.solver, self.settings)
        else {
            return;
        };
        let version = self.solver_version.as_deref();
        let is_cadical = solver == "cadical" && version == Some("3.0.1");
        let is_varisat = solver == "varisat" && version == Some("0.2.2");
        let gave_advice = matches!(&**encoding, "address" | "slack");
        let settings = if is_cadical && gave_advice && self.setup.shuffle.is_none() {
            SolverSettings::InOrder
        } else {
            SolverSettings::Default
        };
        let name = &mut self.setup.contestant;
        if let Some(parts) = name.strip_prefix(&format!("{encoding} / {solver}")) {
            let solver = solver_name(solver, !is_cadical && !is_varisat, settings);
            *name = format!("{encoding} / {solver}{parts}");
        }
    }
}
