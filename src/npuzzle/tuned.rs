//! Setting up the tuned IDA* for a position: which heuristic and tables it gets, and when.
//!
//! It serves whole goals in the single-tile metric, under any costs.

use super::best_known::BestKnown;
use super::costs::Costs;
use super::heuristics::Heuristic;
use super::idastar::IdaStar;
use super::metric::Metric;
use super::moves::Move;
use super::pdb::{PatternSet, Tables};
use super::position::Position;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Stats};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Easy boards are solved sooner than tables are loaded, so the search first generates this many
/// nodes without them.
const NODES_BEFORE_LOADING_TABLES: u64 = 5000;

/// The same where the tables must first be built, which might take all of a short timeout.
const NODES_BEFORE_BUILDING_TABLES: u64 = 2_000_000;

pub(super) struct TunedSearch<'a> {
    /// A solvable position.
    pub start: &'a Position,
    pub costs: Costs,
    /// `None` is the best bound that is admissible for the costs.
    pub heuristic: Option<Heuristic>,
    pub tables: &'a Tables,
    pub budget: &'a Budget,
}

/// A cheapest solution, and the tables with which it was proved so.
struct ProvedSolution {
    moves: Vec<Move>,
    patterns: Option<Arc<PatternSet>>,
}

impl TunedSearch<'_> {
    /// Whether the tuned IDA* has this heuristic under these costs.
    pub fn is_available(&self) -> bool {
        match self.heuristic {
            None => true,
            Some(Heuristic::Manhattan | Heuristic::Conflict | Heuristic::Pdb) => {
                self.costs.is_unit()
            }
            Some(_) => false,
        }
    }

    /// A cheapest solution. After a stop, `best` holds the best that was found.
    pub fn cheapest(&self, best: &mut BestKnown, stats: &mut Stats) -> Stoppable<Vec<Move>> {
        Ok(self.prove_one(best, stats)?.moves)
    }

    /// Gives each cheapest solution to `visit` once, until it breaks off.
    pub fn all_cheapest(
        &self,
        stats: &mut Stats,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Stoppable<()> {
        let first = self.prove_one(&mut BestKnown::new(self.start, Metric::Single), stats)?;
        if visit(&first.moves).is_break() {
            return Ok(());
        }
        let search = self.search_with(first.patterns.as_deref(), u64::MAX);
        Ok(search.others_as_cheap(&first.moves, stats, visit)?)
    }

    fn prove_one(&self, best: &mut BestKnown, stats: &mut Stats) -> Stoppable<ProvedSolution> {
        debug_assert!(self.is_available());
        stats.heuristic = Some(self.heuristic_without_tables().name());
        if self.heuristic.is_none() && !self.tables.are_loaded_or_requested(self.start) {
            let first_attempt = self.search_with(None, self.nodes_before_tables());
            if let Some(moves) = first_attempt.cheapest(best, stats)? {
                let patterns = None;
                return Ok(ProvedSolution { moves, patterns });
            }
        }
        let patterns = self.patterns(best)?;
        if patterns.is_some() {
            stats.heuristic = Some(Heuristic::Pdb.name());
        }
        let search = self.search_with(patterns.as_deref(), u64::MAX);
        match search.cheapest(best, stats)? {
            Some(moves) => Ok(ProvedSolution { moves, patterns }),
            None => Err(Error::self_check("IDA* gave up on a solvable board").into()),
        }
    }

    fn search_with<'a>(&'a self, tables: Option<&'a PatternSet>, node_limit: u64) -> IdaStar<'a> {
        IdaStar {
            start: self.start,
            costs: self.costs,
            conflicts: self.heuristic_without_tables() == Heuristic::Conflict,
            tables,
            node_limit,
            budget: self.budget,
        }
    }

    fn heuristic_without_tables(&self) -> Heuristic {
        match self.heuristic {
            Some(Heuristic::Manhattan) => Heuristic::Manhattan,
            _ => Heuristic::Conflict,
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
    fn patterns(&self, best: &mut BestKnown) -> Stoppable<Option<Arc<PatternSet>>> {
        if !matches!(self.heuristic, None | Some(Heuristic::Pdb)) {
            return Ok(None);
        }
        if self.budget.has_deadline() {
            best.before_tables(self.tables.time_to_get(self.start), self.budget)?;
        }
        self.tables.get(self.start, self.budget)
    }
}
