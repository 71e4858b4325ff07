//! The best solution that is known while an exact search raises its lower bound.
//!
//! The search calls this between iterations, and it runs passes of the quick engine. That serves
//! two ends. A search that is stopped still has a solution to give. And once the bound reaches the
//! solution's cost, it is proved cheapest, which spares the last and largest iteration.
//!
//! The passes get a share of the search's nodes, not of its seconds, so without a timeout a search
//! on one thread does the same on every run.

use super::metric::Metric;
use super::moves::Move;
use super::position::Position;
use super::quick::Shortener;
use crate::base::clock::Instant;
use crate::{Budget, Stop};
use std::time::Duration;

/// The passes generate one node for this many of the exact search.
const SEARCH_NODES_PER_PASS_NODE: u64 = 16;
/// No pass is made until the passes are due this many nodes. Most 15-puzzles are solved by then.
const MIN_PASS_NODES: u64 = 200_000;
/// A pass generates about this many times the nodes of the one before.
const PASS_GROWTH: u64 = 3;

/// An iteration is feared to take this many times as long as the one before.
const ITERATION_GROWTH: u32 = 10;
/// Before work that may outlast the timeout, the passes get one part in this many of the time left.
const PARTS_OF_TIME_LEFT: u32 = 3;
/// Before tables under a timeout, the passes get one part in this many of the tables' time.
const PARTS_OF_TABLE_TIME: u32 = 8;

/// A first solution for a board of up to this many cells takes a millisecond or so, and is made
/// even if the timeout has passed.
const MAX_CELLS_SOLVED_AT_ONCE: usize = 400;

pub(super) struct BestKnown {
    /// The position and its metric, or `None` if no solution is to be looked for.
    problem: Option<(Position, Metric)>,
    shortener: Option<Shortener>,
    /// The nodes expected of all iterations so far, with the one that is about to begin.
    search_nodes: u64,
    last_pass_nodes: u64,
    /// When the last iteration began, if there is a timeout and no tables have come since.
    iteration_began: Option<Instant>,
    has_had_share_of_time_left: bool,
}

impl BestKnown {
    /// One that never looks for a solution, and leaves all of the work to the search.
    pub fn none() -> Self {
        Self {
            problem: None,
            shortener: None,
            search_nodes: 0,
            last_pass_nodes: 0,
            iteration_began: None,
            has_had_share_of_time_left: false,
        }
    }

    /// For a solvable position. It does no work until the search calls it.
    pub fn new(start: &Position, metric: Metric) -> Self {
        Self {
            problem: Some((start.clone(), metric)),
            ..Self::none()
        }
    }

    /// The shortest solution so far, which has not been checked.
    pub fn moves(&self) -> Option<&[Move]> {
        self.shortener.as_ref().map(Shortener::moves)
    }

    /// Takes its share of an iteration that will generate about `expected_nodes`. It gives a
    /// solution as soon as it has one that `meets_bound`, and the iteration is then not needed.
    pub fn before_iteration(
        &mut self,
        expected_nodes: u64,
        meets_bound: impl Fn(&[Move]) -> bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let last_iteration = self.iteration_began.map(|began| began.elapsed());
        self.search_nodes = self.search_nodes.saturating_add(expected_nodes);
        let nodes_due = self.search_nodes / SEARCH_NODES_PER_PASS_NODE;
        if nodes_due >= MIN_PASS_NODES || budget.has_deadline() {
            self.find_first(budget)?;
        }
        if nodes_due >= MIN_PASS_NODES {
            self.shorten(nodes_due, &meets_bound, budget)?;
        }

        if let Some(time_left) = budget.time_left() {
            let feared = last_iteration.unwrap_or_default() * ITERATION_GROWTH;
            if feared > time_left && !self.has_had_share_of_time_left {
                self.has_had_share_of_time_left = true;
                self.shorten_for(time_left / PARTS_OF_TIME_LEFT, &meets_bound, budget)?;
            }
            self.iteration_began = Some(Instant::now());
        }
        match self.moves() {
            Some(moves) if meets_bound(moves) => Ok(Some(moves.to_vec())),
            _ => Ok(None),
        }
    }

    /// Makes sure of a fair solution before tables are built or loaded, which will take about
    /// `expected`, in case the timeout comes first.
    pub fn before_tables(&mut self, expected: Duration, budget: &Budget) -> Result<(), Stop> {
        let Some(time_left) = budget.time_left() else {
            return Ok(());
        };
        // The tables' time says nothing about that of the next iteration.
        self.iteration_began = None;
        self.find_first(budget)?;
        if expected * ITERATION_GROWTH > time_left {
            let time = Duration::min(
                expected / PARTS_OF_TABLE_TIME,
                time_left / PARTS_OF_TIME_LEFT,
            );
            self.shorten_for(time, &|_| false, budget)?;
        }
        Ok(())
    }

    /// Makes sure of some solution before a search that has no iterations to share, in case the
    /// timeout comes first.
    pub fn before_whole_search(&mut self, budget: &Budget) -> Result<(), Stop> {
        if budget.has_deadline() {
            self.find_first(budget)?;
        }
        Ok(())
    }

    fn find_first(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.shortener.is_none()
            && let Some((start, metric)) = &self.problem
        {
            let first = match Shortener::new(start, *metric, budget) {
                Err(Stop::Time) if start.shape.cells() <= MAX_CELLS_SOLVED_AT_ONCE => {
                    Shortener::new(start, *metric, &Budget::default().memory(budget.bytes()))
                }
                other => other,
            };
            self.shortener = Some(first?);
        }
        Ok(())
    }

    /// Makes passes while the next is likely to keep their nodes within `max_nodes` in all.
    fn shorten(
        &mut self,
        max_nodes: u64,
        meets_bound: &dyn Fn(&[Move]) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let Some(shortener) = &mut self.shortener else {
            return Ok(());
        };
        while !shortener.is_exhausted() && !meets_bound(shortener.moves()) {
            let nodes_before = shortener.generated();
            if nodes_before + PASS_GROWTH * self.last_pass_nodes > max_nodes {
                break;
            }
            shortener.shorten(budget)?;
            self.last_pass_nodes = shortener.generated() - nodes_before;
            // A pass that counts no nodes must not let this loop run without end.
            if self.last_pass_nodes == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Makes passes for this long, and cuts the last one short.
    fn shorten_for(
        &mut self,
        time: Duration,
        meets_bound: &dyn Fn(&[Move]) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let share = budget.clone().timeout(time).started();
        match self.shorten(u64::MAX, meets_bound, &share) {
            // The share's time is up, which stops the search only if its own is too.
            Err(Stop::Time) => budget.check(),
            other => other,
        }
    }
}
