//! Writing DIMACS and iCNF.

mod formula;
pub(super) mod lines;

pub use formula::Formula;
pub(crate) use formula::{Annotations, cube_count};
pub(crate) use lines::VERSION;
pub(super) use lines::write_bare;
