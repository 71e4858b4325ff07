//! `count`.

use super::answer::TowersAnswer;
use super::input::Input;
use super::method::Method;
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::api::wire;
use crate::towers::{Count, Puzzle, Solver};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// The options of `count`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CountOptions {
    /// The puzzles. A shard takes a part of each count, and the parts add up to the whole.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// Stops counting at this many. In JSON a large one is a string.
    #[serde(with = "wire::large_number")]
    pub limit: Option<u128>,
}

impl CountOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        if self.input.shard.is_some() && self.method.solving.proof.is_some() {
            return Err(Error::input(
                "a shard of a count has no proof of its own, \
                 so option `proof` does not go with option `shard`",
            ));
        }
        let batch = self.method.prepare(&self.input)?.with_shard(None);
        let budget = with_memory_share(&context.budget, batch.jobs_at_once(context));
        batch.run(&context.with_budget(budget), &|puzzle, reply| {
            self.method.solving.attribute(self.answer(puzzle, reply))
        });
        Ok(())
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let shard = self.input.shard;
        let question = |solver: &mut Solver| match shard {
            Some(shard) => solver.count_shard(&puzzle, shard, self.limit),
            None => solver.count(&puzzle, self.limit),
        };
        let (counted, solver) = self.method.ask(reply, question, summary)?;
        let search = reply.search_ended(solver.stats());
        reply.send(match counted {
            Count::Exactly(count) | Count::AtLeast(count) => {
                let past_limit = matches!(counted, Count::AtLeast(_));
                TowersAnswer::Counted {
                    puzzle,
                    search,
                    count,
                    complete: !past_limit && shard.is_none(),
                    past_limit,
                    shard,
                }
            }
            Count::Unknown(reason) => TowersAnswer::Unknown {
                reason,
                puzzle: Some(puzzle),
                search: Some(search),
                at_least: Some(solver.stats().solutions),
                best: None,
                hint: None,
            },
        });
        Ok(())
    }
}

fn summary(count: &Count) -> Option<String> {
    match count {
        Count::Exactly(count) => Some(count.to_string()),
        Count::AtLeast(limit) => Some(format!("more than {limit}")),
        Count::Unknown(_) => None,
    }
}
