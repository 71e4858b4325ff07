//! The textbook variables, and a count of the moves that take a tile away from home.

use super::placements::placements;
use super::{Branching, Cnf, Definition, Position, Stoppable, Walk};
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "tile, cell and step, with a count of the moves that go the wrong way",
    tiles,
    branching: Branching::InOrder,
};

fn tiles(cnf: &mut Cnf<'_>, start: &Position, walk: &Walk) -> Stoppable<()> {
    let Some(slack) = walk.slack(cnf, start) else {
        return Ok(());
    };
    let (shape, at) = (start.shape, placements(cnf, start, walk, 2 * slack)?);
    if cnf.redundant {
        walk.forbid_undoing(cnf);
    }
    let mut wrong_moves = Vec::new();
    for (before, after) in at.iter().tuple_windows() {
        let wrong = cnf.variable();
        for ((_, home), cell) in start.tiles().cartesian_product(0..shape.cells()) {
            for next in shape.neighbours(cell) {
                let away = shape.distance(next, home) > shape.distance(cell, home);
                cnf.add([!before[home][cell], !after[home][next], wrong.signed(away)]);
            }
        }
        wrong_moves.push(wrong);
    }
    cnf.exactly(slack, &wrong_moves);
    Ok(())
}
