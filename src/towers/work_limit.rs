//! A limit on work that, unlike a timeout, is reached at the same point on any machine.
//!
//! Work is measured in budget checks, which every search on one thread makes at fixed points.

use crate::base::outcome::{Halt, Stoppable};
use crate::{Budget, Stop};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Two budgets that stop when the caller's does, and whose checks add up towards one limit.
pub(super) struct WorkLimit {
    /// It also stops once the limit is reached.
    pub limited: Budget,
    /// For work that counts, but is finished once it has begun.
    pub counted: Budget,
    callers: Budget,
}

impl WorkLimit {
    pub fn new(checks: u64, budget: &Budget) -> Self {
        let made = Arc::new(AtomicU64::new(0));
        let stopping_at = |limit: u64| {
            let made = Arc::clone(&made);
            let is_reached = move || made.fetch_add(1, Ordering::Relaxed) >= limit;
            budget.clone().stop_when(is_reached)
        };
        Self {
            limited: stopping_at(checks),
            counted: stopping_at(u64::MAX),
            callers: budget.clone(),
        }
    }

    /// No limit beyond the caller's budget.
    pub fn none(budget: &Budget) -> Self {
        Self {
            limited: budget.clone(),
            counted: budget.clone(),
            callers: budget.clone(),
        }
    }

    /// The same ending, but with [`Stop::Attempts`] if it was the limit that stopped the work.
    pub fn as_attempts<T>(&self, ended: Stoppable<T>) -> Stoppable<T> {
        match ended {
            Err(Halt::Stopped(Stop::Interrupt)) if !self.callers.is_interrupted() => {
                Err(Stop::Attempts.into())
            }
            other => other,
        }
    }
}
