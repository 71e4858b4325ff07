//! Counting many puzzles, each on one of the budget's threads.

use super::count::count;
use crate::base::locks::lock;
use crate::base::outcome::Stoppable;
use crate::host::parallel;
use crate::towers::Puzzle;
use crate::{Budget, Stats, Threads};
use std::sync::Mutex;

/// The number of solutions of each item's puzzle. Only the branches go into the statistics.
pub fn count_each<T: Sync>(
    items: &[T],
    puzzle_of: impl Fn(&T) -> Puzzle + Sync,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<Vec<u128>> {
    let bytes_per_thread = budget.bytes() / budget.thread_count();
    let one_thread = budget
        .clone()
        .threads(Threads::new(1))
        .memory(bytes_per_thread);
    let mut counts = vec![0; items.len()];
    let shared = Mutex::new((&mut counts, stats));
    let count_item = |index: usize| -> Stoppable<()> {
        budget.check()?;
        let mut own = Stats::default();
        let ended = count(&puzzle_of(&items[index]), u128::MAX, &one_thread, &mut own);
        let (counts, stats) = &mut *lock(&shared);
        counts[index] = own.solutions;
        stats.expanded += own.expanded;
        ended
    };
    parallel::spread(budget, items.len(), || count_item)?;
    Ok(counts)
}
