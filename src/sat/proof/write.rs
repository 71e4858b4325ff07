//! Writing a proof.
//!
//! A proof must stand alone, so it is not traced from the incremental run that found the answer.
//! CaDiCaL refutes the claim's formula afresh, blocking clauses included and with no assumptions.

use super::format::{STAMP, VERSION};
use crate::base::outcome::Stoppable;
use crate::host::watched::Watched;
use crate::sat::backend::{Backend, Branching, cadical};
use crate::sat::clauses::Clauses;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::{Options, dimacs};
use crate::{Budget, Error, ErrorKind, Result, Stats, WholeFile};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What a proof's formula says about itself.
pub(crate) struct Statement {
    /// The kind of puzzle.
    pub kind: &'static str,
    /// Lines of the form `KEY VALUE`, from which the formula can be made again.
    pub comments: Vec<String>,
    /// The claim in words.
    pub sentence: String,
}

/// Refuses a proof where none can be made, so that the search is not run in vain.
pub(crate) fn check_available(options: &Options) -> Result<()> {
    if options.proof.is_none() {
        return Ok(());
    }
    cadical::check_available()
        .map_err(|cause| Error::environment(format!("cannot write a proof: {}", cause.message())))
}

/// If the options ask for a proof, writes the clauses of `encode` and their refutation, neither
/// of them until both are finished.
pub(crate) fn write(
    statement: &Statement,
    options: &Options,
    branching: Branching,
    budget: &Budget,
    stats: &mut Stats,
    encode: impl FnOnce(&mut Cnf<'_>) -> Stoppable<()>,
) -> Stoppable<()> {
    let Some(stem) = &options.proof else {
        return Ok(());
    };
    let mut clauses = Clauses::default();
    let mut sink = |clause: &[Lit]| clauses.push(clause);
    let mut cnf = Cnf::new(options, budget, &mut sink);
    encode(&mut cnf)?;
    cnf.checkpoint()?;

    let mut formula = WholeFile::create(with_suffix(stem, ".cnf"))?;
    let mut out = Watched::new(&mut formula, budget);
    let written = write_formula(statement, options, &clauses, &mut out);
    out.stop()?;
    written.map_err(|cause| formula.failure(cause))?;

    let format = options.proof_format;
    let proof = WholeFile::create(with_suffix(stem, &format!(".{format}")))?;
    let Some(proof) = cadical::refute(&clauses, branching, budget, format, proof)? else {
        return Err(false_claim(&statement.sentence, options).into());
    };
    proof.commit()?;
    formula.commit()?;
    stats.has_proof = true;
    Ok(())
}

/// The error for clauses that have a model after all.
fn false_claim(claim: &str, options: &Options) -> Error {
    let Some(Backend::Command(command)) = &options.backend else {
        return Error::self_check(format!(
            "CaDiCaL finds a model where the solver said that {claim}"
        ));
    };
    let message = format!("the solver `{command}` said that {claim}, but CaDiCaL finds a model");
    Error::new(ErrorKind::SelfCheck, message)
        .with_hint("that solver's \"unsatisfiable\" is wrong; try another solver")
}

fn write_formula(
    statement: &Statement,
    options: &Options,
    clauses: &Clauses,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "c {STAMP} {VERSION} {}", statement.kind)?;
    writeln!(out, "c unsatisfiable because {}", statement.sentence)?;
    writeln!(
        out,
        "c parts amo={} cardinality={} redundant={}",
        options.at_most_one, options.cardinality, options.redundant
    )?;
    for comment in &statement.comments {
        debug_assert!(!comment.contains(['\n', '\r']));
        writeln!(out, "c {comment}")?;
    }
    dimacs::write_bare(clauses, out)
}

/// Unlike `Path::with_extension`, this keeps a stem such as `week.12` whole.
fn with_suffix(stem: &Path, suffix: &str) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(suffix);
    PathBuf::from(name)
}
