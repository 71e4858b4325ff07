//! `explain` and `grade`.

use super::answer_parts::Rivals;
use super::input::Input;
use super::player_answer::PlayerAnswer;
use super::searched::{ConflictSearch, Searched};
use super::setter_answer::SetterAnswer;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Explanation, Puzzle, Solver, Uniqueness};
use crate::{Error, Outcome, Result};
use itertools::Itertools;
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
                Uniqueness::Ambiguous(one, other) => Some(Rivals::new(one, other)),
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

pub(super) fn grade(input: &Input, context: &Context<'_, '_>) -> Result<()> {
    input.batch()?.run(context, &|puzzle, reply| {
        let Some((searched, explanation)) = explain(puzzle, None, reply)? else {
            return Ok(());
        };
        let level = explanation.level();
        let rules = rules_used(&explanation);
        let uniqueness = Outcome::Found(explanation.uniqueness);
        let unique = searched.require_unique(uniqueness, ConflictSearch::Full, reply)?;
        if let Some((Searched { puzzle, .. }, _)) = unique {
            reply.send(SetterAnswer::Graded {
                puzzle,
                level,
                rules,
            });
        }
        Ok(())
    });
    Ok(())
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
    match outcome {
        Outcome::Found(explanation) => return Ok(Some((searched, explanation))),
        Outcome::Impossible => searched.send_impossible(ConflictSearch::Full, reply)?,
        Outcome::Unknown(reason) => reply.send(searched.unknown(reason)),
    }
    Ok(None)
}

/// The names of the techniques that the steps use, easiest first.
fn rules_used(explanation: &Explanation) -> Vec<&'static str> {
    let techniques = explanation.steps.iter().map(|step| step.technique);
    let mut names = techniques
        .sorted()
        .dedup()
        .map(|technique| technique.name())
        .collect_vec();
    if explanation.stuck {
        names.push("guessing");
    }
    names
}
