//! Shortest plans by SAT: raise the depth until a plan exists.
//!
//! It starts from the Manhattan distance and shares no search or table with IDA*, so each can check the other.

use super::moves::Shape;
use super::position::Position;
use super::{Encoding, Move};
use crate::base::outcome::Stoppable;
use crate::sat::session::Session;
use crate::sat::{Backend, Options};
use crate::{Budget, Progress, Stats};
use itertools::Itertools;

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
        Session::load_with(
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
        if session.solve()? {
            let cells = walk
                .blank
                .iter()
                .filter_map(|cells| cells.iter().position(|&literal| session.holds(literal)))
                .collect_vec();
            if let Some(shorter) = depth.checked_sub(1).filter(|_| options.proof.is_some()) {
                load(shorter, &mut Stats::default())?
                    .0
                    .certify(&format!("no plan has {shorter} moves or fewer"))?;
            }
            return Ok(moves(start.shape, &cells));
        }
        depth += 2;
    }
}

/// The moves of the blank's walk through these cells, as far as each is next to the last.
pub(super) fn moves(shape: Shape, cells: &[usize]) -> Vec<Move> {
    cells
        .iter()
        .tuple_windows()
        .map_while(|(&blank, &source)| shape.move_between(blank, source))
        .collect()
}
