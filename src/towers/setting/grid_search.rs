//! A local search for a grid that the clues allowed by a theme determine.
//!
//! Such grids can be rare: from 8x8 up, hardly any random one is determined even by all its counts.
//! So the search refills a part of the grid at a time, and keeps each change after which deduction
//! leaves hardly more candidates than before.

use super::random_grid::{random_grid, with_a_part_open};
use super::second_solution::{Thoroughness, is_proved_unique};
use super::theme::Theme;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::deduction::{Deducer, Level};
use crate::towers::work_limit::WorkLimit;
use crate::towers::{Puzzle, Solution};
use crate::{Budget, Error};
use rand::RngExt;

/// The search gives up after this many steps times the cube of the size.
const STEPS_PER_CUBED_SIZE: usize = 20;

/// A change may leave up to this many more candidates, which lets the search leave a local minimum.
const MAX_WORSENING: usize = 2;

/// A grid near `first` whose fullest puzzle is solved at the level, or `None` if none turns up in
/// time.
pub(super) fn determined_grid(
    theme: &Theme<'_>,
    first: Solution,
    level: Level,
    deducer: &mut Deducer,
    random: &mut Random,
    work: &WorkLimit,
) -> Stoppable<Option<Solution>> {
    let budget = &work.limited;
    let mut current = first.grid();
    let mut current_surplus = usize::MAX;
    let mut proposal = first;
    for _ in 0..STEPS_PER_CUBED_SIZE * theme.start.size().pow(3).max(1) {
        budget.check()?;
        if let Some(fullest) = theme.fullest_puzzle(&proposal) {
            deducer.run(&fullest, level, &work.uncounted, Deducer::is_solved)?;
            let surplus = deducer.surplus_candidates();
            let tolerance = random.random_range(0..=MAX_WORSENING);
            if surplus <= current_surplus.saturating_add(tolerance) {
                current = proposal.grid();
                current_surplus = surplus;
                if deducer.is_solved() {
                    return Ok(Some(proposal));
                }
                let may_guess = level == Level::Unreasonable;
                if may_guess
                    && is_proved_unique(&fullest, &current, None, Thoroughness::Quick, budget)?
                {
                    return Ok(Some(proposal));
                }
            }
        }
        proposal = neighbour(&theme.start, &current, random, budget)?;
    }
    Ok(None)
}

/// A solution of the puzzle with two or three of its rows, columns or heights filled in afresh.
fn neighbour(
    puzzle: &Puzzle,
    grid: &[u8],
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<Solution> {
    match random_grid(&with_a_part_open(puzzle, grid, random), random, budget)? {
        Some(refilled) => Ok(Solution::checked(puzzle, &refilled)?),
        None => Err(Error::self_check("a part of a grid could not be filled in again").into()),
    }
}
