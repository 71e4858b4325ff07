//! What the laboratory gives.

use super::family::FamilyRecord;
use super::report::Standing;
use super::trial::Trial;
use serde::Serialize;

/// One record of the laboratory. It serializes to one flat object with `schema`, `id` and `status`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum LabRecord {
    /// One timed run.
    Trial(Trial),
    /// How one contestant did on one suite.
    Standing(Standing),
    /// A family of formulas, or one of its members.
    Family(FamilyRecord),
}
