//! What the generator gives.

use crate::towers::deduction::Level;
use crate::towers::{Puzzle, Solution};

/// A puzzle with exactly one solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Solution,
    /// Its grade.
    pub level: Level,
    /// Its score, as grading gives it.
    pub score: u32,
}
