//! What stands in CaDiCaL's place where it does not build. Every use of it is an error.

use crate::base::outcome::Stoppable;
use crate::sat::backend::solver::{Branching, SatSolver};
use crate::sat::clauses::Clauses;
use crate::sat::proof::ProofFormat;
use crate::{Budget, Error, Result, WholeFile};

pub(in crate::sat) fn check_available() -> Result<()> {
    Err(missing())
}

pub(in crate::sat) fn version() -> Option<String> {
    None
}

pub(in crate::sat) fn start(_: Branching, _: &Budget) -> Result<Box<dyn SatSolver>> {
    Err(missing())
}

pub(in crate::sat) fn refute(
    _: &Clauses,
    _: Branching,
    _: &Budget,
    _: ProofFormat,
    _: WholeFile,
) -> Stoppable<Option<WholeFile>> {
    Err(missing().into())
}

fn missing() -> Error {
    Error::environment("CaDiCaL is not available in a build for WebAssembly or with MSVC")
        .with_hint("choose varisat, or leave the solver unnamed")
}
