//! Numbering a puzzle's solutions by exact counts, so that a uniform number is a uniform solution.
//!
//! The puzzle is split into disjoint parts, whose solutions are numbered one part after another. A
//! part is split in its turn when a number first falls in it, and a small one is listed. The
//! numbering depends on nothing but the puzzle; the splits are kept only to save time.

use crate::base::outcome::Stoppable;
use crate::towers::Puzzle;
use crate::towers::engines::native::{self, Cube};
use crate::towers::puzzle::Grid;
use crate::{Budget, Error, Stats};
use std::ops::ControlFlow;

/// A part with up to this many solutions is listed.
const MAX_LISTED: u128 = 256;

/// A larger one is split into about this many.
const PARTS_PER_SPLIT: usize = 16;

/// A generous estimate of the memory that a part takes.
const BYTES_PER_PART: usize = 512;

/// The solutions of its parent that have some more cells.
pub struct Part {
    cells: Cube,
    solutions: u128,
    /// These share out its solutions. There are none until it is split.
    children: Vec<Part>,
}

impl Part {
    pub fn new(cells: Cube, solutions: u128) -> Self {
        Self {
            cells,
            solutions,
            children: Vec::new(),
        }
    }
}

pub struct Numbering {
    /// These share out the puzzle's solutions.
    parts: Vec<Part>,
    total: u128,
    /// How many parts there are below those.
    descendants: usize,
}

impl Numbering {
    /// Gives `None` if the parts have more solutions than can be numbered.
    pub fn new(parts: Vec<Part>) -> Option<Self> {
        Some(Self {
            total: total_of(&parts)?,
            parts,
            descendants: 0,
        })
    }

    pub fn total(&self) -> u128 {
        self.total
    }

    /// Solution number `rank` of the puzzle whose parts these are.
    pub fn nth(
        &mut self,
        mut rank: u128,
        puzzle: &Puzzle,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Stoppable<Grid> {
        debug_assert!(rank < self.total);
        if self.descendants > budget.bytes() / BYTES_PER_PART {
            self.forget_splits();
        }
        let mut narrowed = puzzle.clone();
        let mut parts = &mut self.parts;
        loop {
            // Here `parts` share out the solutions of `narrowed`, and `rank` is among those.
            let mut index = 0;
            while rank >= parts[index].solutions {
                rank -= parts[index].solutions;
                index += 1;
            }
            let part = &mut parts[index];
            narrowed = narrowed.with_cells(part.cells.iter().copied());
            if part.solutions <= MAX_LISTED {
                return nth_listed(rank, &narrowed, budget, stats);
            }
            if part.children.is_empty() {
                part.children = split(&narrowed, part.solutions, budget, stats)?;
                self.descendants += part.children.len();
            }
            parts = &mut part.children;
        }
    }

    fn forget_splits(&mut self) {
        for part in &mut self.parts {
            part.children = Vec::new();
        }
        self.descendants = 0;
    }
}

fn total_of(parts: &[Part]) -> Option<u128> {
    let mut total: u128 = 0;
    for part in parts {
        total = total.checked_add(part.solutions)?;
    }
    Some(total)
}

/// Splits a puzzle that is known to have this many solutions.
fn split(
    puzzle: &Puzzle,
    solutions: u128,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<Vec<Part>> {
    let cubes = native::cubes(puzzle, PARTS_PER_SPLIT, budget)?;
    let narrowed = |cube: &Cube| puzzle.with_cells(cube.iter().copied());
    let counts = native::count_each(&cubes, narrowed, budget, stats)?;
    let mut parts = Vec::new();
    for (cube, count) in cubes.into_iter().zip(counts) {
        parts.push(Part::new(cube, count));
    }
    if total_of(&parts) != Some(solutions) {
        return Err(Error::self_check("the counts of a puzzle's parts do not add up").into());
    }
    Ok(parts)
}

fn nth_listed(rank: u128, puzzle: &Puzzle, budget: &Budget, stats: &mut Stats) -> Stoppable<Grid> {
    let mut passed = 0;
    let mut found = None;
    let mut search = native::Enumerator::new(budget);
    search.run(puzzle, &mut |grid| {
        if passed < rank {
            passed += 1;
            return Ok(ControlFlow::Continue(()));
        }
        found = Some(grid.to_vec());
        Ok(ControlFlow::Break(()))
    })?;
    stats.expanded += search.branches;
    found.ok_or_else(|| Error::self_check("fewer solutions were listed than counted").into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::towers::Solution;
    use std::collections::HashSet;

    const SQUARES_OF_ORDER_4: u128 = 576;
    const SQUARES_OF_ORDER_5: u128 = 161_280;

    fn whole(solutions: u128) -> Numbering {
        Numbering::new(vec![Part::new(Cube::new(), solutions)]).unwrap()
    }

    #[test]
    fn the_576_grids_of_order_4_each_have_one_number() {
        let puzzle = Puzzle::new(4).unwrap();
        let mut numbering = whole(SQUARES_OF_ORDER_4);
        let mut solutions = HashSet::new();
        for rank in 0..SQUARES_OF_ORDER_4 {
            let grid = numbering.nth(rank, &puzzle, &Budget::default(), &mut Stats::default());
            assert!(solutions.insert(Solution::checked(&puzzle, &grid.unwrap()).unwrap()));
        }
    }

    #[test]
    fn a_lack_of_memory_does_not_change_the_numbering() {
        let puzzle = Puzzle::new(5).unwrap();
        let grids_within = |budget: Budget| {
            let mut numbering = whole(SQUARES_OF_ORDER_5);
            let mut grids = Vec::new();
            for rank in (0..SQUARES_OF_ORDER_5).step_by(40_001) {
                let grid = numbering.nth(rank, &puzzle, &budget, &mut Stats::default());
                grids.push(grid.unwrap());
            }
            grids
        };
        let no_memory = Budget::default().memory(0);
        assert_eq!(grids_within(no_memory), grids_within(Budget::default()));
    }
}
