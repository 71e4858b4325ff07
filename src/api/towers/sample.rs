//! `sample`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::method::Method;
use super::searched::{ConflictSearch, Searched};
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::host::seed::fresh_seed;
use crate::towers::Puzzle;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

/// The options of `sample`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SampleOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// How many solutions to draw for each puzzle, if not one. One may be drawn again.
    pub count: Option<u64>,
    /// The same seed gives the same draws. The default is a fresh one.
    pub seed: Option<u64>,
    /// How hard to look for the clues that make a puzzle impossible.
    pub why: ConflictSearch,
}

impl SampleOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        if self.count == Some(0) {
            return Err(Error::input("option `count` must be 1 or more"));
        }
        self.method.refuse_proof("`sample`")?;
        self.method.refuse_cross_check("`sample`")?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let batch = self.method.prepare(&self.input)?;
        let budget = with_memory_share(&context.budget, batch.jobs_at_once(context));
        batch.run(&context.with_budget(budget), &|puzzle, reply| {
            self.method
                .solving
                .attribute(self.draw(puzzle, seed, reply))
        });
        Ok(())
    }

    fn draw(&self, puzzle: Puzzle, seed: u64, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = self.method.solver(reply);
        let mut draw = 0;
        let count = solver.sample(&puzzle, seed, |solution, stats| {
            draw += 1;
            let search = reply.search_so_far(stats);
            reply.send(TowersAnswer::Sampled {
                solution,
                search,
                seed,
                draw,
            });
            if draw < self.count.unwrap_or(1) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Searched::new(puzzle, &solver, reply).end_listing(count, self.why, reply)
    }
}
