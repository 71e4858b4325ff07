//! `explain`.

use super::answer_parts::Rivals;
use super::input::Input;
use super::player_answer::PlayerAnswer;
use super::searched::{ConflictSearch, Searched};
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Explanation, Puzzle, Solver, Uniqueness};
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
    /// Stops once this many towers are placed; 1 is a hint.
    pub limit: Option<usize>,
}

impl ExplainOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        if self.limit == Some(0) {
            return Err(Error::input("option `limit` must be 1 or more"));
        }
        self.input.batch()?.run(context, &|puzzle, reply| {
            let Some((searched, explanation)) = explain(puzzle, self.limit, reply)? else {
                return Ok(());
            };
            let rivals = match explanation.uniqueness {
                Uniqueness::Unique(_) => None,
                Uniqueness::Ambiguous(one, other) => {
                    Some(Rivals::find(&searched.puzzle, [one, other], &reply.budget)?)
                }
            };
            reply.send(PlayerAnswer::Explained {
                puzzle: searched.puzzle,
                steps: explanation.steps,
                guessing: explanation.stuck,
                rivals,
                reached: explanation.reached,
            });
            Ok(())
        });
        Ok(())
    }
}

/// The explanation of a puzzle that has a solution. Any other outcome is answered here.
fn explain(
    puzzle: Puzzle,
    towers: Option<usize>,
    reply: &mut Reply<'_, '_>,
) -> Result<Option<(Searched, Explanation)>> {
    let mut solver = Solver::default().budget(reply.budget.clone());
    let outcome = solver.explain(&puzzle, towers)?;
    let searched = Searched::new(puzzle, &solver, reply);
    searched.require_found(outcome, ConflictSearch::Full, reply)
}
