//! One interface to all the engines, on which the questions are written.

use super::auto::{self, HeadStart};
use super::engine::Engine;
use super::sat::SatEngine;
use super::visitor::StatsVisitor;
use super::{native, plain, smt};
use crate::base::outcome::Stoppable;
use crate::sat::Options;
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
            Engine::Auto => {
                let sat = self.sat_engine();
                auto::enumerate(puzzle, &sat, HeadStart::for_puzzle(puzzle), stats, visit)
            }
            Engine::Sat => self.sat_engine().enumerate(puzzle, stats, visit),
            Engine::Z3 => {
                smt::enumerate(puzzle, self.encoding, self.sat, &self.budget, stats, visit)
            }
            Engine::Native => {
                let mut search = native::Enumerator::new(&self.budget);
                let ended = search.run(puzzle, &mut |grid| visit(grid, stats));
                stats.expanded += search.branches;
                ended?;
                Ok(())
            }
            Engine::Plain => plain::enumerate(puzzle, &self.budget, &mut |grid| visit(grid, stats)),
        }
    }

    fn sat_engine(&self) -> SatEngine<'_> {
        SatEngine {
            encoding: self.encoding,
            options: self.sat,
            budget: &self.budget,
        }
    }
}
