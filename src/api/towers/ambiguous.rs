//! `ambiguous`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::method::{Method, existence};
use super::searched::Searched;
use crate::api::context::Context;
use crate::api::listing::Listing;
use crate::api::reply::Reply;
use crate::api::search::SearchSummary;
use crate::towers::{Count, Puzzle, Solution};
use crate::{Outcome, Result};
use serde::{Deserialize, Serialize};

/// The options of `ambiguous`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AmbiguousOptions {
    /// The puzzles, whose clues both grids must keep.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// How many sets of counts to give.
    #[serde(flatten)]
    pub listing: Listing,
}

impl AmbiguousOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.method.validate_listing(&self.listing)?;
        self.method
            .prepare(&self.input)?
            .run(context, &|puzzle, reply| {
                let result = if self.listing.is_wanted() {
                    self.find_all(puzzle, reply)
                } else {
                    self.find_one(puzzle, reply)
                };
                self.method.solving.attribute(result)
            });
        Ok(())
    }

    fn find_one(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let (outcome, solver) =
            self.method
                .ask(reply, |solver| solver.ambiguous(&puzzle), existence)?;
        let searched = Searched::new(puzzle, &solver, reply);
        reply.send(match outcome {
            Outcome::Found(grids) => shared_counts(&searched.puzzle, grids, searched.search),
            Outcome::Impossible => no_shared_counts(searched),
            Outcome::Unknown(reason) => searched.unknown(reason),
        });
        Ok(())
    }

    fn find_all(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = self.method.solver(reply);
        let mut given = 0;
        let count = solver.all_ambiguous(&puzzle, |grids, stats| {
            let search = reply.search_so_far(stats);
            reply.send(shared_counts(&puzzle, grids, search));
            given += 1;
            self.listing.after(given)
        })?;
        let searched = Searched::new(puzzle, &solver, reply);
        match count {
            Count::Exactly(0) => reply.send(no_shared_counts(searched)),
            Count::Exactly(_) | Count::AtLeast(_) => {}
            Count::Unknown(reason) => reply.send(searched.unknown(reason)),
        }
        Ok(())
    }
}

fn shared_counts(given: &Puzzle, grids: [Solution; 2], search: SearchSummary) -> TowersAnswer {
    TowersAnswer::SharedCounts {
        puzzle: given.with_only(given.clues().chain(grids[0].edges().clues())),
        search,
        grids,
    }
}

fn no_shared_counts(Searched { puzzle, search }: Searched) -> TowersAnswer {
    TowersAnswer::NoSharedCounts { puzzle, search }
}
