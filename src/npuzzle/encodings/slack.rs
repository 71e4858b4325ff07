//! The textbook variables, and a count of the *wrong moves*, which take a tile away from home.
//!
//! Every plan of a given length has the same number of them, which is called its slack. Under a
//! partial goal the moves of free tiles are counted with them, as `spare` describes.

use super::definition::Definition;
use super::placements::placements;
use super::spare::Spare;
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
    let Some(spare) = Spare::of(start, walk) else {
        cnf.add([Lit::FALSE]);
        return Ok(());
    };
    let by_step = placements(cnf, start, walk, spare.steps)?;
    if cnf.redundant {
        walk.forbid_undoing(cnf);
    }
    let mut uses = Vec::new();
    for (before, after) in by_step.iter().tuple_windows() {
        let is_away = is_wrong_move(cnf, start, before, after);
        let is_neutral = is_neutral_step(cnf, start, before, after);
        uses.push(spare.use_of(cnf, is_away, is_neutral));
    }
    let used = cnf.sum(&uses, spare.total() + 1);
    cnf.require(&used, spare.total());
    Ok(())
}

/// A literal that holds exactly when the blank comes to a cell that held no required tile.
fn is_neutral_step(
    cnf: &mut Cnf<'_>,
    start: &Position,
    before: &[Vec<Lit>],
    after: &[Vec<Lit>],
) -> Lit {
    if !start.is_partial() {
        return Lit::FALSE;
    }
    let neutral = cnf.variable();
    for (cell, &blank_comes) in after[start.blank_home].iter().enumerate() {
        let tiles_here = start.required_tiles().map(|(_, home)| before[home][cell]);
        let tiles_here = tiles_here.collect_vec();
        for &was_here in &tiles_here {
            cnf.add([!blank_comes, !was_here, !neutral]);
        }
        cnf.add(tiles_here.into_iter().chain([!blank_comes, neutral]));
    }
    neutral
}

/// A literal that holds exactly when the move between two steps takes its tile away from home,
/// unless that tile is free.
fn is_wrong_move(
    cnf: &mut Cnf<'_>,
    start: &Position,
    before: &[Vec<Lit>],
    after: &[Vec<Lit>],
) -> Lit {
    let shape = start.shape;
    let wrong = cnf.variable();
    for (_, home) in start.required_tiles() {
        for (cell, &was_here) in before[home].iter().enumerate() {
            for next in shape.neighbours(cell) {
                let away = shape.distance(next, home) > shape.distance(cell, home);
                cnf.add([!was_here, !after[home][next], wrong.signed(away)]);
            }
        }
    }
    wrong
}
