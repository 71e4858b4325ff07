//! Solving as a person does: one step at a time, always by the easiest technique that applies.
//!
//! The levels are those of Simon Tatham's Towers. The techniques work on bit sets, since they are
//! also the generator's hot loop. Each takes the pencil marks and gives a reason if it changed
//! them. All else is worked out from the reason, and only when words are asked for:
//!
//! 1. `explain` records the `deducer`'s steps in a `history`. `next_tower`, for a hint, records
//!    all that a `survey` of the marks finds, round by round. Where either is stuck, `trial`
//!    goes on.
//! 2. `premises` says which facts a deduction rests on, and `slice` follows them back from the
//!    towers that are wanted, to keep only the deductions that those need.
//! 3. `narration` plays the rest on the marks that a reader would have, and `sentences` words each
//!    step from those marks alone.

mod arrangements;
mod candidate_grid;
mod cause;
mod chains;
mod counts;
mod deducer;
mod direct;
mod edge_bound;
mod explain;
mod explanation;
mod fact;
mod grade;
mod hall;
mod hint;
mod history;
mod known_line;
mod listing;
mod marks;
mod mistake;
mod narration;
mod next_tower;
mod position;
mod premises;
mod rating;
mod reason;
mod sentences;
mod serialize;
mod sets;
mod singles;
mod slice;
mod survey;
mod technique;
mod trial;

pub use candidate_grid::CandidateGrid;
pub(super) use deducer::Deducer;
pub use explanation::{Explanation, Mark, PathOptions, Step};
pub use grade::Grade;
pub use hint::Hint;
pub use mistake::{Mistake, MistakeKind};
pub use rating::Rating;
pub use technique::{Level, Technique};
