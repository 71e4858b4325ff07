//! How many of some solutions have each value in each place.

use super::by_place::ByPlace;
use super::values::Candidates;
use crate::Stats;
use crate::base::outcome::Stoppable;
use crate::towers::engines::ConfiguredEngine;
use crate::towers::{Clue, Puzzle, Rules, Side, Solution};
use itertools::Itertools;
use std::ops::ControlFlow;

pub struct Histogram {
    /// How many solutions it describes.
    pub solutions: u128,
    /// Each list is indexed by value.
    frequencies: ByPlace<u128>,
}

/// What a listing has seen.
pub struct Listing {
    pub histogram: Histogram,
    /// Whether those are all the solutions.
    pub is_complete: bool,
}

impl Histogram {
    /// The histogram of no solutions.
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        Self {
            solutions: 0,
            frequencies: ByPlace {
                size,
                cells: vec![vec![0; puzzle.tallest() + 1]; size * size],
                counts: vec![vec![0; puzzle.largest_count() + 1]; 4 * size],
            },
        }
    }

    /// The solutions that have this clue.
    pub fn frequency(&self, clue: Clue) -> u128 {
        match clue {
            Clue::Count { side, index, count } => self.frequencies.count(side, index)[count],
            Clue::Cell {
                row,
                column,
                height,
            } => self.frequencies.cell(row, column)[height],
        }
    }

    pub fn frequency_mut(&mut self, clue: Clue) -> &mut u128 {
        match clue {
            Clue::Count { side, index, count } => {
                let slot = self.frequencies.count_slot(side, index);
                &mut self.frequencies.counts[slot][count]
            }
            Clue::Cell {
                row,
                column,
                height,
            } => &mut self.frequencies.cells[row * self.frequencies.size + column][height],
        }
    }

    /// Adds a solution, and says how many of its values no earlier one had.
    pub fn add_solution(&mut self, solution: &Solution) -> usize {
        self.solutions += 1;
        let mut new_values = 0;
        for clue in solution.as_puzzle().clues() {
            let frequency = self.frequency_mut(clue);
            new_values += usize::from(*frequency == 0);
            *frequency += 1;
        }
        new_values
    }

    /// Adds a grid as an engine gives it, which is several times faster than checking it first.
    pub fn add_grid(&mut self, grid: &[u8], rules: Rules) {
        self.solutions += 1;
        for (by_height, &height) in self.frequencies.cells.iter_mut().zip(grid) {
            by_height[usize::from(height)] += 1;
        }
        let size = self.frequencies.size;
        for side in Side::ALL {
            for index in 0..size {
                let mut tallest = 0;
                let mut count = 0;
                for cell in side.sight(size, index) {
                    let height = usize::from(grid[cell]);
                    count += rules.weight(height) * usize::from(height > tallest);
                    tallest = tallest.max(height);
                }
                *self.frequency_mut(Clue::Count { side, index, count }) += 1;
            }
        }
    }

    /// Adds the histogram of other solutions of the same puzzle.
    pub fn merge(&mut self, other: &Self) {
        self.solutions += other.solutions;
        for (own, others) in self.frequencies.lists_mut().zip(other.frequencies.lists()) {
            for (frequency, more) in own.iter_mut().zip(others) {
                *frequency += more;
            }
        }
    }

    /// The values that occur.
    pub fn candidates(&self) -> Candidates {
        let occurring = |list: &[u128]| list.iter().positions(|&times| times > 0).collect();
        Candidates::new(self.frequencies.map(occurring))
    }

    /// The frequencies of the values that occur.
    pub fn tallies(&self) -> ByPlace<u128> {
        let positive = |list: &[u128]| list.iter().copied().filter(|&times| times > 0).collect();
        self.frequencies.map(positive)
    }
}

impl Listing {
    /// Lists the solutions until there are more of them than `most`.
    pub fn up_to(
        most: u128,
        engine: &ConfiguredEngine<'_>,
        puzzle: &Puzzle,
        stats: &mut Stats,
    ) -> Stoppable<Self> {
        let mut histogram = Histogram::new(puzzle);
        let flow = engine.solutions(puzzle, stats, &mut |solution, _| {
            histogram.add_solution(&solution);
            if histogram.solutions > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(Self {
            histogram,
            is_complete: flow.is_continue(),
        })
    }
}

/// For each place, the clue that the puzzle has there, or else all that it could have.
pub fn clues_by_place(puzzle: &Puzzle) -> Vec<Vec<Clue>> {
    let size = puzzle.size();
    let mut places = Vec::new();
    for (side, index) in puzzle.places() {
        let counts = match puzzle.count(side, index) {
            Some(count) => count..=count,
            None => 1..=puzzle.largest_count(),
        };
        let clue = |count| Clue::Count { side, index, count };
        places.push(counts.map(clue).collect());
    }
    for cell in 0..size * size {
        let heights = match puzzle.cell(cell / size, cell % size) {
            Some(height) => height..=height,
            None => puzzle.heights(),
        };
        places.push(heights.map(|height| puzzle.given(cell, height)).collect());
    }
    places
}

/// The puzzle with one more clue, whose place is unknown.
pub fn with_clue(puzzle: &Puzzle, clue: Clue) -> Puzzle {
    let mut narrowed = puzzle.clone();
    narrowed.set(clue);
    narrowed
}
