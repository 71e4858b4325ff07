//! `candidates`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::method::{Method, existence};
use super::searched::{ConflictSearch, Searched};
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::towers::{Candidates, Puzzle, Solver, Tallies};
use crate::{Outcome, Result};
use serde::{Deserialize, Serialize};

/// The options of `candidates`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CandidatesOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// Whether to count the solutions that have each value.
    pub tally: bool,
    /// How hard to look for the clues that make a puzzle impossible.
    pub why: ConflictSearch,
}

/// The candidates, and their tallies if those were asked for.
type Analysis = (Candidates, Option<Tallies>);

impl CandidatesOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let batch = self.method.prepare(&self.input)?;
        let budget = with_memory_share(&context.budget, batch.jobs_at_once(context));
        batch.run(&context.with_budget(budget), &|puzzle, reply| {
            self.method.solving.attribute(self.answer(puzzle, reply))
        });
        Ok(())
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let question = |solver: &mut Solver| self.analyse(&puzzle, solver);
        let (outcome, solver) = self.method.ask(reply, question, summary)?;
        let searched = Searched::new(puzzle, &solver, reply);
        match outcome {
            Outcome::Found((candidates, tallies)) => reply.send(TowersAnswer::Analysed {
                puzzle: searched.puzzle,
                search: searched.search,
                candidates,
                count: tallies.as_ref().map(Tallies::solutions),
                tallies,
            }),
            Outcome::Impossible => searched.send_impossible(self.why, reply)?,
            Outcome::Unknown(reason) => reply.send(searched.unknown(reason)),
        }
        Ok(())
    }

    fn analyse(&self, puzzle: &Puzzle, solver: &mut Solver) -> Result<Outcome<Analysis>> {
        if self.tally {
            let outcome = solver.tallies(puzzle)?;
            Ok(outcome.map(|tallies| (tallies.candidates().clone(), Some(tallies))))
        } else {
            let outcome = solver.candidates(puzzle)?;
            Ok(outcome.map(|candidates| (candidates, None)))
        }
    }
}

/// Engines must agree on every candidate and tally.
fn summary(outcome: &Outcome<Analysis>) -> Option<String> {
    match outcome {
        Outcome::Found((_, Some(tallies))) => Some(format!("{tallies:?}")),
        Outcome::Found((candidates, None)) => Some(format!("{candidates:?}")),
        other => existence(other),
    }
}
