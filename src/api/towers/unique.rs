//! `unique`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::method::{Method, existence};
use super::searched::{ConflictSearch, Searched};
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Puzzle, Uniqueness};
use crate::{Outcome, Result};
use serde::{Deserialize, Serialize};

/// The options of `unique`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct UniqueOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// How hard to look for the clues that make a puzzle impossible.
    pub why: ConflictSearch,
}

impl UniqueOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.method
            .prepare(&self.input)?
            .run(context, &|puzzle, reply| {
                self.method.solving.attribute(self.answer(puzzle, reply))
            });
        Ok(())
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let (outcome, solver) = self
            .method
            .ask(reply, |solver| solver.unique(&puzzle), summary)?;
        let searched = Searched::new(puzzle, &solver, reply);
        if let Some((searched, solution)) = searched.require_unique(outcome, self.why, reply)? {
            reply.send(TowersAnswer::Unique {
                puzzle: searched.puzzle,
                search: searched.search,
                grids: [solution],
            });
        }
        Ok(())
    }
}

/// Engines must agree on the one solution, but not on which two of several they find.
pub(super) fn summary(outcome: &Outcome<Uniqueness>) -> Option<String> {
    match outcome {
        Outcome::Found(Uniqueness::Unique(solution)) => {
            Some(format!("unique, {:?}", solution.rows()))
        }
        Outcome::Found(Uniqueness::Ambiguous(..)) => Some("ambiguous".to_owned()),
        other => existence(other),
    }
}
