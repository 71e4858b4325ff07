//! The tiles' addresses, with linear conflicts as a bound on the wrong moves that are left.

use super::conflicts::linear_conflicts;
use super::definition::Definition;
use super::trace::{WrongMoves, follow_tiles};
use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::sat::backend::Branching;
use crate::sat::cnf::Cnf;

pub(super) const DEFINITION: Definition = Definition {
    summary: "each cell holds its tile's home row and column; \
              wrong moves and linear conflicts are counted",
    tiles,
    branching: Branching::InOrder,
};

fn tiles(cnf: &mut Cnf<'_>, start: &Position, walk: &Walk) -> Stoppable<()> {
    follow_tiles(cnf, start, walk, WrongMoves::InMotion, |cnf, board| {
        linear_conflicts(cnf, board).by_line
    })
}
