//! The questions that a [`Solver`](super::Solver) answers, each written once above the engines.

mod ambiguity;
mod conflict;
mod count;
mod optimum;
mod projection;
mod solve;

pub use conflict::Conflict;
pub use count::Count;
pub use solve::Uniqueness;
pub(super) use solve::uniqueness;
