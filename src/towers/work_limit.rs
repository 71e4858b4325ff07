//! A limit on work that, unlike a timeout, is reached at the same point on any machine.
//!
//! A unit of work is one budget check, which a search on one thread makes at fixed points, or
//! whatever a caller charges as one.

use crate::base::outcome::{Halt, Stoppable};
use crate::{Budget, Stop};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) struct WorkLimit {
    /// The caller's budget, for work that is charged by hand.
    pub uncounted: Budget,
    /// The same, but each check counts, and it also stops once the limit is reached.
    pub limited: Budget,
    spent: Arc<AtomicU64>,
}

impl WorkLimit {
    pub fn new(units: u64, budget: &Budget) -> Self {
        let spent = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&spent);
        let is_reached = move || counter.fetch_add(1, Ordering::Relaxed) >= units;
        Self {
            uncounted: budget.clone(),
            limited: budget.clone().stop_when(is_reached),
            spent,
        }
    }

    /// Counts work that has been done, and checks the limit.
    pub fn charge(&self, units: usize) -> Result<(), Stop> {
        self.spent.fetch_add(units as u64, Ordering::Relaxed);
        self.limited.check()
    }

    /// The same ending, but with [`Stop::Attempts`] if it was the limit that stopped the work.
    pub fn as_attempts<T>(&self, ended: Stoppable<T>) -> Stoppable<T> {
        match ended {
            Err(Halt::Stopped(Stop::Interrupt)) if !self.uncounted.is_interrupted() => {
                Err(Stop::Attempts.into())
            }
            other => other,
        }
    }
}
