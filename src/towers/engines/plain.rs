//! The baseline: fill the cells in reading order, prune on duplicates and on each finished line.
//! It is neither tuned nor slowed.

use super::visitor::GridVisitor;
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::towers::{PARK, Puzzle, Side};
use std::ops::ControlFlow;

struct Backtracker<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    visit: GridVisitor<'a>,
    grid: Vec<u8>,
    groups_of: Vec<Vec<usize>>,
    /// By group and height: how many more the group may take.
    room: Vec<Vec<usize>>,
    steps: u64,
}

pub(super) fn enumerate(puzzle: &Puzzle, budget: &Budget, visit: GridVisitor<'_>) -> Stoppable<()> {
    let groups = puzzle.rules().groups(puzzle.size());
    let mut groups_of = vec![Vec::new(); puzzle.size().pow(2)];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&cell| groups_of[cell].push(index));
    }
    let room = (0..=puzzle.tallest())
        .map(|height| {
            if height == PARK {
                puzzle.rules().parks
            } else {
                1
            }
        })
        .collect();
    let grid = vec![0; groups_of.len()];
    let mut backtracker = Backtracker {
        puzzle,
        budget,
        visit,
        grid,
        groups_of,
        room: vec![room; groups.len()],
        steps: 0,
    };
    if puzzle
        .givens()
        .all(|(cell, height)| backtracker.place(cell, height))
    {
        let _finished_or_stopped = backtracker.fill(0)?;
    }
    Ok(())
}

impl Backtracker<'_> {
    fn fill(&mut self, cell: usize) -> Stoppable<ControlFlow<()>> {
        self.steps += 1;
        if self.steps.is_multiple_of(4096) {
            self.budget.check()?;
        }
        if cell == self.grid.len() {
            return (self.visit)(&self.grid);
        }
        let (row, column) = (cell / self.puzzle.size(), cell % self.puzzle.size());
        if self.puzzle.cell(row, column).is_some() {
            return if self.finished_lines_fit(row, column) {
                self.fill(cell + 1)
            } else {
                Ok(ControlFlow::Continue(()))
            };
        }
        for height in self.puzzle.heights() {
            if self.place(cell, height) {
                if self.finished_lines_fit(row, column) && self.fill(cell + 1)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                self.groups_of[cell]
                    .iter()
                    .for_each(|&group| self.room[group][height] += 1);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Puts the height in the cell, unless one of its groups has it already.
    fn place(&mut self, cell: usize, height: usize) -> bool {
        let free = self.groups_of[cell]
            .iter()
            .all(|&group| self.room[group][height] > 0);
        if free {
            self.groups_of[cell]
                .iter()
                .for_each(|&group| self.room[group][height] -= 1);
            self.grid[cell] = height as u8;
        }
        free
    }

    fn finished_lines_fit(&self, row: usize, column: usize) -> bool {
        let last = self.puzzle.size() - 1;
        (column < last || self.fits(Side::Left, row) && self.fits(Side::Right, row))
            && (row < last || self.fits(Side::Top, column) && self.fits(Side::Bottom, column))
    }

    fn fits(&self, side: Side, index: usize) -> bool {
        self.puzzle.count(side, index).is_none_or(|count| {
            let (mut tallest, mut score) = (0, 0);
            for cell in side.sight(self.puzzle.size(), index) {
                if self.grid[cell] > tallest {
                    tallest = self.grid[cell];
                    score += self.puzzle.rules().weight(tallest.into());
                }
            }
            score == count
        })
    }
}
