//! The engines. Each does one thing: it enumerates a puzzle's grids, each exactly once.

pub(super) mod native;
mod plain;
mod sat;
mod visitor;

use super::Puzzle;
use super::encodings::{self, Encoding};
use crate::base::named::named_enum;
use crate::base::outcome::Stoppable;
use crate::sat::smt::Z3;
use crate::sat::{Backend, Options};
use crate::{Budget, Stats};
use std::ops::ControlFlow;

named_enum! {
    /// The ways to search for grids.
    #[derive(Default)]
    Engine, "engine" {
        /// Whichever is fastest for the job. The choice may change between releases.
        #[default]
        Auto = "auto",
        /// CNF, solved by a SAT solver.
        Sat = "sat",
        /// SMT-LIB, solved by Z3.
        Z3 = "z3",
        /// The tuned search.
        Native = "native",
        /// Backtracking with no propagation: the baseline.
        Plain = "plain",
    }
}

/// Takes each grid, with the statistics so far.
pub(super) type Report<'a> = &'a mut dyn FnMut(&[u8], &Stats) -> Stoppable<ControlFlow<()>>;

/// A validated choice of engine, with what it needs.
#[derive(Clone)]
pub(super) struct Job<'a> {
    pub engine: Engine,
    pub encoding: Encoding,
    pub sat: &'a Options,
    pub budget: Budget,
}

impl Job<'_> {
    pub fn enumerate(
        &self,
        puzzle: &Puzzle,
        stats: &mut Stats,
        visit: Report<'_>,
    ) -> Stoppable<()> {
        self.budget.check()?;
        stats.engine = self.engine.name();
        match self.engine {
            Engine::Auto => self.race(puzzle, patience(puzzle), stats, visit),
            Engine::Sat => sat::enumerate(self, Backend::Varisat, puzzle, stats, visit),
            Engine::Z3 => self.ask_z3(puzzle, stats, visit),
            Engine::Native => self.search(puzzle, u64::MAX, stats, visit).map(drop),
            Engine::Plain => plain::enumerate(puzzle, &self.budget, &mut |grid| visit(grid, stats)),
        }
    }

    fn search(
        &self,
        puzzle: &Puzzle,
        patience: u64,
        stats: &mut Stats,
        visit: Report<'_>,
    ) -> Stoppable<native::SearchEnd> {
        let mut search = native::Enumerator {
            branch_limit: patience,
            ..native::Enumerator::new(&self.budget)
        };
        stats.engine = Engine::Native.name();
        let ending = search.run(puzzle, &mut |grid| visit(grid, stats));
        stats.expanded += search.branches;
        ending
    }

    /// The native search, which is all but always faster; and CaDiCaL if that is stuck, for the grids not yet seen.
    fn race(
        &self,
        puzzle: &Puzzle,
        patience: u64,
        stats: &mut Stats,
        visit: Report<'_>,
    ) -> Stoppable<()> {
        let mut seen = Vec::new();
        let mut remember = |grid: &[u8], stats: &Stats| {
            seen.extend((seen.len() < native::SOLUTIONS_TO_LIFT_LIMIT).then(|| grid.to_vec()));
            visit(grid, stats)
        };
        if self.search(puzzle, patience, stats, &mut remember)? == native::SearchEnd::Finished {
            return Ok(());
        }
        let mut unseen = |grid: &[u8], stats: &Stats| {
            if seen.iter().any(|old| old == grid) {
                Ok(ControlFlow::Continue(()))
            } else {
                visit(grid, stats)
            }
        };
        sat::enumerate(self, Backend::Cadical, puzzle, stats, &mut unseen)
    }

    fn ask_z3(&self, puzzle: &Puzzle, stats: &mut Stats, visit: Report<'_>) -> Stoppable<()> {
        (stats.solver, stats.encoding) = (Some("z3".to_owned()), Some(self.encoding.name()));
        let script = encodings::script(puzzle, self.encoding, self.sat.redundant, false)?;
        let mut z3 = Z3::load(&script, &self.budget)?;
        while let Some(heights) = z3.solve()? {
            let grid: Vec<u8> = heights
                .iter()
                .map(|&height| u8::try_from(height).unwrap_or(u8::MAX))
                .collect();
            if visit(&grid, stats)?.is_break() {
                break;
            }
            z3.forbid(&heights);
        }
        Ok(())
    }
}

/// Branches that `auto` gives the native search: on a large grid, about the time that SAT would take.
fn patience(puzzle: &Puzzle) -> u64 {
    match (puzzle.size(), puzzle.rules().sums) {
        // The formula of large sums takes seconds to load, if it is within the limit at all.
        (14.., true) => u64::MAX,
        (..=9, _) | (_, true) => 1_000_000,
        (..=12, _) => 100_000,
        _ => 20_000,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn sat_takes_over_from_a_stuck_search_without_repeating_a_grid() {
        let sat = Options::default();
        let job = Job {
            engine: Engine::Auto,
            encoding: Encoding::default(),
            sat: &sat,
            budget: Budget::default(),
        };
        let mut handed_over_midway = 0;
        let puzzles = (1..=4)
            .cartesian_product(1..=4)
            .map(|(top, left)| format!(r#"{{"top":[0,{top},0,0],"left":[0,0,{left},0]}}"#));
        for (puzzle, patience) in puzzles.cartesian_product(0..6) {
            let (puzzle, mut all) = (puzzle.parse().unwrap(), Vec::new());
            let mut list = |grid: &[u8]| {
                all.push(grid.to_vec());
                Ok(ControlFlow::Continue(()))
            };
            plain::enumerate(&puzzle, &job.budget, &mut list).unwrap();
            let mut grids = Vec::new();
            let mut keep = |grid: &[u8], stats: &Stats| {
                grids.push((grid.to_vec(), stats.engine));
                Ok(ControlFlow::Continue(()))
            };
            job.race(&puzzle, patience, &mut Stats::default(), &mut keep)
                .unwrap();
            assert!(
                grids
                    .iter()
                    .map(|(grid, _)| grid)
                    .sorted()
                    .eq(all.iter().sorted())
            );
            handed_over_midway += usize::from(!grids.iter().map(|(_, engine)| engine).all_equal());
        }
        assert!(handed_over_midway > 0);
    }
}
