//! What is to be made least or greatest, and the solution that does it.

use super::solution::Solution;

/// A number to optimise, in the language of [constraints](super::Puzzle::constrain).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The least value is best.
    Minimize(String),
    /// The greatest value is best.
    Maximize(String),
}

/// A solution with its value of an [`Objective`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Optimum {
    /// The solution.
    pub solution: Solution,
    /// Its value.
    pub objective: i64,
}
