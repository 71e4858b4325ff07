//! Setting up the tuned IDA* for a position: which heuristic and tables it gets, and when.
//!
//! It makes up to three attempts, each with tables that take longer to get: with none, with those
//! of one partition, and with all. Each but the last gives up after a number of nodes.
//!
//! It serves whole goals in the single-tile metric, under any costs.

use super::best_known::BestKnown;
use super::costs::Costs;
use super::heuristics::Heuristic;
use super::idastar::{IdaStar, Prices};
use super::metric::Metric;
use super::moves::Move;
use super::pdb::{Partitions, PatternSet, Tables};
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

/// The other partitions have five times the tables of the first, so the search generates this many
/// nodes before it loads them.
const NODES_BEFORE_OTHER_PARTITIONS: u64 = 5_000_000;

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
    sets: Vec<Arc<PatternSet>>,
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
        let search = self.search_with(&first.sets, u64::MAX);
        Ok(search.others_as_cheap(&first.moves, stats, visit)?)
    }

    fn prove_one(&self, best: &mut BestKnown, stats: &mut Stats) -> Stoppable<ProvedSolution> {
        debug_assert!(self.is_available());
        stats.heuristic = Some(self.heuristic_without_tables().name());
        if self.heuristic.is_none() && !self.tables.are_loaded_or_requested(self.start) {
            let node_limit = self.nodes_before_tables();
            if let Some(proved) = self.attempt(Vec::new(), node_limit, best, stats)? {
                return Ok(proved);
            }
        }
        let mut partitions = Partitions::First;
        if self.can_use_other_partitions() {
            if self.tables.has_more_to_load(self.start) {
                let sets = self.load(Partitions::First, best)?;
                let node_limit = NODES_BEFORE_OTHER_PARTITIONS;
                if let Some(proved) = self.attempt(sets, node_limit, best, stats)? {
                    return Ok(proved);
                }
            }
            partitions = Partitions::All;
        }
        let sets = self.load(partitions, best)?;
        match self.attempt(sets, u64::MAX, best, stats)? {
            Some(proved) => Ok(proved),
            None => Err(Error::self_check("IDA* gave up on a solvable board").into()),
        }
    }

    /// A search with these tables, which gives `None` if it reaches the node limit.
    fn attempt(
        &self,
        sets: Vec<Arc<PatternSet>>,
        node_limit: u64,
        best: &mut BestKnown,
        stats: &mut Stats,
    ) -> Stoppable<Option<ProvedSolution>> {
        if !sets.is_empty() {
            stats.heuristic = Some(Heuristic::Pdb.name());
        }
        let moves = self.search_with(&sets, node_limit).cheapest(best, stats)?;
        Ok(moves.map(|moves| ProvedSolution { moves, sets }))
    }

    fn search_with<'a>(&'a self, tables: &'a [Arc<PatternSet>], node_limit: u64) -> IdaStar<'a> {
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

    fn uses_tables(&self) -> bool {
        matches!(self.heuristic, None | Some(Heuristic::Pdb))
    }

    fn can_use_other_partitions(&self) -> bool {
        let start = self.start;
        let prices = Prices::new(self.costs, start.shape, start.blank, start.blank_home);
        self.uses_tables() && prices.are_uniform()
    }

    /// Loads or builds the pattern databases, if the heuristic uses them and the shape has any.
    fn load(&self, which: Partitions, best: &mut BestKnown) -> Stoppable<Vec<Arc<PatternSet>>> {
        if !self.uses_tables() {
            return Ok(Vec::new());
        }
        if self.budget.has_deadline() {
            best.before_tables(self.tables.time_to_get(self.start, which), self.budget)?;
        }
        self.tables.get_sets(self.start, which, self.budget)
    }
}
