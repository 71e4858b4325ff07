//! What all the ways to project share: from an engine's grid to the visitor.

use crate::towers::{Puzzle, Quantity, Solution};
use crate::{Result, Stats};
use std::ops::ControlFlow;

type ValuesVisitor<'a> = &'a mut dyn FnMut(Solution, &[i64], &Stats) -> ControlFlow<()>;

/// A projection that is under way.
pub(super) struct ProjectedListing<'a> {
    pub puzzle: &'a Puzzle,
    pub quantities: &'a [Quantity],
    pub visitor: ValuesVisitor<'a>,
    /// Witnesses visited so far.
    pub visited: u128,
}

/// A solution, with the value of each quantity in it.
pub(super) struct Witness {
    solution: Solution,
    pub values: Vec<i64>,
}

impl ProjectedListing<'_> {
    /// Checks a grid against the puzzle as it was given, and evaluates the quantities.
    pub fn witness(&self, grid: &[u8]) -> Result<Witness> {
        let solution = Solution::checked(self.puzzle, grid)?;
        let mut values = Vec::with_capacity(self.quantities.len());
        for quantity in self.quantities {
            values.push(quantity.value(solution.as_puzzle())?);
        }
        Ok(Witness { solution, values })
    }

    /// Hands over a witness whose values are new.
    pub fn visit(&mut self, witness: Witness, stats: &Stats) -> ControlFlow<()> {
        self.visited += 1;
        (self.visitor)(witness.solution, &witness.values, stats)
    }
}
