//! Setting up A* and IDA* for a position: which heuristic and tables they get, and whether IDA* is
//! the tuned one or the generic one.

use super::costs::Costs;
use super::heuristics::Heuristic;
use super::idastar::IdaStar;
use super::moves::Move;
use super::pdb::{PatternSet, Tables};
use super::position::Position;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Stats};
use std::sync::Arc;

/// Easy boards are solved sooner than tables are loaded, so the search first generates this many
/// nodes without them.
const NODES_BEFORE_LOADING_TABLES: u64 = 5000;

/// The same where the tables must first be built, which might take all of a short timeout.
const NODES_BEFORE_BUILDING_TABLES: u64 = 2_000_000;

pub(super) struct HeuristicSearch<'a> {
    /// A solvable position.
    pub start: &'a Position,
    pub costs: Costs,
    /// `None` is the best bound that is admissible for the costs.
    pub heuristic: Option<Heuristic>,
    pub tables: &'a Tables,
    pub budget: &'a Budget,
}

impl HeuristicSearch<'_> {
    /// Whether the tuned IDA* has this heuristic under these costs.
    pub fn can_be_tuned(&self) -> bool {
        match self.heuristic {
            None => true,
            Some(Heuristic::Manhattan | Heuristic::Conflict | Heuristic::Pdb) => {
                self.costs.is_unit()
            }
            Some(_) => false,
        }
    }

    /// A cheapest solution, by the tuned IDA*.
    pub fn run_tuned(&self, stats: &mut Stats) -> Stoppable<Vec<Move>> {
        debug_assert!(self.can_be_tuned());
        let without_tables = match self.heuristic {
            Some(Heuristic::Manhattan) => Heuristic::Manhattan,
            _ => Heuristic::Conflict,
        };
        stats.heuristic = Some(without_tables.name());
        let mut search = IdaStar {
            start: self.start,
            costs: self.costs,
            conflicts: without_tables == Heuristic::Conflict,
            tables: None,
            node_limit: u64::MAX,
            budget: self.budget,
        };
        if self.heuristic.is_none() && !self.tables.are_loaded_or_requested(self.start) {
            let first_attempt = IdaStar {
                node_limit: self.nodes_before_tables(),
                ..search
            };
            if let Some(moves) = first_attempt.run(stats)? {
                return Ok(moves);
            }
        }
        let patterns = self.patterns()?;
        if patterns.is_some() {
            stats.heuristic = Some(Heuristic::Pdb.name());
        }
        search.tables = patterns.as_deref();
        match search.run(stats)? {
            Some(moves) => Ok(moves),
            None => Err(Error::self_check("IDA* gave up on a solvable board").into()),
        }
    }

    fn nodes_before_tables(&self) -> u64 {
        if self.budget.has_deadline() && !self.tables.are_built(self.start) {
            NODES_BEFORE_BUILDING_TABLES
        } else {
            NODES_BEFORE_LOADING_TABLES
        }
    }

    /// Loads or builds the pattern databases, if the heuristic uses them and the shape has any.
    fn patterns(&self) -> Stoppable<Option<Arc<PatternSet>>> {
        match self.heuristic {
            None | Some(Heuristic::Pdb) => self.tables.get(self.start, self.budget),
            Some(_) => Ok(None),
        }
    }
}
