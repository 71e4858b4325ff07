//! Writing what CaDiCaL learns and forgets as a DRAT proof in text.

use crate::sat::dimacs::lines::write_line;
use crate::{Result, WholeFile};
use cadical_sys::ProofTracer;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) struct DratWriter {
    file: WholeFile,
    /// A tracer cannot fail, so the first failed write is kept until `finish`.
    written: io::Result<()>,
    /// Whether the empty clause, which ends a proof, has been written.
    has_ended: bool,
}

impl DratWriter {
    fn new(file: WholeFile) -> Self {
        Self {
            file,
            written: Ok(()),
            has_ended: false,
        }
    }

    /// Ends the proof with the empty clause, and gives the file back.
    pub fn finish(mut self) -> Result<WholeFile> {
        self.write_step("", &[]);
        match self.written {
            Ok(()) => Ok(self.file),
            Err(cause) => Err(self.file.failure(cause)),
        }
    }

    fn write_step(&mut self, prefix: &str, clause: &[i32]) {
        if self.written.is_ok() && !self.has_ended {
            self.has_ended = clause.is_empty();
            self.written = write_line(&mut self.file, prefix, clause.iter().copied());
        }
    }
}

/// CaDiCaL's handle on a writer. A solver may be left running on another thread, so the writer can
/// be taken away from it, and its draft removed.
#[derive(Clone)]
pub(super) struct DratTracer(Arc<Mutex<Option<DratWriter>>>);

impl DratTracer {
    pub fn new(file: WholeFile) -> Self {
        Self(Arc::new(Mutex::new(Some(DratWriter::new(file)))))
    }

    /// Ends the tracing, for all clones.
    pub fn take_writer(&self) -> Option<DratWriter> {
        self.writer().take()
    }

    fn write_step(&self, prefix: &str, clause: &[i32]) {
        if let Some(writer) = self.writer().as_mut() {
            writer.write_step(prefix, clause);
        }
    }

    fn writer(&self) -> MutexGuard<'_, Option<DratWriter>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ProofTracer for DratTracer {
    fn add_derived_clause(&mut self, _: i64, _: bool, witness: i32, clause: &[i32], _: &[i64]) {
        if clause.contains(&witness) {
            // A checker takes the first literal as the pivot of a RAT step.
            let mut reordered = vec![witness];
            reordered.extend(clause.iter().filter(|&&literal| literal != witness));
            self.write_step("", &reordered);
        } else {
            self.write_step("", clause);
        }
    }

    fn delete_clause(&mut self, _: i64, _: bool, clause: &[i32]) {
        self.write_step("d ", clause);
    }

    // DRAT has no line for any of these.
    fn add_original_clause(&mut self, _: i64, _: bool, _: &[i32], _: bool) {}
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
