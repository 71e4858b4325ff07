//! The memory that searches get where the budget does not say.

use crate::Budget;
use crate::base::clock::Instant;
use crate::base::locks::lock;
use crate::host::machine::free_memory;
use std::sync::Mutex;
use std::time::Duration;

const MOST_IN_ALL: u64 = 4 << 30;
const LIFE_OF_A_READING: Duration = Duration::from_millis(200);

/// The budget for one of `at_once` searches that keep much in memory and run together.
pub(crate) fn with_memory_share(budget: &Budget, at_once: usize) -> Budget {
    if budget.has_memory_cap() {
        return budget.clone();
    }
    let in_all = match recently_free_memory() {
        Some(free) => (free / 2).min(MOST_IN_ALL),
        None => budget.bytes() as u64,
    };
    let share = usize::try_from(in_all / at_once as u64).unwrap_or(usize::MAX);
    budget.clone().memory(share)
}

/// Asking the system takes ten times as long as a small puzzle does, so requests that follow each
/// other closely share one answer.
fn recently_free_memory() -> Option<u64> {
    static READING: Mutex<Option<(Instant, Option<u64>)>> = Mutex::new(None);

    if let Some((taken, free)) = *lock(&READING)
        && taken.elapsed() < LIFE_OF_A_READING
    {
        return free;
    }
    let free = free_memory();
    *lock(&READING) = Some((Instant::now(), free));
    free
}
