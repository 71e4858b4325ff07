//! Random grids. Every solution can come up, though not with equal chances.

use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::engines::native;
use crate::towers::puzzle::{Grid, Puzzle};
use std::ops::ControlFlow;

/// A random solution of the puzzle, or `None` if it has none.
pub(super) fn random_grid(
    puzzle: &Puzzle,
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<Option<Grid>> {
    let mut search = native::Enumerator::new(budget);
    search.random = Some(random);
    let mut found = None;
    search.run(puzzle, &mut |grid| {
        found = Some(grid.to_vec());
        Ok(ControlFlow::Break(()))
    })?;
    Ok(found)
}
