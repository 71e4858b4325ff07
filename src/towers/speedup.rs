//! The plain backtracker's CPU time over the SAT engine's.

use super::engines::Engine;
use super::puzzle::Puzzle;
use super::questions::Count;
use super::solver::Solver;
use crate::base::outcome::Stoppable;
use crate::host::machine::thread_cpu_time;
use crate::sat::{Backend, Options};
use crate::{Budget, Error, Result, Stats};
use std::ops::ControlFlow;
use std::time::Duration;

/// The first easy 6x6 puzzle without given cells that seed 1 generates.
const BUILT_IN_PUZZLE: &str = "6:4/1/2/2/3/3/1/5/2/5/3/3/2/2/3/2/3/1/4/2/1/2/3/4";

/// Each engine runs until it has used this much CPU time.
const ENOUGH_TIME: Duration = Duration::from_secs(1);

/// How long the two engines take to list the solutions of one puzzle.
pub(crate) struct Speedup {
    pub plain: Timing,
    pub sat: Timing,
    /// Those of the SAT engine's last run.
    pub sat_stats: Stats,
}

pub(crate) struct Timing {
    cpu_time: Duration,
    pub runs: u32,
    pub solutions: u128,
}

impl Timing {
    pub fn mean_seconds(&self) -> f64 {
        self.cpu_time.as_secs_f64() / f64::from(self.runs)
    }
}

impl Speedup {
    pub fn built_in_puzzle() -> Result<Puzzle> {
        BUILT_IN_PUZZLE.parse()
    }

    /// The measurement with every choice at its default.
    pub fn of_built_in_puzzle(budget: &Budget) -> Stoppable<Self> {
        let options = Options {
            backend: Some(Backend::Varisat),
            ..Options::default()
        };
        let sat = Solver::default().sat(options);
        Self::measure(&Self::built_in_puzzle()?, &sat, budget)
    }

    pub fn measure(puzzle: &Puzzle, sat: &Solver, budget: &Budget) -> Stoppable<Self> {
        let mut sat = sat.clone().budget(budget.clone());
        let mut plain = Solver::default()
            .engine(Engine::Plain)
            .budget(budget.clone());
        let by_sat = time(&mut sat, puzzle)?;
        let by_plain = time(&mut plain, puzzle)?;
        if by_plain.solutions != by_sat.solutions {
            let counts = format!(
                "plain finds {} solutions and SAT finds {}",
                by_plain.solutions, by_sat.solutions
            );
            return Err(Error::disagreement(counts).into());
        }
        Ok(Self {
            plain: by_plain,
            sat: by_sat,
            sat_stats: sat.stats().clone(),
        })
    }

    pub fn ratio(&self) -> f64 {
        self.plain.mean_seconds() / self.sat.mean_seconds()
    }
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
