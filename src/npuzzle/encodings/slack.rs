//! The textbook variables, and a count of the *wrong moves*, which take a tile away from home.
//!
//! Every plan of a given length has the same number of them, which is called its slack.

use super::definition::Definition;
use super::placements::placements;
use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::sat::backend::Branching;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "tile, cell and step, with a count of the moves that go the wrong way",
    tiles,
    branching: Branching::InOrder,
};

fn tiles(cnf: &mut Cnf<'_>, start: &Position, walk: &Walk) -> Stoppable<()> {
    let Some(slack) = walk.slack(start) else {
        cnf.add([Lit::FALSE]);
        return Ok(());
    };
    // Each wrong move lengthens its tile's way by two: the move itself, and the one back.
    let by_step = placements(cnf, start, walk, 2 * slack)?;
    if cnf.redundant {
        walk.forbid_undoing(cnf);
    }
    let mut wrong_moves = Vec::new();
    for (before, after) in by_step.iter().tuple_windows() {
        wrong_moves.push(is_wrong_move(cnf, start, before, after));
    }
    cnf.exactly(slack, &wrong_moves);
    Ok(())
}

/// A literal that holds exactly when the move between two steps takes its tile away from home.
fn is_wrong_move(
    cnf: &mut Cnf<'_>,
    start: &Position,
    before: &[Vec<Lit>],
    after: &[Vec<Lit>],
) -> Lit {
    let shape = start.shape;
    let wrong = cnf.variable();
    for (_, home) in start.tiles() {
        for (cell, &was_here) in before[home].iter().enumerate() {
            for next in shape.neighbours(cell) {
                let away = shape.distance(next, home) > shape.distance(cell, home);
                cnf.add([!was_here, !after[home][next], wrong.signed(away)]);
            }
        }
    }
    wrong
}
