//! Solvers for two classic puzzles: [`towers`] (Skyscrapers) and the sliding [`npuzzle`].
//!
//! Every search ends in one of three ways (see [`Outcome`]), stays within a [`Budget`], and passes its
//! answer through an independent checker. The library never prints or exits, and reads no setting from
//! the environment.
//!
//! # What may change between releases
//! The order of solutions, which of several equally good answers is given, the numbering of a formula's
//! variables, statistics, prose, the puzzles that a seed gives, and what an `Auto` engine picks.

pub mod limits;
pub mod npuzzle;
pub mod sat;
pub mod search;
pub mod towers;

mod bits;
mod budget;
mod drawing;
mod error;
mod input;
mod machine;
mod named;
mod outcome;
mod random;
mod shard;
mod stats;
mod threads;
mod whole_file;

pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Place, Result};
pub use input::{Entry, Id};
pub use machine::free_memory;
pub use outcome::{Outcome, Stop};
pub use shard::Shard;
pub use stats::Stats;
pub use threads::Threads;
pub use whole_file::WholeFile;
