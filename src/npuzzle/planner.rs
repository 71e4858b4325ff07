//! Shortest plans by SAT: raise the depth until a plan exists.
//!
//! It starts from the Manhattan distance and shares no search or table with IDA*, so each can check
//! the other. All plans for a board have the same parity, so the depth rises by two.

use super::encodings::{Encoding, Walk};
use super::moves::Move;
use super::position::Position;
use crate::base::outcome::Stoppable;
use crate::sat::session::SatSession;
use crate::sat::{Backend, Options};
use crate::{Budget, Progress, Stats};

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
    let load = |depth: usize, stats: &mut Stats| {
        SatSession::load_with(
            options,
            Backend::Cadical,
            encoding.branching(),
            budget,
            stats,
            |cnf| encoding.encode(cnf, start, depth),
        )
    };
    let mut depth = start.manhattan();
    loop {
        stats.lower_bound = Some(depth as f64);
        budget.report(Progress::LowerBound(depth as f64));
        let (mut session, walk) = load(depth, stats)?;
        if session.solve_counting(&[], stats)? {
            let cells = cells_of_blank(&mut session, &walk);
            if options.proof.is_some() && depth > 0 {
                let shorter = depth - 1;
                let (refutable, _) = load(shorter, &mut Stats::default())?;
                refutable.certify(&format!("no plan has {shorter} moves or fewer"))?;
                stats.has_proof = true;
            }
            return Ok(start.shape.moves_through(&cells));
        }
        depth += 2;
    }
}

/// The blank's cell at each step, in the model that the session has found.
fn cells_of_blank(session: &mut SatSession, walk: &Walk) -> Vec<usize> {
    walk.blank
        .iter()
        .map_while(|by_cell| by_cell.iter().position(|&literal| session.holds(literal)))
        .collect()
}
