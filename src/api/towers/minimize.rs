//! `minimize`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::searched::{ConflictSearch, Searched};
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Level, Puzzle, Solver};
use crate::{Error, Outcome, Result};
use serde::{Deserialize, Serialize};

/// The options of `minimize`. A puzzle that is not unique is answered as by `unique`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MinimizeOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// Keeps the puzzle at this level or below.
    pub level: Option<Level>,
    /// Decides the order in which clues are tried.
    pub seed: u64,
}

impl MinimizeOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.input
            .batch()?
            .run(context, &|puzzle, reply| self.answer(puzzle, reply));
        Ok(())
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = Solver::default().budget(reply.budget.clone());
        let uniqueness = solver.unique(&puzzle)?;
        let searched = Searched::new(puzzle, &solver, reply);
        let unique = searched.require_unique(uniqueness, ConflictSearch::Full, reply)?;
        let Some((Searched { puzzle, .. }, _)) = unique else {
            return Ok(());
        };
        let answer = match solver.minimize(&puzzle, self.level, self.seed)? {
            Outcome::Found(minimized) => TowersAnswer::Minimized {
                clues: minimized.clues().count(),
                clues_before: puzzle.clues().count(),
                puzzle: minimized,
            },
            Outcome::Impossible => {
                return Err(Error::self_check("a unique puzzle has no solution"));
            }
            Outcome::Unknown(reason) => Searched::new(puzzle, &solver, reply).unknown(reason),
        };
        reply.send(answer);
        Ok(())
    }
}
