//! The heights and counts that a puzzle's solutions have, and how many solutions have each.
//!
//! A *place* is a cell or the position of a count, and a value in a place is a clue. So both
//! questions ask, for each clue that could be added, what solutions it would leave.

mod by_place;
mod histogram;
mod tallies;
mod values;
mod witnesses;

pub use tallies::Tallies;
pub use values::Candidates;
