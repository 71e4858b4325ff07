//! Iterative deepening: raising the bound until a solution fits it.
//!
//! The heuristic is admissible, and each bound is the least cost that exceeded the one before. So
//! every bound is a lower bound on the cost of a solution, and the first solution within it is a
//! cheapest, whether an iteration finds it or it was known before.

use super::dispatch::{self, ChosenHeuristic};
use super::iteration::{EarlyExit, Iteration, IterationResult, Wanted};
use super::prices::Prices;
use super::redundant::{self, Redundancy};
use crate::npuzzle::best_known::BestKnown;
use crate::npuzzle::costs::in_units;
use crate::npuzzle::pdb::PatternSet;
use crate::npuzzle::position::Position;
use crate::npuzzle::{Costs, Move};
use crate::{Budget, Progress, Stats, Stop};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Under uniform prices, an iteration generates about this many times the nodes of the one before.
/// Otherwise the bound rises in small steps, and iterations hardly grow.
const UNIFORM_GROWTH: u64 = 8;

/// A search for cheapest solutions.
pub struct IdaStar<'a> {
    /// A position that can be solved.
    pub start: &'a Position,
    pub costs: Costs,
    /// Whether linear conflicts are added to the Manhattan distance, wherever that is used.
    pub conflicts: bool,
    /// The tables of any number of partitions. Uneven prices use only the first.
    pub tables: &'a [Arc<PatternSet>],
    /// The search gives up soon after it has generated this many nodes.
    pub node_limit: u64,
    pub budget: &'a Budget,
}

impl IdaStar<'_> {
    /// A cheapest solution, or `None` if the node limit was reached first.
    pub fn cheapest(
        &self,
        best: &mut BestKnown,
        stats: &mut Stats,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let prices = self.prices();
        let growth = if prices.are_uniform() {
            UNIFORM_GROWTH
        } else {
            1
        };
        let heuristic = self.heuristic();
        let mut bound = heuristic.first_bound();
        let mut previous_nodes = 0;
        loop {
            self.report_lower_bound(in_units(prices.real(bound)), stats);
            let meets_bound = |moves: &[Move]| prices.total(moves) <= bound;
            let known = best.before_iteration(growth * previous_nodes, meets_bound, self.budget)?;
            if known.is_some() {
                return Ok(known);
            }
            self.budget.check()?;

            let iteration = self.iteration(bound, previous_nodes, Redundancy::NoShorter)?;
            let IterationResult { counts, exit } = heuristic.run(&iteration, Wanted::First);
            counts.add_to(stats);
            match exit {
                Some(EarlyExit::Solved(moves)) => return Ok(Some(moves)),
                Some(EarlyExit::Stopped(why)) => return Err(why),
                Some(EarlyExit::Abandoned) => return Ok(None),
                None if stats.generated >= self.node_limit => return Ok(None),
                None => {}
            }
            debug_assert!(counts.next_bound > bound);
            bound = counts.next_bound;
            previous_nodes = counts.generated;
        }
    }

    /// Gives `visit` every other solution that costs as little as `cheapest`, until it breaks off.
    /// `stats` must hold the nodes that it took to prove that one, and there must be no node limit.
    pub fn others_as_cheap(
        &self,
        cheapest: &[Move],
        stats: &mut Stats,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        debug_assert_eq!(self.node_limit, u64::MAX);
        let mut visit_others = |moves: &[Move]| {
            if moves == cheapest {
                return ControlFlow::Continue(());
            }
            visit(moves)
        };
        let bound = self.prices().total(cheapest);
        let iteration = self.iteration(bound, stats.generated, Redundancy::Longer)?;
        let wanted = Wanted::Each(&mut visit_others);
        let result = self.heuristic().run(&iteration, wanted);
        result.counts.add_to(stats);
        match result.exit {
            Some(EarlyExit::Stopped(why)) => Err(why),
            _ => Ok(()),
        }
    }

    fn prices(&self) -> Prices {
        let start = self.start;
        Prices::new(self.costs, start.shape, start.blank, start.blank_home)
    }

    fn heuristic(&self) -> Box<dyn ChosenHeuristic + '_> {
        dispatch::choose(self.start, self.prices(), self.conflicts, self.tables)
    }

    fn report_lower_bound(&self, lower_bound: f64, stats: &mut Stats) {
        // An earlier search with another heuristic may have proved more.
        let known = stats.lower_bound.unwrap_or(lower_bound);
        stats.lower_bound = Some(known.max(lower_bound));
        self.budget.report(Progress::LowerBound(lower_bound));
    }

    pub(super) fn iteration(
        &self,
        bound: u64,
        previous_nodes: u64,
        redundancy: Redundancy,
    ) -> Result<Iteration<'_>, Stop> {
        // A path may be cut in favour of another that is no longer only if all moves cost the same.
        let length = if self.prices().are_uniform() {
            redundant::length_worth_finding(previous_nodes)
        } else {
            redundant::REVERSAL_LENGTH
        };
        Ok(Iteration {
            start: self.start,
            budget: self.budget,
            bound,
            node_limit: self.node_limit,
            previous_nodes,
            automaton: redundant::automaton(self.start.shape, length, redundancy, self.budget)?,
            legal_moves: Iteration::legal_moves_of(self.start.shape),
            is_solved: false.into(),
        })
    }
}
