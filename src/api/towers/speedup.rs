//! `speedup`: the plain backtracker's CPU time over the SAT engine's.

use super::answer::TowersAnswer;
use super::input::Input;
use crate::api::batch::Batch;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::api::sat_options::{BuiltInSolver, EncodingParts};
use crate::base::outcome::{Stoppable, separate_stop};
use crate::host::machine::thread_cpu_time;
use crate::towers::{Count, Encoding, Engine, Puzzle, Solver};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use std::time::Duration;

/// The first easy 6x6 puzzle without given cells that seed 1 generates.
const BUILT_IN_PUZZLE: &str = "6:4/1/2/2/3/3/1/5/2/5/3/3/2/2/3/2/3/1/4/2/1/2/3/4";

/// Each engine runs until it has used this much CPU time.
const ENOUGH_TIME: Duration = Duration::from_secs(1);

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

struct Timing {
    cpu_time: Duration,
    runs: u32,
    solutions: u128,
}

impl Timing {
    fn mean_seconds(&self) -> f64 {
        self.cpu_time.as_secs_f64() / f64::from(self.runs)
    }
}

impl SpeedupOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let mut options = self.parts.options();
        options.backend = Some(self.solver.unwrap_or(BuiltInSolver::Varisat).into());
        let sat = Solver::default().encoding(self.encoding).sat(options);
        sat.validate()?;
        let batch = if self.input.is_empty() {
            Batch::one(BUILT_IN_PUZZLE.parse()).with_shard(self.input.shard)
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
    let mut sat = sat.clone().budget(reply.budget.clone());
    let mut plain = Solver::default()
        .engine(Engine::Plain)
        .budget(reply.budget.clone());
    let by_sat = time(&mut sat, puzzle)?;
    let by_plain = time(&mut plain, puzzle)?;
    if by_plain.solutions != by_sat.solutions {
        let counts = format!(
            "plain finds {} solutions and SAT finds {}",
            by_plain.solutions, by_sat.solutions
        );
        return Err(Error::disagreement(counts).into());
    }
    Ok(TowersAnswer::Measured {
        puzzle: puzzle.clone(),
        speedup: by_plain.mean_seconds() / by_sat.mean_seconds(),
        plain_seconds: by_plain.mean_seconds(),
        sat_seconds: by_sat.mean_seconds(),
        plain_runs: by_plain.runs,
        sat_runs: by_sat.runs,
        count: by_sat.solutions,
        solver: sat.stats().solver.clone(),
        encoding: sat.stats().encoding,
    })
}

/// Enumerates all solutions again and again, encoding included. A stop after the first run only
/// ends the repeats.
fn time(solver: &mut Solver, puzzle: &Puzzle) -> Stoppable<Timing> {
    let start = thread_cpu_time();
    let mut timing = Timing {
        cpu_time: Duration::ZERO,
        runs: 0,
        solutions: 0,
    };
    while timing.cpu_time < ENOUGH_TIME {
        timing.solutions = match solver.solve_all(puzzle, |_, _| ControlFlow::Continue(()))? {
            Count::Exactly(solutions) | Count::AtLeast(solutions) => solutions,
            Count::Unknown(reason) if timing.runs == 0 => return Err(reason.into()),
            Count::Unknown(_) => break,
        };
        timing.runs += 1;
        timing.cpu_time = thread_cpu_time().saturating_sub(start);
    }
    Ok(timing)
}
