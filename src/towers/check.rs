//! The checker, through which every grid passes before anyone sees it. It shares nothing with the engines.

use super::puzzle::Grid;
use super::{Clue, PARK, Puzzle, Side};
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
        if let Some((cell, height)) = puzzle
            .givens()
            .find(|&(cell, height)| usize::from(grid[cell]) != height)
        {
            return Err(Error::self_check(format!(
                "an engine changed {}",
                puzzle.given(cell, height)
            )));
        }
        let mut full =
            puzzle.with_cells(grid.iter().map(|&height| usize::from(height)).enumerate());
        if let Some(violation) = check(&full).first() {
            return Err(Error::self_check(format!(
                "an engine gave a grid in which {violation}"
            )));
        }
        for (side, index) in puzzle
            .places()
            .filter(|&(side, index)| puzzle.count(side, index).is_none())
        {
            full.put(
                Clue::Count {
                    side,
                    index,
                    count: seen(&full, side, index),
                },
                true,
            );
        }
        Ok(Self(full))
    }

    /// The heights, row by row, with [`PARK`] for a park.
    pub fn rows(&self) -> Vec<Vec<usize>> {
        let span = || 0..self.0.size();
        span()
            .map(|row| {
                span()
                    .filter_map(|column| self.0.cell(row, column))
                    .collect()
            })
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
        self.0.with_only(
            self.0
                .clues()
                .filter(|clue| matches!(clue, Clue::Count { .. })),
        )
    }

    /// A clue that this solution keeps and `other` breaks: a count if there is one, else a cell.
    pub fn clue_against(&self, other: &Self) -> Option<Clue> {
        self.0
            .clues()
            .zip(other.0.clues())
            .find(|(own, others)| own != others)
            .map(|(own, _)| own)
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

/// What is wrong with a filled grid, a sentence for each fault. An empty list means that it is right.
pub fn check(puzzle: &Puzzle) -> Vec<String> {
    let (size, rules) = (puzzle.size(), puzzle.rules());
    let mut faults = Vec::new();
    let mut group = |name: &dyn Fn() -> String, cell: &dyn Fn(usize) -> (usize, usize)| {
        let mut times = [0u8; 256];
        for height in (0..size)
            .map(cell)
            .filter_map(|(row, column)| puzzle.cell(row, column))
        {
            times[height] += 1;
        }
        for height in 0..=size {
            let allowed = if height == PARK {
                rules.parks
            } else {
                usize::from(height + rules.parks <= size)
            };
            match times[height] {
                times if usize::from(times) <= allowed => {}
                times if height == PARK => {
                    faults.push(format!("{} has {times} parks, not {allowed}", name()))
                }
                times => faults.push(format!("{} has {times} towers of height {height}", name())),
            }
        }
        if (0..size)
            .map(cell)
            .any(|(row, column)| puzzle.cell(row, column).is_some_and(|height| height > size))
        {
            faults.push(format!("{} has a height above {size}", name()));
        }
    };
    for line in 0..size {
        group(&|| format!("row {}", line + 1), &|i| (line, i));
        group(&|| format!("column {}", line + 1), &|i| (i, line));
        if let Some((width, height)) = rules.boxes {
            let (top, left) = (
                line / (size / width) * height,
                line % (size / width) * width,
            );
            group(&|| format!("box {}", line + 1), &|i| {
                (top + i / width, left + i % width)
            });
        }
    }
    if rules.diagonals {
        group(&|| "the falling diagonal".to_owned(), &|i| (i, i));
        group(&|| "the rising diagonal".to_owned(), &|i| (size - 1 - i, i));
    }
    for row in 0..size {
        if let Some(column) = (0..size).find(|&column| puzzle.cell(row, column).is_none()) {
            faults.push(format!(
                "row {} is not filled in: r{}c{} is empty",
                row + 1,
                row + 1,
                column + 1
            ));
        }
    }
    for (side, index) in puzzle.places() {
        let Some(count) = puzzle.count(side, index) else {
            continue;
        };
        let seen = seen(puzzle, side, index);
        if seen != count && view(puzzle, side, index).all(|height| height.is_some()) {
            faults.push(format!(
                "{} {} shows {seen} from the {side}, but its count is {count}",
                side.line(),
                index + 1
            ));
        }
    }
    faults
}

fn view(puzzle: &Puzzle, side: Side, index: usize) -> impl Iterator<Item = Option<usize>> {
    let last = puzzle.size() - 1;
    (0..=last).map(move |step| match side {
        Side::Top => puzzle.cell(step, index),
        Side::Bottom => puzzle.cell(last - step, index),
        Side::Left => puzzle.cell(index, step),
        Side::Right => puzzle.cell(index, last - step),
    })
}

fn seen(puzzle: &Puzzle, side: Side, index: usize) -> usize {
    let (mut tallest, mut seen) = (0, 0);
    for height in view(puzzle, side, index).flatten() {
        let worth = if puzzle.rules().sums { height } else { 1 };
        seen += if height > tallest { worth } else { 0 };
        tallest = tallest.max(height);
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_wrong_grid_from_an_engine_is_a_failed_self_check() {
        let puzzle: Puzzle = "2:1///////,c2".parse().unwrap();
        assert!(Solution::checked(&puzzle, &[2, 1, 1, 2]).is_ok());
        for wrong in [
            &[1, 2, 2, 1][..],
            &[2, 2, 1, 2],
            &[2, 0, 0, 2],
            &[2, 9, 9, 2],
            &[2, 1, 1],
        ] {
            assert_eq!(
                Solution::checked(&puzzle, wrong).unwrap_err().kind(),
                ErrorKind::SelfCheck,
                "{wrong:?}"
            );
        }
    }
}
