//! `solve` and `unique`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::method::{Listing, Method, existence};
use super::searched::{ConflictSearch, Searched};
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Count, Puzzle, Uniqueness};
use crate::{Outcome, Result};
use serde::{Deserialize, Serialize};

/// The options of `solve`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// How many solutions to give.
    #[serde(flatten)]
    pub listing: Listing,
    /// How hard to look for the clues that make a puzzle impossible.
    pub why: ConflictSearch,
}

impl SolveOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.listing.validate(&self.method)?;
        self.method
            .prepare(&self.input)?
            .run(context, &|puzzle, reply| {
                let result = if self.listing.is_wanted() {
                    self.solve_all(puzzle, reply)
                } else {
                    self.solve_one(puzzle, reply)
                };
                self.method.solving.attribute(result)
            });
        Ok(())
    }

    fn solve_one(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let (outcome, solver) =
            self.method
                .ask(reply, |solver| solver.solve(&puzzle), existence)?;
        let searched = Searched::new(puzzle, &solver, reply);
        match outcome {
            Outcome::Found(solution) => reply.send(TowersAnswer::Solved {
                solution,
                search: searched.search,
            }),
            Outcome::Impossible => searched.send_impossible(self.why, reply)?,
            Outcome::Unknown(reason) => reply.send(searched.unknown(reason)),
        }
        Ok(())
    }

    fn solve_all(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = self.method.solver(reply);
        let mut given = 0;
        let count = solver.solve_all(&puzzle, |solution, stats| {
            let search = reply.search_so_far(stats);
            reply.send(TowersAnswer::Solved { solution, search });
            given += 1;
            self.listing.after(given)
        })?;
        let searched = Searched::new(puzzle, &solver, reply);
        match count {
            Count::Exactly(0) => searched.send_impossible(self.why, reply)?,
            Count::Exactly(_) | Count::AtLeast(_) => {}
            Count::Unknown(reason) => reply.send(searched.unknown(reason)),
        }
        Ok(())
    }
}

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
fn summary(outcome: &Outcome<Uniqueness>) -> Option<String> {
    match outcome {
        Outcome::Found(Uniqueness::Unique(solution)) => {
            Some(format!("unique, {:?}", solution.rows()))
        }
        Outcome::Found(Uniqueness::Ambiguous(..)) => Some("ambiguous".to_owned()),
        other => existence(other),
    }
}
