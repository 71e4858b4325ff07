//! `depths`.

use super::answer::NpuzzleAnswer;
use super::input::Family;
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::npuzzle::{self, Metric};
use crate::{Error, Outcome, Result};
use serde::{Deserialize, Serialize};

/// The options of `depths`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DepthsOptions {
    /// The shape and the goal.
    #[serde(flatten)]
    pub family: Family,
    /// What counts as one move.
    pub metric: Metric,
}

impl DepthsOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let solved = self.family.solved_board()?;
        Reply::once(context, |reply| {
            let budget = with_memory_share(&reply.budget, 1);
            reply.send(match npuzzle::depths(&solved, self.metric, &budget)? {
                Outcome::Found(depths) => NpuzzleAnswer::Swept {
                    width: solved.width(),
                    height: solved.height(),
                    goal: solved.goal(),
                    metric: self.metric,
                    counts: depths.counts,
                    farthest: depths.farthest,
                },
                Outcome::Unknown(reason) => NpuzzleAnswer::stopped(reason, None),
                Outcome::Impossible => return Err(Error::self_check("a sweep found no goal")),
            });
            Ok(())
        });
        Ok(())
    }
}
