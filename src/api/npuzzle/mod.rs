//! The questions about the N-puzzle, and their answers.

mod answer;
mod audit_fields;
mod check;
mod compare;
mod convert;
mod export;
mod generate;
mod heuristics;
mod input;
mod request;
mod searched;
mod solve;
mod successors;
pub(crate) mod tables;

pub use answer::{BoardSearch, NodeCounts, NpuzzleAnswer};
pub use check::CheckOptions;
pub use compare::CompareOptions;
pub use convert::{ConvertOptions, Target};
pub use export::{EncodeOptions, Language};
pub use generate::GenerateOptions;
pub use heuristics::{AuditOptions, HeuristicsOptions};
pub use input::{Family, Input};
pub use request::NpuzzleRequest;
pub use solve::SolveOptions;
pub use successors::SuccessorsOptions;
pub use tables::{BuildTablesOptions, Cache};
