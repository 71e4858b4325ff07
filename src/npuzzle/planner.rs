//! Shortest plans by SAT: raise the depth until a plan exists.
//!
//! It starts from the Manhattan distance and shares no search or table with IDA*, so each can check
//! the other. All plans for a board have the same parity, so the depth rises by two.

use super::encodings::Encoding;
use super::moves::Move;
use super::plan_search::PlanSearch;
use super::position::Position;
use crate::base::outcome::Stoppable;
use crate::sat::Options;
use crate::{Budget, Stats};

#[cfg(feature = "lab")]
impl Encoding {
    /// The name of the settings that CaDiCaL in process takes for this encoding, unless they are
    /// its own defaults or the formula is shuffled.
    pub(crate) fn solver_settings(self) -> Option<&'static str> {
        use crate::sat::backend::Branching;

        match self.branching() {
            Branching::Free => None,
            Branching::InOrder => Some("in-order"),
        }
    }
}

/// A shortest plan for a solvable position.
pub(super) fn plan(
    start: &Position,
    encoding: Encoding,
    options: &Options,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<Vec<Move>> {
    stats.encoding = Some(encoding.name());
    let search = PlanSearch {
        encoding,
        options,
        budget,
    };
    search.shortest(start, stats)
}
