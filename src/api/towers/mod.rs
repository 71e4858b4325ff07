//! The questions about Towers, and their answers.

mod ambiguous;
mod answer;
mod answer_parts;
mod candidates;
mod convert;
mod count;
mod explain;
mod export;
mod generate;
mod input;
mod method;
mod minimize;
mod request;
mod sample;
mod searched;
mod solve;
mod speedup;
mod unique;

pub use ambiguous::AmbiguousOptions;
pub use answer::TowersAnswer;
pub use answer_parts::{Best, Rivals};
pub use candidates::CandidatesOptions;
pub use convert::{ConvertOptions, Target};
pub use count::CountOptions;
pub use explain::ExplainOptions;
pub use export::{EncodeOptions, Language};
pub use generate::GenerateOptions;
pub use input::{Input, SideCounts, Variants};
pub use method::{Listing, Method};
pub use minimize::MinimizeOptions;
pub use request::TowersRequest;
pub use sample::SampleOptions;
pub use searched::ConflictSearch;
pub use solve::SolveOptions;
pub use speedup::SpeedupOptions;
pub use unique::UniqueOptions;
