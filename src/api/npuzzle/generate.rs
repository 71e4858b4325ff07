//! `generate`.

use super::answer::NpuzzleAnswer;
use super::input::Family;
use crate::api::batch::Batch;
use crate::api::context::Context;
use crate::host::seed::fresh_seed;
use crate::{Result, Shard};
use serde::{Deserialize, Serialize};

/// The options of `generate`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// The shape and the goal.
    #[serde(flatten)]
    pub family: Family,
    /// How many boards, if not one.
    pub count: Option<u64>,
    /// The same seed gives the same boards. The default is a fresh one.
    pub seed: Option<u64>,
    /// Makes this many random moves from the goal, instead of drawing uniformly.
    pub walk: Option<usize>,
    /// Makes only a part of the boards.
    pub shard: Option<Shard>,
}

impl GenerateOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let solved = self.family.solved_board()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let batch = Batch::numbers(self.count.unwrap_or(1)).with_shard(self.shard);
        batch.run(context, &|index, reply| {
            let made = match self.walk {
                Some(moves) => solved.walked(moves, seed, index, &reply.budget)?,
                None => Ok(solved.shuffled(seed, index)),
            };
            reply.send(match made {
                Ok(board) => NpuzzleAnswer::Generated { board, seed },
                Err(reason) => NpuzzleAnswer::stopped(reason, None),
            });
            Ok(())
        });
        Ok(())
    }
}
