//! CaDiCaL's handle on the writer of a proof.

use super::steps::StepWriter;
use cadical_sys::ProofTracer;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A solver may be left running on another thread, so the writer can be taken away from it, and
/// its draft removed.
#[derive(Clone)]
pub(super) struct StepTracer(Arc<Mutex<Option<StepWriter>>>);

impl StepTracer {
    pub fn new(writer: StepWriter) -> Self {
        Self(Arc::new(Mutex::new(Some(writer))))
    }

    /// Ends the tracing, for all clones.
    pub fn take_writer(&self) -> Option<StepWriter> {
        self.writer().take()
    }

    fn writer(&self) -> MutexGuard<'_, Option<StepWriter>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ProofTracer for StepTracer {
    // Only a second search would restore a clause, so each call is for the formula's next one.
    fn add_original_clause(&mut self, id: i64, _: bool, _: &[i32], _: bool) {
        if let Some(writer) = self.writer().as_mut() {
            writer.add_original(id);
        }
    }

    // Only a RAT step would have a witness, and those are switched off.
    fn add_derived_clause(&mut self, id: i64, _: bool, _: i32, clause: &[i32], hints: &[i64]) {
        if let Some(writer) = self.writer().as_mut() {
            writer.add_derived(id, clause, hints);
        }
    }

    fn delete_clause(&mut self, id: i64, _: bool, clause: &[i32]) {
        if let Some(writer) = self.writer().as_mut() {
            writer.delete(id, clause);
        }
    }

    // Neither format has a line for any of these.
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
