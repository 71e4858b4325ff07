//! An engine's answer. The only way to make one is through the checker.

use super::check::{seen_from, violations};
use super::clue::Clue;
use super::puzzle::{Grid, Puzzle};
use super::rules::Side;
use crate::{Error, Result};
use std::fmt;

/// A full grid with all its counts, which keeps every rule and clue of its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution(Puzzle);

impl Solution {
    /// Checks what an engine claims to be a solution.
    pub(crate) fn checked(puzzle: &Puzzle, grid: &[u8]) -> Result<Self> {
        let size = puzzle.size();
        if grid.len() != size * size {
            return Err(Error::self_check("an engine gave a grid of the wrong size"));
        }
        let heights = grid.iter().map(|&height| usize::from(height));
        let tallest = size - puzzle.rules().parks;
        if heights.clone().any(|height| height > tallest) {
            return Err(Error::self_check(format!(
                "an engine gave a height above {tallest}"
            )));
        }
        for (cell, height) in puzzle.givens() {
            if usize::from(grid[cell]) != height {
                let given = puzzle.given(cell, height);
                return Err(Error::self_check(format!("an engine changed {given}")));
            }
        }

        let mut full = puzzle.with_cells(heights.enumerate());
        if let Some(violation) = violations(&full).first() {
            return Err(Error::self_check(format!(
                "an engine gave a grid in which {violation}"
            )));
        }
        for (side, index) in puzzle.places() {
            if puzzle.count(side, index).is_none()
                && let Some(count) = seen_from(&full, side, index)
            {
                full.set(Clue::Count { side, index, count });
            }
        }
        Ok(Self(full))
    }

    /// The heights, row by row, with [`PARK`](super::PARK) for a park.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        (0..self.0.size()).map(|row| self.row(row)).collect()
    }

    fn row(&self, row: usize) -> Vec<usize> {
        (0..self.0.size())
            .filter_map(|column| self.0.cell(row, column))
            .collect()
    }

    /// The counts along a side.
    pub fn counts(&self, side: Side) -> Vec<usize> {
        (0..self.0.size())
            .filter_map(|index| self.0.count(side, index))
            .collect()
    }

    /// The solution as a puzzle in which everything is known.
    pub fn as_puzzle(&self) -> &Puzzle {
        &self.0
    }

    /// The puzzle that has all these counts and no cell.
    pub fn edges(&self) -> Puzzle {
        self.0.with_only(self.0.clues().filter(Clue::is_count))
    }

    /// A clue that this solution keeps and `other` breaks: a count if there is one, else a cell.
    pub fn clue_against(&self, other: &Self) -> Option<Clue> {
        let mut pairs = self.0.clues().zip(other.0.clues());
        let (own, _) = pairs.find(|(own, others)| own != others)?;
        Some(own)
    }

    pub(crate) fn grid(&self) -> Grid {
        self.0.givens().map(|(_, height)| height as u8).collect()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    fn assert_refused(puzzle: &Puzzle, grid: &[u8]) {
        let error = Solution::checked(puzzle, grid).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::SelfCheck, "{grid:?}");
    }

    #[test]
    fn a_wrong_grid_from_an_engine_is_a_failed_self_check() {
        let puzzle: Puzzle = "2:1///////,c2".parse().unwrap();
        assert!(Solution::checked(&puzzle, &[2, 1, 1, 2]).is_ok());
        assert_refused(&puzzle, &[1, 2, 2, 1]);
        assert_refused(&puzzle, &[2, 2, 1, 2]);
        assert_refused(&puzzle, &[2, 0, 0, 2]);
        assert_refused(&puzzle, &[2, 99, 99, 2]);
        assert_refused(&puzzle, &[2, 1, 1]);
    }

    #[test]
    fn parks_lower_the_tallest_height_that_an_engine_may_give() {
        let puzzle: Puzzle = r#"{"n": 2, "parks": 1}"#.parse().unwrap();
        assert!(Solution::checked(&puzzle, &[0, 1, 1, 0]).is_ok());
        assert_refused(&puzzle, &[2, 1, 1, 2]);
    }
}
