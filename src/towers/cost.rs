//! An objective as a *cost*, which is the objective or its negation, so that less is better.

use super::objective::Objective;
use super::puzzle::Puzzle;
use super::quantity::Quantity;
use crate::Result;

pub(super) struct Cost {
    pub quantity: Quantity,
    /// 1 or -1: the cost is the quantity times this.
    pub sign: i64,
}

impl Cost {
    pub fn new(puzzle: &Puzzle, objective: &Objective) -> Result<Self> {
        let (text, sign) = match objective {
            Objective::Minimize(text) => (text, 1),
            Objective::Maximize(text) => (text, -1),
        };
        let quantity = Quantity::parse(puzzle, text)?;
        Ok(Self { quantity, sign })
    }

    /// No solution costs less.
    pub fn floor(&self) -> i64 {
        let range = self.quantity.range();
        (self.sign * range.start()).min(self.sign * range.end())
    }

    /// The constraint that the cost is less than `limit`.
    pub fn below(&self, limit: i64) -> String {
        let relation = if self.sign > 0 { "<" } else { ">" };
        format!("{} {relation} {}", self.quantity.text(), self.sign * limit)
    }
}
