//! Benchmarks: suites of puzzles run against encodings, solvers and engines, and reports on the
//! runs.
//!
//! It works as [`api`](crate::api) does: [`run`] takes a [`LabRequest`] and streams [`LabRecord`]s.

mod built_in;
mod case;
mod contestant;
mod encoder;
mod family;
mod finding;
mod folder;
mod judge;
mod lineup;
mod log;
mod outside_formula;
mod planned;
mod question;
mod record;
mod reference;
mod report;
mod request;
mod run;
mod schedule;
mod settings;
mod suite;
mod trial;
mod words;

pub use built_in::built_in_suites;
pub use family::{Family, FamilyAnswer, FamilyMember, FamilyOptions, FamilyRecord};
pub use lineup::Lineup;
pub use question::Question;
pub use record::LabRecord;
pub use report::{PairedComparison, ReportOptions, Score, Standing, ranking};
pub use request::{LabRequest, run};
pub use run::RunOptions;
pub use settings::SolverSettings;
pub use trial::{Trial, TrialSetup, TrialStatus};
