//! Seeded families of hard formulas whose answers are known without a SAT solver.
//!
//! A family turns a scale and a seed into two formulas that are almost the same, one satisfiable
//! and one not. Nothing in them depends on the clock, the threads or a default.

mod cages;
mod definition;
mod manifest;
mod options;
mod planning;
mod record;
mod registry;
mod skyline;

pub use options::FamilyOptions;
pub use record::{FamilyAnswer, FamilyMember, FamilyRecord};
pub use registry::Family;
