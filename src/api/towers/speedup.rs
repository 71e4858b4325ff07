//! `speedup`: the plain backtracker's CPU time over the SAT engine's.

use super::answer::TowersAnswer;
use super::input::Input;
use crate::Result;
use crate::api::batch::Batch;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::api::sat_options::{BuiltInSolver, EncodingParts};
use crate::base::outcome::{Stoppable, separate_stop};
use crate::towers::speedup::Speedup;
use crate::towers::{Encoding, Puzzle, Solver};
use serde::{Deserialize, Serialize};

/// The options of `speedup`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SpeedupOptions {
    /// The puzzles. Where nothing is said of any, a built-in one is timed.
    #[serde(flatten)]
    pub input: Input,
    /// The SAT solver, which is varisat by default.
    pub solver: Option<BuiltInSolver>,
    /// The CNF encoding.
    pub encoding: Encoding,
    /// The parts of the encoding.
    #[serde(flatten)]
    pub parts: EncodingParts,
}

impl SpeedupOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let mut options = self.parts.options();
        options.backend = Some(self.solver.unwrap_or(BuiltInSolver::Varisat).into());
        let sat = Solver::default().encoding(self.encoding).sat(options);
        sat.validate()?;
        let batch = if self.input.is_empty() {
            Batch::one(Speedup::built_in_puzzle()).with_shard(self.input.shard)
        } else {
            self.input.batch()?
        };
        batch.serial().run(context, &|puzzle, reply| {
            let answer = separate_stop(measure(&puzzle, &sat, reply))?;
            reply.send(answer.unwrap_or_else(|reason| TowersAnswer::stopped(reason, Some(puzzle))));
            Ok(())
        });
        Ok(())
    }
}

fn measure(puzzle: &Puzzle, sat: &Solver, reply: &Reply<'_, '_>) -> Stoppable<TowersAnswer> {
    let speedup = Speedup::measure(puzzle, sat, &reply.budget)?;
    Ok(TowersAnswer::Measured {
        puzzle: puzzle.clone(),
        speedup: speedup.ratio(),
        plain_seconds: speedup.plain.mean_seconds(),
        sat_seconds: speedup.sat.mean_seconds(),
        plain_runs: speedup.plain.runs,
        sat_runs: speedup.sat.runs,
        count: speedup.sat.solutions,
        solver: speedup.sat_stats.solver,
        encoding: speedup.sat_stats.encoding,
    })
}
