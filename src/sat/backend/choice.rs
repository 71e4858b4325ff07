//! The choice of a solver.

use super::command::Command;
use super::outside::OutsideSolver;
use super::solver::{Branching, SatSolver};
use super::{cadical, shuffled, varisat};
use crate::Budget;
use std::fmt;

/// A SAT solver.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, in process.
    Varisat,
    /// CaDiCaL, in process.
    Cadical,
    /// Any program that reads DIMACS.
    Command(Command),
}

impl Backend {
    /// The solver's version. An outside program is asked with `--version`, and may not say.
    pub fn version(&self) -> Option<String> {
        match self {
            Self::Varisat => Some(varisat::VERSION.to_owned()),
            Self::Cadical => Some(cadical_sys::CaDiCal::version()),
            Self::Command(command) => command.version(),
        }
    }

    /// Whether this solver can run on the platform that the crate is built for.
    pub(crate) fn is_available(&self) -> bool {
        match self {
            Self::Varisat => true,
            Self::Cadical => cfg!(not(any(target_family = "wasm", target_env = "msvc"))),
            Self::Command(_) => cfg!(not(target_family = "wasm")),
        }
    }

    pub(in crate::sat) fn start(
        &self,
        branching: Branching,
        budget: &Budget,
        shuffle: Option<u64>,
    ) -> Box<dyn SatSolver> {
        // The variables' order means nothing once they are shuffled.
        let branching = if shuffle.is_some() {
            Branching::Free
        } else {
            branching
        };
        let solver: Box<dyn SatSolver> = match self {
            Self::Varisat => Box::new(varisat::Varisat::new(budget)),
            Self::Cadical => Box::new(cadical::Cadical::new(branching, budget)),
            Self::Command(command) => Box::new(OutsideSolver::new(command, budget)),
        };
        match shuffle {
            Some(seed) => Box::new(shuffled::Shuffled::new(solver, seed)),
            None => solver,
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
