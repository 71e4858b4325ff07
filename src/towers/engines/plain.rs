//! The baseline: fill the cells in reading order, prune on duplicates and on each finished line.
//! A constraint prunes once the cells that it reads are filled. It is neither tuned nor slowed.

use super::visitor::GridVisitor;
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::towers::constraints::evaluate::{self, FilledGrid};
use crate::towers::{PARK, Puzzle, Side};
use std::ops::ControlFlow;

const STEPS_PER_BUDGET_CHECK: u64 = 4096;

struct Backtracker<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    visit: GridVisitor<'a>,
    grid: Vec<u8>,
    /// By cell: its groups.
    groups_of: Vec<Vec<usize>>,
    /// By group and height: how many more the group may take.
    room: Vec<Vec<usize>>,
    steps: u64,
}

pub(super) fn enumerate(puzzle: &Puzzle, budget: &Budget, visit: GridVisitor<'_>) -> Stoppable<()> {
    let mut backtracker = Backtracker::new(puzzle, budget, visit);
    for (cell, height) in puzzle.givens() {
        if !backtracker.place(cell, height) {
            return Ok(());
        }
    }
    let _flow = backtracker.fill(0)?;
    Ok(())
}

impl<'a> Backtracker<'a> {
    fn new(puzzle: &'a Puzzle, budget: &'a Budget, visit: GridVisitor<'a>) -> Self {
        let cell_count = puzzle.size().pow(2);
        let groups = puzzle.rules().groups(puzzle.size());
        let mut groups_of = vec![Vec::new(); cell_count];
        for (group, cells) in groups.iter().enumerate() {
            for &cell in cells {
                groups_of[cell].push(group);
            }
        }
        let mut room_in_empty_group = vec![1; puzzle.tallest() + 1];
        room_in_empty_group[PARK] = puzzle.rules().parks;
        Self {
            puzzle,
            budget,
            visit,
            grid: vec![0; cell_count],
            groups_of,
            room: vec![room_in_empty_group; groups.len()],
            steps: 0,
        }
    }

    /// Visits every way to fill the grid from this cell on.
    fn fill(&mut self, cell: usize) -> Stoppable<ControlFlow<()>> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_BUDGET_CHECK) {
            self.budget.check()?;
        }
        if let Some(constraints) = self.puzzle.compiled() {
            self.budget.check()?;
            let filled = FirstCells {
                puzzle: self.puzzle,
                heights: &self.grid[..cell],
            };
            for constraint in constraints.list() {
                if evaluate::scalar(&constraint.parsed, &filled) == Some(0) {
                    return Ok(ControlFlow::Continue(()));
                }
            }
        }
        if cell == self.grid.len() {
            return (self.visit)(&self.grid);
        }
        let (row, column) = (cell / self.puzzle.size(), cell % self.puzzle.size());
        let is_given = self.puzzle.cell(row, column).is_some();
        if is_given {
            if self.finished_lines_fit(row, column) {
                return self.fill(cell + 1);
            }
            return Ok(ControlFlow::Continue(()));
        }
        for height in self.puzzle.heights() {
            if !self.place(cell, height) {
                continue;
            }
            if self.finished_lines_fit(row, column) && self.fill(cell + 1)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.take_back(cell, height);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Puts the height in the cell and returns true, unless one of its groups has no room for it.
    fn place(&mut self, cell: usize, height: usize) -> bool {
        let groups = &self.groups_of[cell];
        if groups.iter().any(|&group| self.room[group][height] == 0) {
            return false;
        }
        for &group in groups {
            self.room[group][height] -= 1;
        }
        self.grid[cell] = height as u8;
        true
    }

    fn take_back(&mut self, cell: usize, height: usize) {
        for &group in &self.groups_of[cell] {
            self.room[group][height] += 1;
        }
    }

    /// Whether the row and the column show their counts, if this cell is their last.
    fn finished_lines_fit(&self, row: usize, column: usize) -> bool {
        let last = self.puzzle.size() - 1;
        if column == last && !(self.fits(Side::Left, row) && self.fits(Side::Right, row)) {
            return false;
        }
        if row == last {
            return self.fits(Side::Top, column) && self.fits(Side::Bottom, column);
        }
        true
    }

    fn fits(&self, side: Side, index: usize) -> bool {
        let Some(count) = self.puzzle.count(side, index) else {
            return true;
        };
        let mut tallest = 0;
        let mut seen = 0;
        for cell in side.sight(self.puzzle.size(), index) {
            if self.grid[cell] > tallest {
                tallest = self.grid[cell];
                seen += self.puzzle.rules().weight(tallest.into());
            }
        }
        seen == count
    }
}

/// The cells that are filled so far, in reading order.
struct FirstCells<'a> {
    puzzle: &'a Puzzle,
    heights: &'a [u8],
}

impl FilledGrid for FirstCells<'_> {
    fn size(&self) -> usize {
        self.puzzle.size()
    }

    fn height(&self, row: usize, column: usize) -> Option<usize> {
        let height = self.heights.get(row * self.size() + column)?;
        Some(usize::from(*height))
    }

    fn count(&self, side: Side, index: usize) -> Option<usize> {
        let mut tallest = 0;
        let mut seen = 0;
        for cell in side.sight(self.size(), index) {
            if *self.heights.get(cell)? > tallest {
                tallest = self.heights[cell];
                seen += self.puzzle.rules().weight(tallest.into());
            }
        }
        Some(seen)
    }
}
