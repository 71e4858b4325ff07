//! Choices about SAT solving that both puzzles share, and formulas for other solvers.

mod at_most_one;
pub(crate) mod backend;
pub(crate) mod cardinality;
pub(crate) mod cnf;
pub(crate) mod dimacs;
pub(crate) mod exported;
mod options;
mod proof;
pub(crate) mod session;
pub(crate) mod smt;
pub(crate) mod verdict;

pub use at_most_one::AtMostOne;
pub use backend::{Backend, Command};
pub use cardinality::Cardinality;
pub use dimacs::Formula;
pub use options::Options;
pub use smt::z3_version;
