//! The textbook encoding: a variable for each tile, cell and step, and nothing about distances.

use super::placements::placements;
use super::{Branching, Definition};

pub(super) const DEFINITION: Definition = Definition {
    summary: "a variable for each tile, cell and step",
    tiles: |cnf, start, walk| placements(cnf, start, walk, usize::MAX).map(drop),
    branching: Branching::Free,
};
