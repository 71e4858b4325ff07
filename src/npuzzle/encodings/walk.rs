//! The blank's walk: the variables from which a plan is read.
//!
//! On a chessboard the blank changes colour with each move, so every solution has the parity of the
//! blank's distance from home. The walk has exactly the most moves of that parity within the depth.
//! A shorter plan is padded by stepping out and back.

use crate::npuzzle::position::Position;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub struct Walk {
    /// By step, from 0 before the first move, and by cell: "the blank is here". It is the constant
    /// false where the blank cannot be.
    pub blank: Vec<Vec<Lit>>,
}

impl Walk {
    pub(super) fn new(cnf: &mut Cnf<'_>, start: &Position, depth: usize) -> Self {
        let shape = start.shape;
        let moves = if depth % 2 == shape.distance(start.blank, start.blank_home) % 2 {
            depth
        } else {
            depth.saturating_sub(1)
        };
        let mut blank = vec![vec![Lit::FALSE; shape.cells()]; moves + 1];
        for (step, by_cell) in blank.iter_mut().enumerate() {
            for (cell, literal) in by_cell.iter_mut().enumerate() {
                let from_start = shape.distance(start.blank, cell);
                let can_get_here = from_start <= step && from_start % 2 == step % 2;
                let can_get_home = shape.distance(cell, start.blank_home) <= moves - step;
                if can_get_here && can_get_home {
                    *literal = cnf.variable();
                }
            }
        }
        for by_cell in &blank {
            cnf.exactly_one(by_cell);
        }
        // The blank goes to a neighbouring cell, and has come from one.
        for (before, after) in blank.iter().tuple_windows() {
            for cell in 0..shape.cells() {
                let goes_to = shape.neighbours(cell).map(|next| after[next]);
                cnf.add(goes_to.chain([!before[cell]]));
                let comes_from = shape.neighbours(cell).map(|previous| before[previous]);
                cnf.add(comes_from.chain([!after[cell]]));
            }
        }
        Self { blank }
    }

    pub fn moves(&self) -> usize {
        self.blank.len() - 1
    }

    /// Lets a move undo the one before only as padding: once one does, all later ones do.
    pub(super) fn forbid_undoing(&self, cnf: &mut Cnf<'_>) {
        let mut previous_undoes = Lit::FALSE;
        for (before, _, after) in self.blank.iter().tuple_windows() {
            let undoes = cnf.variable();
            cnf.implies(previous_undoes, undoes);
            for (&was_here, &is_here) in before.iter().zip(after) {
                cnf.add([!was_here, !is_here, undoes]);
                cnf.add([!undoes, !was_here, is_here]);
            }
            previous_undoes = undoes;
        }
    }

    /// How many of the moves take a tile away from home. Each move changes the Manhattan distance
    /// by one, so that is half of what the walk has to spare. `None` means that there is no plan.
    pub(super) fn slack(&self, start: &Position) -> Option<usize> {
        let spare = self.moves().checked_sub(start.manhattan())?;
        if spare % 2 == 0 {
            Some(spare / 2)
        } else {
            None
        }
    }
}
