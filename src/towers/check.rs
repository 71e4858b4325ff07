//! The checker, through which every grid passes before anyone sees it.
//!
//! It works out for itself which cells form a group and what a count sees, so that it shares no
//! mistake with the engines.

use super::constraints::evaluate::{self, FilledGrid};
use super::group::Group;
use super::puzzle::Puzzle;
use super::rules::{PARK, Side};
use super::violation::Violation;
use crate::limits;

/// What is wrong with a filled grid, a sentence for each of its [`violations`]. An empty list means
/// that it is right.
pub fn check(puzzle: &Puzzle) -> Vec<String> {
    violations(puzzle)
        .iter()
        .map(Violation::to_string)
        .collect()
}

/// Every fault of a filled grid: those of its groups, then its incomplete rows, then its wrong
/// counts, then its broken constraints. An empty list means that it is right.
///
/// The grid is that of the given cells. [`Solver::review`](super::Solver::review) adds a player's
/// entries.
///
/// ```
/// use ziggusat::towers::{self, Side, Violation};
///
/// let attempt = r#"{"top": [1, 0], "grid": [[1, 2], [2, 1]]}"#.parse()?;
/// assert!(matches!(
///     towers::violations(&attempt)[..],
///     [Violation::WrongCount { side: Side::Top, index: 0, count: 1, seen: 2, .. }]
/// ));
/// # Ok::<(), ziggusat::Error>(())
/// ```
pub fn violations(puzzle: &Puzzle) -> Vec<Violation> {
    let mut found = Vec::new();
    check_groups(puzzle, &mut found);
    check_filled(puzzle, &mut found);
    check_counts(puzzle, &mut found);
    check_constraints(puzzle, &mut found);
    found
}

fn check_groups(puzzle: &Puzzle, found: &mut Vec<Violation>) {
    let size = puzzle.size();
    for index in 0..size {
        let row = (0..size).map(|column| (index, column));
        check_group(puzzle, Group::Row(index), row, found);

        let column = (0..size).map(|row| (row, index));
        check_group(puzzle, Group::Column(index), column, found);

        if let Some((width, height)) = puzzle.rules().boxes {
            let boxes_across = size / width;
            let top = (index / boxes_across) * height;
            let left = (index % boxes_across) * width;
            let cells = (0..size).map(|at| (top + at / width, left + at % width));
            check_group(puzzle, Group::Box(index), cells, found);
        }
    }
    if puzzle.rules().diagonals {
        let falling = (0..size).map(|column| (column, column));
        check_group(puzzle, Group::FallingDiagonal, falling, found);

        let rising = (0..size).map(|column| (size - 1 - column, column));
        check_group(puzzle, Group::RisingDiagonal, rising, found);
    }
}

/// A full group has as many cells as heights and parks, so if none is in excess, none is missing.
fn check_group(
    puzzle: &Puzzle,
    group: Group,
    cells: impl Iterator<Item = (usize, usize)>,
    found: &mut Vec<Violation>,
) {
    let mut occurrences = [0u8; limits::TOWERS_SIZE + 1];
    for (row, column) in cells {
        if let Some(height) = puzzle.cell(row, column) {
            occurrences[height] += 1;
        }
    }
    let allowed = puzzle.rules().parks;
    for (height, &times) in occurrences[..=puzzle.size()].iter().enumerate() {
        let times = usize::from(times);
        if height == PARK && times > allowed {
            found.push(Violation::TooManyParks {
                group,
                parks: times,
                allowed,
            });
        }
        if height != PARK && times > 1 {
            found.push(Violation::RepeatedHeight {
                group,
                height,
                times,
            });
        }
    }
}

fn check_filled(puzzle: &Puzzle, found: &mut Vec<Violation>) {
    for row in 0..puzzle.size() {
        for column in 0..puzzle.size() {
            if puzzle.cell(row, column).is_none() {
                found.push(Violation::IncompleteRow { row, column });
                break;
            }
        }
    }
}

fn check_counts(puzzle: &Puzzle, found: &mut Vec<Violation>) {
    for side in Side::ALL {
        for index in 0..puzzle.size() {
            if let Some(count) = puzzle.count(side, index)
                && let Some(seen) = seen_from(puzzle, side, index)
                && seen != count
            {
                found.push(Violation::WrongCount {
                    side,
                    index,
                    count,
                    seen,
                });
            }
        }
    }
}

/// A constraint that has no value, as when it needs an empty cell, is passed over only in a grid
/// that is already known to be at fault.
fn check_constraints(puzzle: &Puzzle, found: &mut Vec<Violation>) {
    let Some(constraints) = puzzle.compiled() else {
        return;
    };
    for (index, constraint) in constraints.list().iter().enumerate() {
        let is_broken = match evaluate::scalar(&constraint.parsed, puzzle) {
            Some(value) => value != 1,
            None => found.is_empty(),
        };
        if is_broken {
            let text = constraint.text.to_string();
            found.push(Violation::BrokenConstraint { index, text });
        }
    }
}

impl FilledGrid for Puzzle {
    fn size(&self) -> usize {
        self.size()
    }

    fn height(&self, row: usize, column: usize) -> Option<usize> {
        self.cell(row, column)
    }

    fn count(&self, side: Side, index: usize) -> Option<usize> {
        seen_from(self, side, index)
    }
}

/// The count that a line shows, or `None` if one of its cells is empty.
pub(super) fn seen_from(puzzle: &Puzzle, side: Side, index: usize) -> Option<usize> {
    let size = puzzle.size();
    let mut tallest = 0;
    let mut seen = 0;
    for step in 0..size {
        let height = match side {
            Side::Top => puzzle.cell(step, index)?,
            Side::Bottom => puzzle.cell(size - 1 - step, index)?,
            Side::Left => puzzle.cell(index, step)?,
            Side::Right => puzzle.cell(index, size - 1 - step)?,
        };
        let worth = if puzzle.rules().sums { height } else { 1 };
        // Written without a branch, which a processor could not predict.
        seen += worth * usize::from(height > tallest);
        tallest = tallest.max(height);
    }
    Some(seen)
}
