//! The blank's walk: the variables from which a plan is read.
//!
//! On a chessboard the blank changes colour with each move, so every solution has the parity of the
//! blank's distance from home. The walk has exactly the most moves of that parity within the depth.
//! A shorter plan is padded by stepping out and back.
//!
//! Where a partial goal leaves the blank free, solutions may have either parity. The walk then has
//! as many steps as the depth, and at the last of them the blank may *rest* instead of moving.

use crate::npuzzle::position::Position;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub struct Walk {
    /// By step, from 0 before the first move, and by cell: "the blank is here". It is the constant
    /// false where the blank cannot be.
    pub blank: Vec<Vec<Lit>>,
    /// "The last step is no move". It is the constant false unless the blank is free.
    last_rests: Lit,
}

impl Walk {
    pub(super) fn new(cnf: &mut Cnf<'_>, start: &Position, depth: usize) -> Self {
        let shape = start.shape;
        let has_right_parity = depth % 2 == shape.distance(start.blank, start.blank_home) % 2;
        let moves = if has_right_parity || start.is_blank_free() {
            depth
        } else {
            depth.saturating_sub(1)
        };
        let may_rest = start.is_blank_free() && moves > 0;
        let to_end = distances_to_end(start);
        let mut blank = vec![vec![Lit::FALSE; shape.cells()]; moves + 1];
        for (step, by_cell) in blank.iter_mut().enumerate() {
            let has_either_colour = may_rest && step == moves;
            for (cell, literal) in by_cell.iter_mut().enumerate() {
                let from_start = shape.distance(start.blank, cell);
                let has_right_colour = from_start % 2 == step % 2 || has_either_colour;
                let is_in_time = from_start <= step && to_end[cell] <= moves - step;
                if has_right_colour && is_in_time {
                    *literal = cnf.variable();
                }
            }
        }
        let last_rests = if may_rest { cnf.variable() } else { Lit::FALSE };
        let walk = Self { blank, last_rests };
        walk.require_steps(cnf, start);
        walk
    }

    /// The blank is in one cell at a time, goes to a neighbouring one, and has come from one.
    fn require_steps(&self, cnf: &mut Cnf<'_>, start: &Position) {
        let shape = start.shape;
        for by_cell in &self.blank {
            cnf.exactly_one(by_cell);
        }
        for (step, (before, after)) in self.blank.iter().tuple_windows().enumerate() {
            let rests = self.rests(step);
            for cell in 0..shape.cells() {
                let goes_to = shape.neighbours(cell).map(|next| after[next]);
                cnf.add(goes_to.chain([!before[cell], rests]));
                let comes_from = shape.neighbours(cell).map(|previous| before[previous]);
                cnf.add(comes_from.chain([!after[cell], rests]));
                cnf.add([!rests, !before[cell], after[cell]]);
            }
        }
    }

    /// "The blank stays where it is between this step and the next".
    pub(super) fn rests(&self, step: usize) -> Lit {
        if step + 1 == self.moves() {
            self.last_rests
        } else {
            Lit::FALSE
        }
    }

    /// The steps after the start, of which the last may be a rest.
    pub fn moves(&self) -> usize {
        self.blank.len() - 1
    }

    /// The literals which say that the blank starts along these cells.
    pub fn literals_along(&self, cells: &[usize]) -> Vec<Lit> {
        let steps = self.blank.iter().zip(cells);
        steps.map(|(by_cell, &cell)| by_cell[cell]).collect()
    }

    /// Lets a move undo the one before only as padding: once one does, all later ones do.
    /// A step that may be a rest is left alone.
    pub(super) fn forbid_undoing(&self, cnf: &mut Cnf<'_>) {
        let mut previous_undoes = Lit::FALSE;
        let mut steps = &self.blank[..];
        if self.last_rests != Lit::FALSE {
            steps = &steps[..self.moves()];
        }
        for (before, _, after) in steps.iter().tuple_windows() {
            let undoes = cnf.variable();
            cnf.implies(previous_undoes, undoes);
            for (&was_here, &is_here) in before.iter().zip(after) {
                cnf.add([!was_here, !is_here, undoes]);
                cnf.add([!undoes, !was_here, is_here]);
            }
            previous_undoes = undoes;
        }
    }
}

/// By cell, the blank's distance from the nearest cell in which it may end.
fn distances_to_end(start: &Position) -> Vec<usize> {
    let shape = start.shape;
    let cells = 0..shape.cells();
    let ends = if start.is_blank_free() {
        cells.clone().filter(|&cell| start.free[cell]).collect()
    } else {
        vec![start.blank_home]
    };
    let to_nearest = |cell| {
        let distances = ends.iter().map(|&end| shape.distance(cell, end));
        distances.min().expect("the blank may end at its home")
    };
    cells.map(to_nearest).collect()
}
