//! What the last call did.

use std::time::Duration;

/// Figures about one call. They may differ between releases, and between runs on several threads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The engine that gave the answer.
    pub engine: &'static str,
    /// The SAT or SMT solver, if one ran.
    pub solver: Option<String>,
    /// The encoding, if a solver ran.
    pub encoding: Option<&'static str>,
    /// Variables of the last formula.
    pub variables: u64,
    /// Clauses of the last formula.
    pub clauses: u64,
    /// Time spent writing formulas and loading them into the solver.
    pub encode_time: Duration,
    /// Conflicts over all of the call's searches, if the SAT solver tells.
    pub conflicts: Option<u64>,
    /// The heuristic, if one guided the search.
    pub heuristic: Option<&'static str>,
    /// States whose successors were produced; for Towers, branches tried.
    pub expanded: u64,
    /// Successors produced.
    pub generated: u64,
    /// Solutions counted, as far as the search got.
    pub solutions: u128,
    /// The least that a solution can cost, as far as the search got.
    pub lower_bound: Option<f64>,
    /// Whether a proof was written.
    pub has_proof: bool,
}
