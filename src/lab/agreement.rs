//! The check that all runs give one answer to one question.

use super::trial::Trial;
use crate::{Error, Result};
use rustc_hash::FxHashMap;

/// By question and puzzle, the first answer and the contestant that gave it.
#[derive(Default)]
pub(super) struct Agreement(FxHashMap<String, (String, String)>);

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
        let (first_answer, first_contestant) = self
            .0
            .entry(format!("{} {}", setup.query, setup.puzzle))
            .or_insert_with(|| (answer.clone(), setup.contestant.clone()));
        if first_answer == answer {
            return Ok(());
        }
        Err(Error::disagreement(format!(
            "on {} of {}, {first_contestant} says {first_answer} and {} says {answer}",
            trial.id, setup.suite, setup.contestant
        )))
    }
}
