//! What the laboratory gives.

use super::standing::Standing;
use super::trial::Trial;
use serde::Serialize;

/// One record of the laboratory. It serializes to one flat object with `schema`, `id` and `status`.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one"
)]
pub enum LabRecord {
    /// One timed run.
    Trial(Trial),
    /// How one contestant did on one suite.
    Standing(Standing),
}
