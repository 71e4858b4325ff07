//! The questions about the N-puzzle, and their answers.

mod answer;
mod audit;
mod audit_fields;
mod board_search;
mod check;
mod compare;
mod convert;
mod cross_check;
mod depths;
mod export;
mod fields;
mod generate;
mod heuristics;
mod input;
mod request;
mod searched;
mod solve;
mod solve_options;
mod successors;
pub(crate) mod tables;

pub use answer::NpuzzleAnswer;
pub use audit::AuditOptions;
pub use board_search::{BoardSearch, NodeCounts};
pub use check::CheckOptions;
pub use compare::CompareOptions;
pub use convert::{ConvertOptions, Target};
pub use depths::DepthsOptions;
pub use export::{EncodeOptions, Language};
pub use generate::GenerateOptions;
pub use heuristics::HeuristicsOptions;
pub use input::{Family, Input};
pub use request::NpuzzleRequest;
pub use solve_options::SolveOptions;
pub use successors::SuccessorsOptions;
pub use tables::{BuildTablesOptions, Cache};
