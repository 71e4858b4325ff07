//! The blank's walk: the variables from which a plan is read.
//!
//! The blank changes colour with each move, so every solution has the parity of its distance from home. The walk
//! has exactly the most moves of that parity within the depth. A shorter plan is padded by stepping out and back.

use crate::npuzzle::position::Position;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub struct Walk {
    /// By step, from 0 before the first move, and by cell: "the blank is here".
    pub blank: Vec<Vec<Lit>>,
}

impl Walk {
    pub(super) fn new(cnf: &mut Cnf<'_>, start: &Position, depth: usize) -> Self {
        let shape = start.shape;
        let moves =
            depth.saturating_sub((depth + shape.distance(start.blank, start.blank_home)) % 2);
        let mut variable = |step: usize, cell: usize| {
            let (there, back) = (
                shape.distance(start.blank, cell),
                shape.distance(cell, start.blank_home),
            );
            if there <= step && there % 2 == step % 2 && back <= moves - step {
                cnf.variable()
            } else {
                Lit::FALSE
            }
        };
        let blank = (0..=moves)
            .map(|step| {
                (0..shape.cells())
                    .map(|cell| variable(step, cell))
                    .collect_vec()
            })
            .collect_vec();
        blank.iter().for_each(|cells| cnf.exactly_one(cells));
        for (before, after) in blank.iter().tuple_windows() {
            for cell in 0..shape.cells() {
                cnf.add(
                    shape
                        .neighbours(cell)
                        .map(|next| after[next])
                        .chain([!before[cell]]),
                );
                cnf.add(
                    shape
                        .neighbours(cell)
                        .map(|previous| before[previous])
                        .chain([!after[cell]]),
                );
            }
        }
        Self { blank }
    }

    pub fn moves(&self) -> usize {
        self.blank.len() - 1
    }

    /// Lets a move undo the last only as padding: once one does, all later ones do.
    pub(super) fn forbid_undoing(&self, cnf: &mut Cnf<'_>) {
        let mut earlier = Lit::FALSE;
        for (before, after) in self.blank.iter().zip(self.blank.iter().skip(2)) {
            let padding = cnf.variable();
            cnf.implies(earlier, padding);
            for (&was, &is) in before.iter().zip(after) {
                cnf.add([!was, !is, padding]);
                cnf.add([!padding, !was, is]);
            }
            earlier = padding;
        }
    }

    /// How many of the moves take a tile away from home. Each move changes the Manhattan distance by one, so
    /// that is half of what the walk has to spare. `None`, with a false clause, if no number fits.
    pub(super) fn slack(&self, cnf: &mut Cnf<'_>, start: &Position) -> Option<usize> {
        let slack = self
            .moves()
            .checked_sub(start.manhattan())
            .filter(|spare| spare % 2 == 0)
            .map(|spare| spare / 2);
        if slack.is_none() {
            cnf.add([]);
        }
        slack
    }
}
