//! The tiles' addresses, with three bounds on the wrong moves that are left: linear conflicts, and
//! the corner tiles and last move of Korf and Taylor (1996).
//!
//! Each bound names a tile that must yet move the wrong way. They add up because a tile that one of
//! them may have named is left out of the next. Under a partial goal the last move may be any
//! tile's, so that bound is dropped.

use super::conflicts::linear_conflicts;
use super::definition::Definition;
use super::trace::{Snapshot, WrongMoves, follow_tiles};
use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::sat::backend::Branching;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "as `address`, and the tiles beside corners and the last move are counted too",
    tiles,
    branching: Branching::InOrder,
};

fn tiles(cnf: &mut Cnf<'_>, start: &Position, walk: &Walk) -> Stoppable<()> {
    // A search forward in time seldom gets to the last third, so bounds would only slow it there.
    let bounded_steps = walk.moves() - walk.moves() / 3;
    follow_tiles(cnf, start, walk, WrongMoves::OnBoard, |cnf, board| {
        if board.step >= bounded_steps {
            return Vec::new();
        }
        let conflicts = linear_conflicts(cnf, board);
        let bounds = Bounds {
            board,
            belongs: &conflicts.belongs,
            blank_home: start.blank_home,
            free: &start.free,
        };
        let in_the_way = bounds.in_the_way(cnf);
        let last_move = if start.is_partial() {
            Lit::FALSE
        } else {
            bounds.last_move(cnf, &in_the_way)
        };

        let mut debts = conflicts.by_line;
        debts.extend(in_the_way);
        debts.push(last_move);
        debts.retain(|&debt| debt != Lit::FALSE);
        debts
    })
}

/// A tile is named by its home.
struct Bounds<'a> {
    board: Snapshot<'a>,
    belongs: &'a [[Lit; 2]],
    blank_home: usize,
    free: &'a [bool],
}

impl Bounds<'_> {
    /// Whether the goal wants a certain tile in the cell.
    fn wants_tile(&self, cell: usize) -> bool {
        cell != self.blank_home && !self.free[cell]
    }

    /// By tile: it is at home and in no conflict, beside a corner that holds the wrong tile. The
    /// blank must go into that corner by one neighbour and out by the other, which moves both.
    fn in_the_way(&self, cnf: &mut Cnf<'_>) -> Vec<Lit> {
        let shape = self.board.shape;
        let mut is_wrong_corner = vec![Lit::FALSE; shape.cells()];
        for (cell, is_wrong) in is_wrong_corner.iter_mut().enumerate() {
            if shape.neighbours(cell).count() == 2 && self.wants_tile(cell) {
                let is_home = cnf.and(self.belongs[cell]);
                *is_wrong = cnf.and([!is_home, !self.board.blank[cell]]);
            }
        }
        let mut in_the_way = vec![Lit::FALSE; shape.cells()];
        for (tile, must_move) in in_the_way.iter_mut().enumerate() {
            let beside_one = cnf.or(shape.neighbours(tile).map(|cell| is_wrong_corner[cell]));
            if beside_one == Lit::FALSE || !self.wants_tile(tile) {
                continue;
            }
            let [in_row, in_column] = self.belongs[tile];
            let row_conflict = self.is_crossed(cnf, tile, tile, 0);
            let column_conflict = self.is_crossed(cnf, tile, tile, 1);
            *must_move = cnf.and([
                beside_one,
                in_row,
                in_column,
                !row_conflict,
                !column_conflict,
            ]);
        }
        in_the_way
    }

    /// The last move takes a tile home from the blank's home, so that tile must get there first.
    /// The literal holds if that is a wrong move for each such tile, and one that is not yet
    /// counted.
    fn last_move(&self, cnf: &mut Cnf<'_>, in_the_way: &[Lit]) -> Lit {
        let shape = self.board.shape;
        let mut excuses = Vec::new();
        for (step, tile) in shape.moves(self.blank_home) {
            let axis = step.axis();
            let home_line = shape.place(tile)[axis];
            let towards_blank = shape.place(self.blank_home)[axis].cmp(&home_line);
            excuses.push(in_the_way[tile]);
            for cell in 0..shape.cells() {
                let line = shape.place(cell)[axis];
                if line.cmp(&home_line) == towards_blank {
                    excuses.push(self.holds(cnf, cell, tile));
                } else if line == home_line {
                    let is_here = self.holds(cnf, cell, tile);
                    let is_crossed = self.is_crossed(cnf, tile, cell, axis);
                    excuses.push(cnf.and([is_here, is_crossed]));
                }
            }
        }
        !cnf.or(excuses)
    }

    fn holds(&self, cnf: &mut Cnf<'_>, cell: usize, tile: usize) -> Lit {
        let [home_row, home_column] = &self.board.addresses[cell].home;
        let [row, column] = self.board.shape.place(tile);
        let address = [home_row.equals(row), home_column.equals(column)].concat();
        cnf.and(address.into_iter().chain([!self.board.blank[cell]]))
    }

    /// Whether the tile, if it stands in this cell of its home line, is in a conflict there.
    fn is_crossed(&self, cnf: &mut Cnf<'_>, tile: usize, cell: usize, axis: usize) -> Lit {
        let shape = self.board.shape;
        let home = shape.place(tile);
        let others = shape.line(axis, home[axis]).filter(|&other| other != cell);
        let crossings = others
            .map(|other| {
                let others_home = &self.board.addresses[other].home[1 - axis];
                let belongs_across = if other < cell {
                    others_home.at_least(home[1 - axis] + 1)
                } else {
                    !others_home.at_least(home[1 - axis])
                };
                cnf.and([self.belongs[other][axis], belongs_across])
            })
            .collect_vec();
        cnf.or(crossings)
    }
}
