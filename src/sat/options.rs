//! The parts of an encoding, and who solves it.

use super::backend::{Backend, Branching};
use super::proof::ProofFormat;
use crate::base::named::named_enum;
use std::path::PathBuf;

named_enum! {
    /// The encodings of "at most one".
    #[derive(Default)]
    AtMostOne, "at-most-one encoding" {
        /// A clause for each pair.
        #[default]
        Pairwise = "pairwise",
        /// A chain of "one of those so far".
        Sequential = "sequential",
        /// Groups of three, each with a commander, and at most one commander.
        Commander = "commander",
        /// A square of literals, with at most one row and one column in use.
        Product = "product",
    }
}

named_enum! {
    /// The encodings of a sum.
    #[derive(Default)]
    Cardinality, "cardinality encoding" {
        /// A running total, one term at a time.
        #[default]
        Sequential = "sequential",
        /// A balanced tree of partial sums.
        Totalizer = "totalizer",
    }
}

named_enum! {
    /// The ways to tell a model counter which variables to count over. Current counters refuse a
    /// file that has both.
    #[derive(Default)]
    Projection, "projection" {
        /// `c t pmc` and `c p show`, as the model counting competition has it.
        #[default]
        Show = "show",
        /// `c ind`, for older releases of ApproxMC and Ganak.
        Ind = "ind",
    }
}

/// How formulas are built and solved. Start from `Options::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The solver. `None` is varisat for the Towers `sat` engine, and CaDiCaL everywhere else.
    /// In a build for WebAssembly or with MSVC, which has no CaDiCaL, it is always varisat.
    pub backend: Option<Backend>,
    /// How "at most one of these" becomes clauses.
    pub at_most_one: AtMostOne,
    /// How a sum becomes clauses.
    pub cardinality: Cardinality,
    /// Whether to add clauses that follow from the others but speed up the solver.
    pub redundant: bool,
    /// A seed from which to renumber variables and reorder clauses before solving.
    pub shuffle: Option<u64>,
    /// For a proved "no", "no more" or "no better", a formula is written to this path plus `.cnf`,
    /// and its refutation to it plus `.drat` or `.lrat`. CaDiCaL makes the proof, so asking for one
    /// is an error in a build without it.
    pub proof: Option<PathBuf>,
    /// The format of the refutation.
    pub proof_format: ProofFormat,
    /// How an exported formula names the variables that tell two answers apart.
    pub projection: Projection,
    /// What the solver branches on, in the place of the encoding's advice.
    pub(crate) branching: Option<Branching>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            backend: None,
            at_most_one: AtMostOne::default(),
            cardinality: Cardinality::default(),
            redundant: true,
            shuffle: None,
            proof: None,
            proof_format: ProofFormat::default(),
            projection: Projection::default(),
            branching: None,
        }
    }
}
