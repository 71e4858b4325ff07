//! The options about SAT that both puzzles share.

use crate::base::named::named_enum;
use crate::host::files;
use crate::sat::{self, AtMostOne, Backend, Cardinality, Projection, ProofFormat};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

named_enum! {
    /// The SAT solvers that run in process.
    BuiltInSolver, "solver" {
        /// varisat.
        Varisat = "varisat",
        /// CaDiCaL, which builds for WebAssembly and MSVC do not have.
        Cadical = "cadical",
    }
}

impl From<BuiltInSolver> for Backend {
    fn from(solver: BuiltInSolver) -> Self {
        match solver {
            BuiltInSolver::Varisat => Self::Varisat,
            BuiltInSolver::Cadical => Self::Cadical,
        }
    }
}

/// The parts of an encoding. Choosing one implies an engine that has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct EncodingParts {
    /// How "at most one" becomes clauses.
    pub amo: Option<AtMostOne>,
    /// How a sum becomes clauses.
    pub cardinality: Option<Cardinality>,
    /// Whether to leave out the clauses that only help the solver.
    pub no_redundant: bool,
}

impl EncodingParts {
    pub(super) fn options(&self) -> sat::Options {
        sat::Options {
            at_most_one: self.amo.unwrap_or_default(),
            cardinality: self.cardinality.unwrap_or_default(),
            redundant: !self.no_redundant,
            ..sat::Options::default()
        }
    }

    /// The options of a formula that is written out.
    pub(super) fn export_options(
        &self,
        projection: Option<Projection>,
        cubes: Option<usize>,
    ) -> Result<sat::Options> {
        if projection.is_some() && cubes.is_some() {
            return Err(exclusive("projection", "cubes"));
        }
        Ok(sat::Options {
            projection: projection.unwrap_or_default(),
            ..self.options()
        })
    }

    /// The name of an option that is set and that only CNF has.
    pub(super) fn chosen_for_cnf(&self) -> Option<&'static str> {
        if self.amo.is_some() {
            Some("amo")
        } else if self.cardinality.is_some() {
            Some("cardinality")
        } else {
            None
        }
    }

    /// The name of any option that is set.
    pub(super) fn chosen(&self) -> Option<&'static str> {
        if self.no_redundant {
            Some("no_redundant")
        } else {
            self.chosen_for_cnf()
        }
    }
}

/// Who solves a formula, and how the answer is vouched for. Each of these implies the SAT engine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Solving {
    /// The solver. The default is varisat for Towers and CaDiCaL for planning.
    pub solver: Option<BuiltInSolver>,
    /// An outside solver instead. It is run as a program, so take it only from those who may run
    /// one.
    pub solver_cmd: Option<sat::Command>,
    /// A folder into which to write `NAME.cnf` and its refutation, for each proved "no", "no more"
    /// or "no better".
    pub proof: Option<PathBuf>,
    /// The format of the refutations. The default is DRAT.
    pub proof_format: Option<ProofFormat>,
    /// Whether to ask the native engine too. It is a failed self-check if the answers differ.
    pub cross_check: bool,
}

impl Solving {
    pub(super) fn validate(&self) -> Result<()> {
        if self.solver.is_some() && self.solver_cmd.is_some() {
            return Err(exclusive("solver", "solver_cmd"));
        }
        if self.proof_format.is_some() && self.proof.is_none() {
            return Err(Error::input("option `proof_format` needs option `proof`"));
        }
        Ok(())
    }

    /// The options for the puzzle whose files are called `file_name`.
    pub(super) fn options(&self, parts: &EncodingParts, file_name: &str) -> sat::Options {
        let backend = match self.solver {
            Some(solver) => Some(solver.into()),
            None => self.solver_cmd.clone().map(Backend::Command),
        };
        sat::Options {
            backend,
            proof: self.proof.as_ref().map(|folder| folder.join(file_name)),
            proof_format: self.proof_format.unwrap_or_default(),
            ..parts.options()
        }
    }

    /// A job's result, in which a disagreement points at the outside solver if there is one.
    pub(super) fn attribute(&self, result: Result<()>) -> Result<()> {
        match &self.solver_cmd {
            Some(command) => result.map_err(|error| error.suspecting(command)),
            None => result,
        }
    }

    pub(super) fn make_proof_folder(&self) -> Result<()> {
        match &self.proof {
            Some(folder) => files::make_folder(folder),
            None => Ok(()),
        }
    }
}

/// The error for two options of which only one may be given.
pub(super) fn exclusive(one: &str, other: &str) -> Error {
    Error::input(format!("option `{one}` does not go with option `{other}`"))
}
