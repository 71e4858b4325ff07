//! Solvers for two classic puzzles: [`towers`] (Skyscrapers) and the sliding [`npuzzle`].
//!
//! Every search ends in one of three ways (see [`Outcome`]), stays within a [`Budget`], and passes its
//! answer through an independent checker. The library never prints or exits, and reads no setting from
//! the environment. Work that can be stopped but cannot be impossible, such as making a formula, gives
//! `Result<Result<T, Stop>>`: an error, a [`Stop`], or its value.
//!
//! The default feature `cli` builds the command; without it the crate has fewer dependencies.
//!
//! # What may change between releases
//! The order of solutions, which of several equally good answers is given, the numbering of a formula's
//! variables, statistics, prose, the puzzles that a seed gives, and what an `Auto` engine picks.
//! Items that these pages hide are there for the command alone.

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
#[doc(hidden)]
pub use machine::free_memory;
pub use outcome::{Outcome, Stop};
pub use shard::Shard;
pub use stats::Stats;
pub use threads::Threads;
#[doc(hidden)]
pub use whole_file::WholeFile;
