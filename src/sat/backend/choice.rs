//! The choice of a solver. varisat runs on every platform, and the others do not.

use super::cadical;
use super::command::Command;
use super::outside::OutsideSolver;
use super::shuffled::Shuffled;
use super::solver::{Branching, SatSolver};
use super::varisat::{self, Varisat};
use crate::host::process;
use crate::{Budget, Result};
use std::fmt;

/// A SAT solver.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, in process.
    Varisat,
    /// CaDiCaL, in process. Using it is an error in a build for WebAssembly or with MSVC.
    Cadical,
    /// Any program that reads DIMACS. Using it is an error in a build for WebAssembly.
    Command(Command),
}

impl Backend {
    /// The solver's version, if it is available. An outside solver is asked with `--version`, also
    /// behind a wrapper such as `timeout 5`, and may not say.
    pub fn version(&self) -> Option<String> {
        if !self.is_available() {
            return None;
        }
        match self {
            Self::Varisat => Some(varisat::VERSION.to_owned()),
            Self::Cadical => cadical::version(),
            Self::Command(command) => command.version(),
        }
    }

    /// Whether this kind of solver can run on the platform that the crate is built for.
    pub(crate) fn is_available(&self) -> bool {
        match self {
            Self::Varisat => true,
            Self::Cadical => cadical::check_available().is_ok(),
            Self::Command(_) => process::check_available().is_ok(),
        }
    }

    /// A solver with no clauses yet. With a seed in `shuffle`, it shuffles those that it gets.
    pub(in crate::sat) fn start(
        &self,
        branching: Branching,
        budget: &Budget,
        shuffle: Option<u64>,
    ) -> Result<Box<dyn SatSolver>> {
        if let Some(seed) = shuffle {
            let solver = self.start(branching, budget, None)?;
            return Ok(Box::new(Shuffled::new(solver, seed, branching, budget)));
        }
        match self {
            Self::Varisat => Ok(Box::new(Varisat::new(budget))),
            Self::Cadical => cadical::start(branching, budget),
            Self::Command(command) => {
                process::check_available()?;
                Ok(Box::new(OutsideSolver::new(command, budget)))
            }
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Varisat => f.write_str("varisat"),
            Self::Cadical => f.write_str("cadical"),
            Self::Command(command) => command.fmt(f),
        }
    }
}
