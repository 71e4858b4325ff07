//! A local search for a grid that its counts alone determine.
//!
//! From 8x8 up, hardly any random grid is such a one. So the search refills a part of the grid at a
//! time, and keeps each change after which deduction leaves hardly more candidates than before.

use super::random_grid::random_grid;
use super::second_solution::{Thoroughness, is_proved_unique};
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::deduction::{Deducer, Level};
use crate::towers::puzzle::Grid;
use crate::towers::{Puzzle, Solution};
use crate::{Budget, Error};
use rand::RngExt;

/// The search gives up after this many steps times the cube of the size.
const STEPS_PER_CUBED_SIZE: usize = 20;

/// A change may leave up to this many more candidates, which lets the search leave a local minimum.
const MAX_WORSENING: usize = 2;

/// A grid near `start` whose counts solve it at the level, or `None` if none turns up in time.
pub(super) fn grid_fixed_by_counts(
    empty: &Puzzle,
    start: Grid,
    level: Level,
    deducer: &mut Deducer,
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<Option<Grid>> {
    let mut current = start.clone();
    let mut current_surplus = usize::MAX;
    let mut proposal = start;
    for _ in 0..STEPS_PER_CUBED_SIZE * empty.size().pow(3).max(1) {
        let edges = Solution::checked(empty, &proposal)?.edges();
        deducer.run(&edges, level, budget, Deducer::is_solved)?;
        let surplus = deducer.surplus_candidates();
        let tolerance = random.random_range(0..=MAX_WORSENING);
        if surplus <= current_surplus.saturating_add(tolerance) {
            current = proposal;
            current_surplus = surplus;
            if deducer.is_solved() {
                return Ok(Some(current));
            }
            let may_guess = level == Level::Unreasonable;
            if may_guess && is_proved_unique(&edges, &current, None, Thoroughness::Quick, budget)? {
                return Ok(Some(current));
            }
        }
        proposal = neighbour(empty, &current, random, budget)?;
    }
    Ok(None)
}

/// The grid with two or three of its rows, columns or heights filled in afresh.
fn neighbour(empty: &Puzzle, grid: &[u8], random: &mut Random, budget: &Budget) -> Stoppable<Grid> {
    let size = empty.size();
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
    match random_grid(&empty.with_cells(kept), random, budget)? {
        Some(refilled) => Ok(refilled),
        None => Err(Error::self_check("a part of a grid could not be filled in again").into()),
    }
}
