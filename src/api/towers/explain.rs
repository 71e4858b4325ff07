//! `explain`.

use super::answer_parts::Rivals;
use super::input::Input;
use super::player_answer::PlayerAnswer;
use super::searched::{ConflictSearch, Searched};
use super::steps::CandidateSteps;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{PathOptions, Puzzle, Solver, Uniqueness};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// The options of `explain`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// Stops once this many towers are placed.
    pub limit: Option<usize>,
    /// Whether to drop the steps that lead nowhere, and group the singles.
    pub short: bool,
    /// Whether to go on where only guessing is left, by trials or by revealing cells.
    pub trials: bool,
    /// Where the candidates are shown.
    #[serde(flatten)]
    pub shown: CandidateSteps,
}

impl ExplainOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        if self.limit == Some(0) {
            return Err(Error::input("option `limit` must be 1 or more"));
        }
        self.shown.validate()?;
        let batch = self.input.batch()?;
        batch.run(context, &|puzzle, reply| self.answer(puzzle, reply));
        Ok(())
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let path = PathOptions {
            towers: self.limit,
            short: self.short,
            trials: self.trials,
        };
        let mut solver = Solver::default().budget(reply.budget.clone());
        let outcome = solver.explain_with(&puzzle, &path)?;
        let searched = Searched::new(puzzle, &solver, reply);
        let found = searched.require_found(outcome, ConflictSearch::Full, reply)?;
        let Some((Searched { puzzle, .. }, explanation)) = found else {
            return Ok(());
        };
        let mut rivals = None;
        if let Uniqueness::Ambiguous(one, other) = explanation.uniqueness {
            rivals = Some(Box::new(Rivals::find(
                &puzzle,
                [one, other],
                &reply.budget,
            )?));
        }
        let mut final_candidates = None;
        if self.shown.candidates {
            final_candidates = Some(explanation.candidates);
        }
        let steps = self.shown.list(explanation.steps, reply);
        reply.send(PlayerAnswer::Explained {
            puzzle,
            steps,
            guessing: explanation.stuck,
            final_candidates,
            rivals,
            reached: explanation.reached,
        });
        Ok(())
    }
}
