//! Random solutions with equal chances: exactly where that is cheap, and otherwise by a Markov
//! chain that favours no grid.
//!
//! A small grid is drawn by rejection, and one of a few solutions from their list. Both are exact.
//! A larger Latin square comes from the chain of Jacobson and Matthews. Anything else starts from
//! a grid found by search, of which one part after another is drawn again, exactly. Those steps
//! keep a uniform draw uniform and bring any other nearer to it, but may not reach every grid.

use super::jacobson_matthews;
use super::random_grid::{few_grids, random_grid, with_a_part_open};
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::PARK;
use crate::towers::engines::native;
use crate::towers::puzzle::{Grid, Puzzle};
use rand::seq::{IndexedRandom, SliceRandom};

/// Past these sizes, a draw by rejection would take a large part of the time for a puzzle.
const LARGEST_BY_REJECTION: usize = 6;
const LARGEST_BY_REJECTION_WITH_DIAGONALS: usize = 5;

/// These nearly always suffice, unless the clues are many.
const TRIALS: u64 = 4096;

/// Solutions, and the ways to fill in a part of a grid, are listed up to this number.
const MAX_LISTED: usize = 64;

/// The length of the chain of Jacobson and Matthews. A visit takes about as many moves as the size.
const VISITS_PER_CELL: usize = 2;

const REDRAWN_PARTS_PER_LINE: usize = 2;

/// A random solution of the puzzle, or `None` if it has none.
pub(super) fn even_grid(
    puzzle: &Puzzle,
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<Option<Grid>> {
    budget.check()?;
    let rules = puzzle.rules();
    let has_clues = puzzle.clues().next().is_some();
    if has_clues && let Some(grids) = few_grids(puzzle, MAX_LISTED, budget)? {
        return Ok(grids.choose(random).cloned());
    }
    let is_small = if rules.diagonals {
        puzzle.size() <= LARGEST_BY_REJECTION_WITH_DIAGONALS
    } else {
        puzzle.size() <= LARGEST_BY_REJECTION
    };
    if is_small && let Some(grid) = native::draw_by_rejection(puzzle, TRIALS, random, budget)? {
        return Ok(Some(grid));
    }
    let is_latin_square = !rules.diagonals && rules.boxes.is_none() && rules.parks <= 1;
    if is_latin_square && !has_clues && !is_small {
        return Ok(Some(latin_square(puzzle, random)));
    }

    let Some(mut grid) = random_grid(puzzle, random, budget)? else {
        return Ok(None);
    };
    redraw_parts(&mut grid, puzzle, random, budget)?;
    if !has_clues {
        shuffle_heights(&mut grid, puzzle.tallest(), random);
    }
    Ok(Some(grid))
}

/// A single park is one more symbol of a Latin square.
fn latin_square(puzzle: &Puzzle, random: &mut Random) -> Grid {
    let size = puzzle.size();
    let lowest = puzzle.rules().lowest();
    let symbols = jacobson_matthews::latin_square(size, VISITS_PER_CELL * size * size, random);
    symbols
        .into_iter()
        .map(|symbol| (symbol + lowest) as u8)
        .collect()
}

/// Gibbs sampling. A part that has too many fillings stays, whichever of them it holds.
fn redraw_parts(
    grid: &mut Grid,
    puzzle: &Puzzle,
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<()> {
    for _ in 0..REDRAWN_PARTS_PER_LINE * puzzle.size() {
        budget.check()?;
        let partial = with_a_part_open(puzzle, grid, random);
        if let Some(fillings) = few_grids(&partial, MAX_LISTED, budget)?
            && let Some(filling) = fillings.choose(random)
        {
            grid.clone_from(filling);
        }
    }
    Ok(())
}

/// Exchanges the towers' heights at random, which no rule can tell apart.
fn shuffle_heights(grid: &mut Grid, tallest: usize, random: &mut Random) {
    let mut new_heights: Vec<u8> = (0..=tallest as u8).collect();
    new_heights[PARK + 1..].shuffle(random);
    for height in grid {
        *height = new_heights[usize::from(*height)];
    }
}
