//! Solvers for two classic puzzles: [`towers`] (Skyscrapers) and the sliding [`npuzzle`].
//!
//! There are two ways in. Each puzzle's `Solver` answers one typed question at a time. [`api`]
//! takes any question that the command can ask as a request, and streams the command's records.
//!
//! Every search ends in one of three ways (see [`Outcome`]), stays within a [`Budget`], and passes
//! its answer through an independent checker. The library never prints or exits, and reads no
//! setting from the environment. Work that can be stopped but cannot be impossible, such as making
//! a formula, gives `Result<Result<T, Stop>>`: an error, a [`Stop`], or its value.
//!
//! # Features
//! - `cli`, the default, builds the command and turns on `lab`.
//! - `lab` adds the module of that name: benchmarks and their reports.
//! - `z3` links Z3, instead of running a `z3` program.
//!
//! # What may change between releases
//! The order of solutions, which of several equally good answers is given, the numbering of a
//! formula's variables, statistics, prose, the puzzles that a seed gives, and what an `Auto` engine
//! picks.

pub mod api;
#[cfg(feature = "lab")]
pub mod lab;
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
pub use host::files::OutputFile;
pub use host::machine::free_memory;
pub use host::whole_file::WholeFile;
pub use input::{Entry, read_text};
