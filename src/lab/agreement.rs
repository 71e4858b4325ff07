//! The check that all runs give one answer to one question.

use super::trial::Trial;
use crate::api::BuiltInSolver;
use crate::{Error, Result};
use rustc_hash::FxHashMap;

/// By question and puzzle, the first run that answered it.
#[derive(Default)]
pub(super) struct Agreement(FxHashMap<String, Trial>);

impl Agreement {
    /// The answers of these runs. It is an error if they contradict each other.
    pub fn of(trials: &[Trial]) -> Result<Self> {
        let mut agreement = Self::default();
        for trial in trials {
            agreement.add(trial)?;
        }
        Ok(agreement)
    }

    /// It is an error for a run to contradict an earlier one.
    pub fn add(&mut self, trial: &Trial) -> Result<()> {
        let Some(answer) = &trial.answer else {
            return Ok(());
        };
        let setup = &trial.setup;
        let question = format!("{} {}", setup.query, setup.puzzle);
        let first = self.0.entry(question).or_insert_with(|| trial.clone());
        if first.answer == trial.answer {
            return Ok(());
        }
        let error = Error::disagreement(format!(
            "on {} of {}, {} says {} and {} says {answer}",
            trial.id,
            setup.suite,
            first.setup.contestant,
            first.answer.as_deref().unwrap_or_default(),
            setup.contestant
        ));
        Err(match outside_solver(trial).or(outside_solver(first)) {
            Some(solver) => error.suspecting(solver),
            None => error,
        })
    }
}

fn outside_solver(trial: &Trial) -> Option<&str> {
    let is_ours = |solver: &str| solver == "z3" || solver.parse::<BuiltInSolver>().is_ok();
    trial.solver.as_deref().filter(|solver| !is_ours(solver))
}
