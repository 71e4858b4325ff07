//! What each encoding supplies.

use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::sat::backend::Branching;
use crate::sat::cnf::Cnf;

pub(super) struct Definition {
    pub summary: &'static str,
    /// Requires the walk to bring the tiles home.
    pub tiles: fn(&mut Cnf<'_>, &Position, &Walk) -> Stoppable<()>,
    /// How a solver that takes advice should branch.
    pub branching: Branching,
}
