//! Formulas for other solvers, and their answers back.

mod cell_map;
mod decoder;
mod formula;
mod minizinc;
mod query;

pub use decoder::Decoder;
pub use query::Query;
