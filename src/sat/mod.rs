//! Choices about SAT solving that both puzzles share, and formulas for other solvers.

mod at_most_one;
pub(crate) mod backend;
mod bounded_sum;
pub(crate) mod cardinality;
mod clauses;
pub(crate) mod cnf;
pub(crate) mod dimacs;
pub(crate) mod exported;
pub(crate) mod integer;
mod lit;
mod options;
pub(crate) mod proof;
pub(crate) mod session;
pub(crate) mod smt;
pub(crate) mod verdict;

pub use backend::{Backend, Command};
pub use dimacs::Formula;
pub use options::{AtMostOne, Cardinality, Options, Projection};
pub use proof::ProofFormat;
pub use smt::z3_version;
