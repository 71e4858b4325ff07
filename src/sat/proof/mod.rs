//! Proofs: writing a formula with its refutation, and checking such a pair.
//!
//! A puzzle turns its *claim* into comments and into clauses that are unsatisfiable if the claim
//! is true. `write` stores both, and has CaDiCaL refute the clauses. [`StatedFormula`] reads
//! them back, so that the puzzle can make the clauses again from the comments. The checkers,
//! [`lrat`] and [`drat`], share nothing with any solver.

mod drat;
mod format;
mod lines;
mod lrat;
mod stated;
mod trail;
mod write;

pub use format::ProofFormat;
pub(crate) use stated::StatedFormula;
pub(crate) use write::{Statement, check_available, write};
