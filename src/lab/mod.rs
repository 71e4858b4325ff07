//! Benchmarks: suites of puzzles run against encodings, solvers and engines, and reports on the
//! runs.
//!
//! It works as [`api`](crate::api) does: [`run`] takes a [`LabRequest`] and streams [`LabRecord`]s.

mod agreement;
mod contestant;
mod lineup;
mod log;
mod plot;
mod record;
mod report;
mod request;
mod run;
mod schedule;
mod standing;
mod suite;
mod trial;

pub use contestant::Question;
pub use lineup::Lineup;
pub use record::LabRecord;
pub use report::ReportOptions;
pub use request::{LabRequest, run};
pub use run::RunOptions;
pub use standing::{Standing, ranking};
pub use suite::built_in_suites;
pub use trial::{Trial, TrialSetup, TrialStatus};
