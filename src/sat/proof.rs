//! DRAT proofs.
//!
//! A proof must stand alone, so it is not traced from the incremental run that found the answer.
//! CaDiCaL refutes the finished formula afresh, blocking clauses included and with no assumptions.

use super::backend::{Backend, Branching, cadical};
use super::clauses::Clauses;
use super::dimacs;
use crate::base::outcome::Stoppable;
use crate::host::watched::Watched;
use crate::{Budget, Error, ErrorKind, Result, WholeFile};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Refuses where no proof can be made, so that the search is not run in vain.
pub(super) fn check_available() -> Result<()> {
    cadical::check_available()
        .map_err(|cause| Error::environment(format!("cannot write a proof: {}", cause.message())))
}

/// Writes `stem.cnf` and `stem.drat`, neither of them until both are finished. `claimant` is the
/// solver that found the clauses unsatisfiable.
pub(super) fn write(
    stem: &Path,
    claim: &str,
    claimant: &Backend,
    clauses: &Clauses,
    branching: Branching,
    budget: &Budget,
) -> Stoppable<()> {
    let mut formula = WholeFile::create(with_suffix(stem, ".cnf"))?;
    let mut out = Watched::new(&mut formula, budget);
    let written = write_formula(claim, clauses, &mut out);
    out.stop()?;
    written.map_err(|cause| formula.failure(cause))?;

    let proof = WholeFile::create(with_suffix(stem, ".drat"))?;
    let Some(proof) = cadical::refute(clauses, branching, budget, proof)? else {
        return Err(false_claim(claim, claimant).into());
    };
    proof.commit()?;
    formula.commit()?;
    Ok(())
}

/// The error for clauses that have a model after all.
fn false_claim(claim: &str, claimant: &Backend) -> Error {
    let Backend::Command(command) = claimant else {
        return Error::self_check(format!(
            "CaDiCaL finds a model where the solver said that {claim}"
        ));
    };
    let message = format!("the solver `{command}` said that {claim}, but CaDiCaL finds a model");
    Error::new(ErrorKind::SelfCheck, message)
        .with_hint("that solver's \"unsatisfiable\" is wrong; try another solver")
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
