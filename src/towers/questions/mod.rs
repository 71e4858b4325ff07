//! The questions that a [`Solver`](super::Solver) answers, each written once above the engines.

mod ambiguity;
mod candidates;
mod conflict;
mod count;
mod optimum;
mod projection;
mod sample;
mod solve;
mod suggestion;

pub use candidates::{Candidates, Tallies};
pub use conflict::Conflict;
pub use count::Count;
pub use solve::Uniqueness;
pub(super) use solve::uniqueness;
pub(crate) use suggestion::Suggestion;
