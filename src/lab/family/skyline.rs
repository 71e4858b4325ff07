//! Towers with the most towers seen from the left, and with one more.
//!
//! A tower of height `h` can be seen from the left only in the first `h` columns, and each column
//! has one such tower. So the left counts add up to at most `1 + 2 + ... + n`. A grid whose rows
//! are the rotations of `1..=n`, in any order, reaches that. The seed chooses the order, and the
//! puzzle gives that grid's top counts.

use super::definition::{Definition, Twins, towers_formula};
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::base::random;
use crate::towers::{Clue, Puzzle, Side, Solution};
use rand::seq::SliceRandom;

pub(super) const DEFINITION: Definition = Definition {
    summary: "Towers with the most towers seen from the left, and with one more",
    description: include_str!("skyline.md"),
    max_scale: 10,
    generate,
};

fn generate(scale: usize, seed: u64, budget: &Budget) -> Stoppable<Twins> {
    let size = 8 + scale;
    let grid = shuffled_rotations(size, seed);
    let mut puzzle = Puzzle::new(size)?;
    let side = Side::Top;
    let counts = Solution::checked(&puzzle, &grid)?.counts(side);
    for (index, count) in counts.into_iter().enumerate() {
        puzzle.add(Clue::Count { side, index, count })?;
    }

    let most_seen = size * (size + 1) / 2;
    let solvable = puzzle.constrained(&format!("sum(left) >= {most_seen}"))?;
    Solution::checked(&solvable, &grid)?;
    let unsolvable = puzzle.constrained(&format!("sum(left) >= {}", most_seen + 1))?;
    Ok(Twins {
        satisfiable: towers_formula(&solvable, budget)?,
        unsatisfiable: towers_formula(&unsolvable, budget)?,
    })
}

/// The heights, row by row, of a grid whose rows are the rotations of `1..=size`.
fn shuffled_rotations(size: usize, seed: u64) -> Vec<u8> {
    let mut shifts: Vec<usize> = (0..size).collect();
    shifts.shuffle(&mut random::stream(seed, 0));
    let mut grid = Vec::new();
    for shift in shifts {
        for column in 0..size {
            grid.push(((shift + column) % size + 1) as u8);
        }
    }
    grid
}
