//! Towers as a formula. The grid is common to all encodings; they differ in how they say what is
//! seen.

mod cnf_terms;
mod definition;
mod formula;
mod grid;
mod registry;
mod smt;
mod smt_terms;
mod terms;
mod view;

// The encodings, each of which has a line in `registry`.
mod bitvector;
mod bounded;
mod diagram;
mod heights;
mod integer;
mod maximum;
mod pairwise;
mod table;

pub(super) use formula::{Counts, GridFormula};
pub(super) use grid::Cells;
pub use registry::Encoding;
pub(super) use smt::{script, script_observing};
