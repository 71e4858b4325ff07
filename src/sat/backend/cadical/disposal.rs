//! Freeing a large solver without waiting for it.
//!
//! CaDiCaL frees its clauses one by one, which takes seconds for the largest formulas and cannot be
//! stopped. So that is left to a thread of its own.

use cadical_sys::CaDiCal;
use std::thread;

/// A solver with fewer clauses is freed in a few hundredths of a second.
const MANY_CLAUSES: i64 = 500_000;

/// A solver to which none of our callbacks is connected.
struct Disconnected {
    _solver: CaDiCal,
}

// SAFETY: a CaDiCaL solver owns all of its memory and has no thread-local state, so any one thread
// may free it. Only its callbacks can share data with this thread, and they have been dropped.
unsafe impl Send for Disconnected {}

/// Drops the solver's terminator and proof tracer at once, and the rest perhaps later. It must have
/// no other callbacks.
pub(super) fn dispose(mut solver: CaDiCal) {
    solver.disconnect_terminator();
    solver.disconnect_proof_tracer1();
    if solver.irredundant() + solver.redundant() >= MANY_CLAUSES {
        let solver = Disconnected { _solver: solver };
        // If no thread can be started, the closure is dropped here, and the solver with it.
        let _ = thread::Builder::new().spawn(move || drop(solver));
    }
}
