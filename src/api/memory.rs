//! The memory that searches get where the budget does not say.

use crate::Budget;
use crate::host::machine::free_memory;

const MOST_IN_ALL: u64 = 4 << 30;

/// The budget for one of `at_once` searches that keep much in memory and run together.
pub(crate) fn with_memory_share(budget: &Budget, at_once: usize) -> Budget {
    if budget.has_memory_cap() {
        return budget.clone();
    }
    let in_all = match free_memory() {
        Some(free) => (free / 2).min(MOST_IN_ALL),
        None => budget.bytes() as u64,
    };
    let share = usize::try_from(in_all / at_once as u64).unwrap_or(usize::MAX);
    budget.clone().memory(share)
}
