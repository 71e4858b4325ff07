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

pub mod npuzzle;
pub mod sat;
pub mod search;
pub mod towers;

mod base;
mod host;
mod input;

pub use base::budget::Budget;
pub use base::error::{Error, ErrorKind, Place, Result};
pub use base::id::Id;
pub use base::limits;
pub use base::outcome::{Outcome, Stop};
pub use base::progress::Progress;
pub use base::shard::Shard;
pub use base::stats::Stats;
pub use base::threads::Threads;
#[doc(hidden)]
pub use host::machine::free_memory;
#[doc(hidden)]
pub use host::whole_file::WholeFile;
pub use input::{Entry, read_text};
