//! Random grids by search. Every solution can come up, though not with equal chances.

use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::engines::native;
use crate::towers::puzzle::{Grid, Puzzle};
use rand::RngExt;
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

/// All the solutions of the puzzle, or `None` if there are more than `most`.
pub(super) fn few_grids(
    puzzle: &Puzzle,
    most: usize,
    budget: &Budget,
) -> Stoppable<Option<Vec<Grid>>> {
    let mut grids = Vec::new();
    native::Enumerator::new(budget).run(puzzle, &mut |grid| {
        grids.push(grid.to_vec());
        if grids.len() > most {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if grids.len() > most {
        return Ok(None);
    }
    Ok(Some(grids))
}

/// The puzzle with one of its solutions filled in, but for two or three rows, columns or heights.
///
/// Each solution of the result would have given the same result with the same chance.
pub(super) fn with_a_part_open(puzzle: &Puzzle, grid: &[u8], random: &mut Random) -> Puzzle {
    let size = puzzle.size();
    let axis: usize = random.random_range(0..3);
    let how_many: i32 = random.random_range(2..=3);
    let freed: Vec<usize> = (0..how_many)
        .map(|_| random.random_range(0..size))
        .collect();

    let mut kept = Vec::new();
    for (cell, &height) in grid.iter().enumerate() {
        let height = usize::from(height);
        let coordinates = [cell / size, cell % size, height % size];
        if !freed.contains(&coordinates[axis]) {
            kept.push((cell, height));
        }
    }
    puzzle.with_cells(kept)
}
