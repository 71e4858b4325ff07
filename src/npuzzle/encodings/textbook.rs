//! The textbook encoding: a variable for each tile, cell and step, and nothing about distances.

use super::definition::Definition;
use super::placements::placements;
use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::sat::backend::Branching;
use crate::sat::cnf::Cnf;

pub(super) const DEFINITION: Definition = Definition {
    summary: "a variable for each tile, cell and step",
    tiles,
    branching: Branching::Free,
};

fn tiles(cnf: &mut Cnf<'_>, start: &Position, walk: &Walk) -> Stoppable<()> {
    let any_detour = usize::MAX;
    placements(cnf, start, walk, any_detour)?;
    Ok(())
}
