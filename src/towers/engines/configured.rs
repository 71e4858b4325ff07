//! One interface to all the engines, on which the questions are written.

use super::engine::Engine;
use super::sat::SatEngine;
use super::visitor::StatsVisitor;
use super::{native, plain, smt};
use crate::base::outcome::Stoppable;
use crate::sat::{Backend, Options};
use crate::towers::encodings::Encoding;
use crate::towers::{Puzzle, Solution};
use crate::{Budget, Stats};
use std::ops::ControlFlow;

/// An engine with options that are known to suit it, and a budget whose clock is running.
pub struct ConfiguredEngine<'a> {
    pub kind: Engine,
    pub encoding: Encoding,
    pub sat: &'a Options,
    pub budget: Budget,
}

impl ConfiguredEngine<'_> {
    /// Checks and visits each solution, and counts them in the statistics. Gives `Break` if the
    /// visitor ended the search.
    pub fn solutions(
        &self,
        puzzle: &Puzzle,
        stats: &mut Stats,
        visit: &mut dyn FnMut(Solution, &Stats) -> ControlFlow<()>,
    ) -> Stoppable<ControlFlow<()>> {
        let mut found = 0;
        let mut flow = ControlFlow::Continue(());
        let ended = self.grids(puzzle, stats, &mut |grid, stats| {
            found += 1;
            flow = visit(Solution::checked(puzzle, grid)?, stats);
            Ok(flow)
        });
        // Those found before a stop count too.
        stats.solutions += found;
        ended?;
        Ok(flow)
    }

    /// The first solutions: `most` of them, or all if there are fewer.
    pub fn first_solutions(
        &self,
        puzzle: &Puzzle,
        most: usize,
        stats: &mut Stats,
    ) -> Stoppable<Vec<Solution>> {
        debug_assert!(most > 0);
        let mut found = Vec::new();
        let _flow = self.solutions(puzzle, stats, &mut |solution, _| {
            found.push(solution);
            if found.len() < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(found)
    }

    /// Visits each grid as the engine gives it, unchecked.
    pub fn grids(
        &self,
        puzzle: &Puzzle,
        stats: &mut Stats,
        visit: StatsVisitor<'_>,
    ) -> Stoppable<()> {
        self.budget.check()?;
        stats.engine = self.kind.name();
        match self.kind {
            Engine::Auto => self.native_then_sat(puzzle, auto_branch_limit(puzzle), stats, visit),
            Engine::Sat => self
                .sat_engine(Backend::Varisat)
                .enumerate(puzzle, stats, visit),
            Engine::Z3 => {
                smt::enumerate(puzzle, self.encoding, self.sat, &self.budget, stats, visit)
            }
            Engine::Native => {
                let ending = self.native(puzzle, native::NO_BRANCH_LIMIT, stats, visit)?;
                debug_assert!(ending == native::SearchEnd::Finished);
                Ok(())
            }
            Engine::Plain => plain::enumerate(puzzle, &self.budget, &mut |grid| visit(grid, stats)),
        }
    }

    fn sat_engine(&self, default_backend: Backend) -> SatEngine<'_> {
        SatEngine {
            encoding: self.encoding,
            options: self.sat,
            default_backend,
            budget: &self.budget,
        }
    }

    fn native(
        &self,
        puzzle: &Puzzle,
        branch_limit: u64,
        stats: &mut Stats,
        visit: StatsVisitor<'_>,
    ) -> Stoppable<native::SearchEnd> {
        let mut search = native::Enumerator::new(&self.budget);
        search.branch_limit = branch_limit;
        stats.engine = Engine::Native.name();
        let ending = search.run(puzzle, &mut |grid| visit(grid, stats));
        stats.expanded += search.branches;
        ending
    }

    /// Runs the native search, which is nearly always faster. If that reaches its limit, CaDiCaL
    /// finds the grids that are left.
    fn native_then_sat(
        &self,
        puzzle: &Puzzle,
        branch_limit: u64,
        stats: &mut Stats,
        visit: StatsVisitor<'_>,
    ) -> Stoppable<()> {
        // The search gives up only before it has this many grids, so no more need be remembered.
        let mut seen = Vec::new();
        let ending = self.native(puzzle, branch_limit, stats, &mut |grid, stats| {
            if seen.len() < native::SOLUTIONS_TO_LIFT_LIMIT {
                seen.push(grid.to_vec());
            }
            visit(grid, stats)
        })?;
        if ending == native::SearchEnd::Finished {
            return Ok(());
        }
        let sat = self.sat_engine(Backend::Cadical);
        sat.enumerate(puzzle, stats, &mut |grid, stats| {
            if seen.iter().any(|earlier| earlier == grid) {
                return Ok(ControlFlow::Continue(()));
            }
            visit(grid, stats)
        })
    }
}

/// Branches that `auto` gives the native search: on a large grid, about the time that SAT takes.
fn auto_branch_limit(puzzle: &Puzzle) -> u64 {
    let sums = puzzle.rules().sums;
    match puzzle.size() {
        // The formula of large sums takes seconds to load, if it is within the limit at all.
        14.. if sums => native::NO_BRANCH_LIMIT,
        _ if sums => 1_000_000,
        0..=9 => 1_000_000,
        10..=12 => 100_000,
        _ => 20_000,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stop;
    use crate::base::outcome::Halt;
    use crate::towers::puzzle::Grid;
    use itertools::{Itertools, iproduct};
    use std::sync::atomic::{AtomicUsize, Ordering};

    fn puzzle(top: usize, left: usize) -> Puzzle {
        let text = format!(r#"{{"top":[0,{top},0,0],"left":[0,0,{left},0]}}"#);
        text.parse().unwrap()
    }

    /// The grids in sorted order, from the plain engine.
    fn expected_grids(puzzle: &Puzzle) -> Vec<Grid> {
        let mut grids = Vec::new();
        let mut keep = |grid: &[u8]| {
            grids.push(grid.to_vec());
            Ok(ControlFlow::Continue(()))
        };
        plain::enumerate(puzzle, &Budget::default(), &mut keep).unwrap();
        grids.sort();
        grids
    }

    /// What `auto` visited, and how it ended.
    struct AutoListing {
        /// In sorted order.
        grids: Vec<Grid>,
        engines: Vec<&'static str>,
        ended: Stoppable<()>,
    }

    fn list(puzzle: &Puzzle, branch_limit: u64, budget: Budget) -> AutoListing {
        let auto = ConfiguredEngine {
            kind: Engine::Auto,
            encoding: Encoding::default(),
            sat: &Options::default(),
            budget,
        };
        let mut grids = Vec::new();
        let mut engines = Vec::new();
        let mut keep = |grid: &[u8], stats: &Stats| {
            grids.push(grid.to_vec());
            engines.push(stats.engine);
            Ok(ControlFlow::Continue(()))
        };
        let ended = auto.native_then_sat(puzzle, branch_limit, &mut Stats::default(), &mut keep);
        grids.sort();
        engines.dedup();
        AutoListing {
            grids,
            engines,
            ended,
        }
    }

    #[test]
    fn sat_takes_over_from_the_native_search_without_repeating_a_grid() {
        let mut handed_over_midway = false;
        for (top, left, branch_limit) in iproduct!(1..=4, 1..=4, 0..6) {
            let puzzle = puzzle(top, left);
            let listing = list(&puzzle, branch_limit, Budget::default());
            listing.ended.unwrap();
            assert_eq!(listing.grids, expected_grids(&puzzle));
            handed_over_midway |= listing.engines == ["native", "sat"];
        }
        assert!(handed_over_midway);
    }

    #[test]
    fn a_stop_after_sat_has_taken_over_is_reported() {
        let puzzle = puzzle(3, 3);
        let expected = expected_grids(&puzzle);
        let mut stopped_midway = false;
        for allowed_checks in 0.. {
            let checks = AtomicUsize::new(0);
            let is_due = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
            let listing = list(&puzzle, 0, Budget::default().stop_when(is_due));
            if listing.ended.is_ok() {
                assert_eq!(listing.grids, expected);
                break;
            }
            assert!(matches!(listing.ended, Err(Halt::Stopped(Stop::Interrupt))));
            assert!(listing.grids.iter().all_unique());
            stopped_midway |= listing.engines == ["sat"];
        }
        assert!(stopped_midway);
    }
}
