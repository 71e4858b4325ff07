//! Solving as a person does: one step at a time, always by the easiest technique that applies.
//!
//! The levels are those of Simon Tatham's Towers. The techniques work on bit sets, since they are
//! also the generator's hot loop. Each takes the pencil marks and gives a reason if it changed
//! them; a reason becomes a sentence only when an explanation is asked for.

mod arrangements;
mod chains;
mod counts;
mod deducer;
mod direct;
mod explain;
mod explanation;
mod grade;
mod hall;
mod marks;
mod rating;
mod reason;
mod sentences;
mod sets;
mod singles;
mod technique;

pub(super) use deducer::Deducer;
pub use explanation::{Explanation, Mark, Step};
pub use grade::Grade;
pub use rating::Rating;
pub use technique::{Level, Technique};
