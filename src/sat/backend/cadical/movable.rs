//! A solver whose work on a large formula does not hold up the caller.
//!
//! CaDiCaL does not ask its terminator during some passes over the clauses, nor while it frees
//! them, and with millions of clauses each takes seconds. So a large formula is solved and freed on
//! another thread. When the budget is spent the caller leaves that thread behind, and it ends as
//! soon as CaDiCaL does ask.

use crate::base::outcome::Stoppable;
use crate::host::process::UsageSlip;
use crate::{Budget, Error};
use cadical_sys::{CaDiCal, Status};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// With fewer clauses, no pass takes more than a few tenths of a second.
pub(super) const MANY_CLAUSES: i64 = 500_000;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A solver to which only callbacks that are `Send` may be connected.
pub(super) struct Movable(pub CaDiCal);

// SAFETY: a CaDiCaL solver owns all of its memory and has no thread-local state, so it can be used
// from any one thread at a time. Its callbacks are `Send`.
unsafe impl Send for Movable {}

impl Movable {
    /// Solves, and gives the solver back unless the budget is spent first.
    pub fn solve(mut self, budget: &Budget) -> Stoppable<(Self, Status)> {
        if !self.is_large() || !budget.can_stop() {
            let status = self.0.solve();
            return Ok((self, status));
        }
        let (sender, receiver) = mpsc::channel();
        let slip = UsageSlip::new();
        let work = move || {
            let status = self.0.solve();
            slip.report_this_thread();
            // If the caller has left, the solver is freed here.
            let _ = sender.send((self, status));
        };
        thread::Builder::new().spawn(work).map_err(|cause| {
            Error::environment(format!("cannot start a thread for CaDiCaL: {cause}"))
        })?;
        loop {
            // A searching solver notices a stop within one more wait, and so keeps its figures.
            let before_waiting = budget.check();
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(solved) => return Ok(solved),
                Err(RecvTimeoutError::Timeout) => before_waiting?,
                Err(RecvTimeoutError::Disconnected) => return Err(Error::panicked().into()),
            }
        }
    }

    /// Frees the solver, perhaps after this call has returned.
    pub fn free(self) {
        if self.is_large() {
            // If no thread can be started, the closure is dropped here, and the solver with it.
            let _ = thread::Builder::new().spawn(move || drop(self));
        }
    }

    fn is_large(&self) -> bool {
        self.0.irredundant() + self.0.redundant() >= MANY_CLAUSES
    }
}
