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
    /// Counts the solutions that agree on these expressions, such as `top,r1c1+r1c2`, as one.
    pub project: Option<String>,
}

impl CountOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.validate()?;
        let batch = self.method.prepare(&self.input)?.with_shard(None);
        let budget = with_memory_share(&context.budget, batch.jobs_at_once(context));
        batch.run(&context.with_budget(budget), &|puzzle, reply| {
            self.method.solving.attribute(self.answer(puzzle, reply))
        });
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        if self.input.shard.is_some() && self.method.solving.proof.is_some() {
            return Err(Error::input(
                "a shard of a count has no proof of its own, \
                 so option `proof` does not go with option `shard`",
            ));
        }
        if self.input.shard.is_some() && self.project.is_some() {
            return Err(Error::input(
                "shards may find the same values, \
                 so option `project` does not go with option `shard`",
            ));
        }
        Ok(())
    }

    fn count(&self, puzzle: &Puzzle, solver: &mut Solver) -> Result<Count> {
        if let Some(list) = &self.project {
            let counted = solver.count_projected(puzzle, list, self.limit);
            counted.map_err(|error| error.in_option("project"))
        } else if let Some(shard) = self.input.shard {
            solver.count_shard(puzzle, shard, self.limit)
        } else {
            solver.count(puzzle, self.limit)
        }
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let shard = self.input.shard;
        let question = |solver: &mut Solver| self.count(&puzzle, solver);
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
                    project: self.project.clone(),
                }
            }
            Count::Unknown(reason) => TowersAnswer::Unknown {
                reason,
                puzzle: Some(puzzle),
                search: Some(search),
                at_least: Some(solver.stats().solutions),
                project: self.project.clone(),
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
