//! The solvers, behind three verbs: add, solve, read.

pub(super) mod cadical;
mod choice;
mod command;
mod ending;
pub(crate) mod fault;
mod outside;
mod shuffled;
mod solver;
mod varisat;

pub use choice::Backend;
pub use command::Command;
pub(crate) use solver::Branching;
pub(super) use solver::SatSolver;
