//! DRAT proofs.
//!
//! A proof must stand alone, so it is not traced from the incremental run that found the answer. CaDiCaL
//! refutes the finished formula afresh, blocking clauses included and with no assumptions.

use super::backend::{Branching, Cadical, SatSolver};
use super::clauses::Clauses;
use super::dimacs;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, WholeFile};
use cadical_sys::ProofTracer;
use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Writes `stem.cnf` and `stem.drat`, both or neither.
pub(super) fn write(
    stem: &Path,
    claim: &str,
    clauses: &Clauses,
    branching: Branching,
    budget: &Budget,
) -> Stoppable<()> {
    let named = |extension: &str| {
        let mut name = stem.as_os_str().to_owned();
        name.push(extension);
        PathBuf::from(name)
    };
    let mut formula = WholeFile::create(named(".cnf"))?;
    writeln!(
        formula,
        "c ziggusat-proof {}\nc unsatisfiable because {claim}",
        dimacs::VERSION
    )
    .and_then(|()| dimacs::write_bare(clauses, &mut formula))
    .map_err(|cause| formula.failure(cause))?;

    let drat = Rc::new(RefCell::new(Drat {
        file: WholeFile::create(named(".drat"))?,
        status: Ok(()),
        ended: false,
    }));
    let mut solver = Cadical::traced(branching, budget, Rc::clone(&drat));
    for clause in clauses.iter() {
        solver.add(clause);
    }
    if solver.solve(&[])? {
        return Err(Error::self_check(format!(
            "CaDiCaL finds a model where the solver said that {claim}"
        ))
        .into());
    }
    drop(solver);
    let mut drat = Rc::into_inner(drat)
        .ok_or_else(|| Error::self_check("the proof is still being traced"))?
        .into_inner();
    drat.line("", []);
    drat.status.map_err(|cause| drat.file.failure(cause))?;
    drat.file.commit()?;
    Ok(formula.commit()?)
}

struct Drat {
    file: WholeFile,
    status: io::Result<()>,
    /// The empty clause ends a proof.
    ended: bool,
}

impl Drat {
    fn line(&mut self, prefix: &str, literals: impl IntoIterator<Item = i32>) {
        if self.status.is_ok() && !self.ended {
            let mut literals = literals.into_iter().peekable();
            self.ended = literals.peek().is_none();
            self.status = dimacs::write_line(&mut self.file, prefix, literals);
        }
    }
}

impl ProofTracer for Drat {
    fn add_derived_clause(&mut self, _: i64, _: bool, witness: i32, clause: &[i32], _: &[i64]) {
        // A checker takes the first literal as the pivot of a RAT step.
        let rest = clause.iter().copied().filter(|&literal| literal != witness);
        self.line(
            "",
            clause
                .contains(&witness)
                .then_some(witness)
                .into_iter()
                .chain(rest),
        );
    }

    fn delete_clause(&mut self, _: i64, _: bool, clause: &[i32]) {
        self.line("d ", clause.iter().copied());
    }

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
