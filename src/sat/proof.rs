//! DRAT proofs.
//!
//! A proof must stand alone, so it is not traced from the incremental run that found the answer.
//! CaDiCaL refutes the finished formula afresh, blocking clauses included and with no assumptions.

use super::backend::{Branching, cadical};
use super::clauses::Clauses;
use super::dimacs;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Result, WholeFile};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Refuses where no proof can be made, so that the search is not run in vain.
pub(super) fn check_available() -> Result<()> {
    cadical::check_available()
        .map_err(|cause| Error::environment(format!("cannot write a proof: {}", cause.message())))
}

/// Writes `stem.cnf` and `stem.drat`, both or neither.
pub(super) fn write(
    stem: &Path,
    claim: &str,
    clauses: &Clauses,
    branching: Branching,
    budget: &Budget,
) -> Stoppable<()> {
    let mut formula = WholeFile::create(with_suffix(stem, ".cnf"))?;
    write_formula(claim, clauses, &mut formula).map_err(|cause| formula.failure(cause))?;

    let proof = WholeFile::create(with_suffix(stem, ".drat"))?;
    let Some(proof) = cadical::refute(clauses, branching, budget, proof)? else {
        let message = format!("CaDiCaL finds a model where the solver said that {claim}");
        return Err(Error::self_check(message).into());
    };
    proof.commit()?;
    formula.commit()?;
    Ok(())
}

fn write_formula(claim: &str, clauses: &Clauses, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "c ziggusat-proof {}", dimacs::VERSION)?;
    writeln!(out, "c unsatisfiable because {claim}")?;
    dimacs::write_bare(clauses, out)
}

/// Unlike `Path::with_extension`, this keeps a stem such as `week.12` whole.
fn with_suffix(stem: &Path, suffix: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(suffix);
    PathBuf::from(name)
}
