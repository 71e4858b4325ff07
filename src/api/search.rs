//! The fields that every record of a search carries.

use super::wire;
use crate::Stats;
use serde::Serialize;

/// Who searched, and for how long.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchSummary {
    /// The engine that gave the answer.
    pub engine: &'static str,
    /// The SAT or SMT solver, if one ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solver: Option<String>,
    /// The encoding, if a solver ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<&'static str>,
    /// The time by the clock, rounded up to a microsecond.
    pub seconds: f64,
}

impl SearchSummary {
    pub(super) fn new(stats: &Stats, seconds: f64) -> Self {
        Self {
            engine: stats.engine,
            solver: stats.solver.clone(),
            encoding: stats.encoding,
            seconds: wire::to_microseconds(seconds),
        }
    }
}
