//! Counting a puzzle's solutions, on as many threads as the budget has.
//!
//! The puzzle is split into weighted cubes, whose weighted counts add up to its own. Each thread
//! has a counter, and takes one cube after another.

use super::count_cache::CacheLimits;
use super::counter::{CountTotals, Counter};
use super::overflow::too_many;
use super::width::{Width, by_width};
use super::{split, symmetry};
use crate::base::locks::lock;
use crate::base::outcome::Stoppable;
use crate::host::parallel;
use crate::towers::Puzzle;
use crate::{Budget, Stats};
use std::sync::Mutex;

/// Cubes differ much in size, so each thread gets many, and the last one is a small share.
const CUBES_PER_THREAD: usize = 64;

/// Adds the number of solutions to the statistics: all of them, or at least `enough`. If it is
/// stopped, it adds those that it has counted.
pub fn count(puzzle: &Puzzle, enough: u128, budget: &Budget, stats: &mut Stats) -> Stoppable<()> {
    let limits = CacheLimits::new(budget.bytes() / budget.thread_count());
    let mut totals = CountTotals::default();
    let ended = by_width!(
        puzzle,
        count_cubes(puzzle, enough, budget, limits, &mut totals)
    );
    stats.expanded += totals.branches;
    stats.solutions = stats
        .solutions
        .checked_add(totals.solutions)
        .ok_or_else(too_many)?;
    ended
}

/// Splits the puzzle and adds the cubes' counts to `totals`. The limits hold for each thread.
pub(super) fn count_cubes<L: Width<W>, const W: usize>(
    puzzle: &Puzzle,
    enough: u128,
    budget: &Budget,
    limits: CacheLimits,
    totals: &mut CountTotals,
) -> Stoppable<()> {
    let wanted_cubes = match budget.thread_count() {
        1 => 1,
        threads => CUBES_PER_THREAD * threads,
    };
    let representatives = symmetry::representatives(puzzle);
    let cubes = &split::refine::<L, W>(puzzle, representatives, wanted_cubes, budget)?;

    let shared_totals = Mutex::new(totals);
    let totals = || lock(&shared_totals);
    parallel::spread(budget, cubes.len(), || {
        let mut counter = Counter::<L, W>::new(puzzle, budget, limits);
        move |index: usize| {
            let weighted = &cubes[index];
            let still_wanted = enough.saturating_sub(totals().solutions);
            let ended = counter.count_cube(&weighted.cube, still_wanted);
            totals().add(counter.totals(), weighted.weight)?;
            ended
        }
    })
}
