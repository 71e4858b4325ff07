//! Iterative deepening: choosing the heuristic, and raising the bound until a solution fits it.
//!
//! The heuristic is admissible, and each bound is the least cost that exceeded the one before. So
//! every bound is a lower bound on the cost of a solution, and the first solution is a cheapest.

use super::batch;
use super::batched::BatchedSearch;
use super::depth_first::DepthFirstSearch;
use super::incremental::{AxisBounds, IncrementalHeuristic, PriceBound};
use super::iteration::{EarlyExit, Iteration, IterationResult};
use super::pattern_sums::PatternSums;
use super::prices::Prices;
use super::{redundant, tasks};
use crate::npuzzle::costs::in_units;
use crate::npuzzle::pdb::{MAX_CELLS, MAX_PATTERNS, Orientation, PatternSet};
use crate::npuzzle::position::Position;
use crate::npuzzle::{Costs, Move};
use crate::{Budget, Progress, Stats, Stop};

/// A search for a cheapest solution.
pub struct IdaStar<'a> {
    /// A position that can be solved.
    pub start: &'a Position,
    pub costs: Costs,
    /// Whether linear conflicts are added to the Manhattan distance, wherever that is used.
    pub conflicts: bool,
    pub tables: Option<&'a PatternSet>,
    /// The search gives up soon after it has generated this many nodes.
    pub node_limit: u64,
    pub budget: &'a Budget,
}

impl IdaStar<'_> {
    /// A cheapest solution, or `None` if the node limit was reached first.
    pub fn run(&self, stats: &mut Stats) -> Result<Option<Vec<Move>>, Stop> {
        let prices = self.prices();
        let axis_bounds = || AxisBounds::new(self.start, self.conflicts);
        let Some(set) = self.tables else {
            if prices.are_uniform() {
                return self.run_depth_first(axis_bounds(), stats);
            }
            let heuristic = PriceBound::new(prices, axis_bounds(), axis_bounds());
            return self.run_depth_first(heuristic, stats);
        };

        let orientations = set.orientations(self.start);
        let first = &orientations[0];
        let mirror = orientations.get(1);
        if !prices.are_uniform() {
            let sums = PatternSums::new(set, [first, mirror.unwrap_or(first)], self.start);
            return self.run_depth_first(PriceBound::new(prices, axis_bounds(), sums), stats);
        }
        match mirror {
            Some(mirror) => self.run_batched(set, [first, mirror], stats),
            None => self.run_batched(set, [first], stats),
        }
    }

    fn prices(&self) -> Prices {
        let start = self.start;
        Prices::new(self.costs, start.shape, start.blank, start.blank_home)
    }

    fn run_depth_first(
        &self,
        heuristic: impl IncrementalHeuristic,
        stats: &mut Stats,
    ) -> Result<Option<Vec<Move>>, Stop> {
        self.deepen(heuristic.estimate(), stats, |iteration| {
            search_depth_first(iteration, &heuristic)
        })
    }

    /// Searches in batches, with the smallest nodes that hold the board. There is one size for the
    /// 15-puzzle (3 patterns, 16 cells), one for the 24-puzzle (5 and 25), and one for the rest.
    fn run_batched<const ORIENTATIONS: usize>(
        &self,
        set: &PatternSet,
        orientations: [&Orientation; ORIENTATIONS],
        stats: &mut Stats,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let patterns = set.patterns.len();
        let cells = self.start.shape.cells();
        let sums = PatternSums::new(set, orientations, self.start);
        self.deepen(sums.estimate(), stats, |iteration| {
            if iteration.bound > batch::MAX_BOUND {
                search_depth_first(iteration, &sums)
            } else if patterns <= 3 && cells <= 16 {
                search_batched::<ORIENTATIONS, 3, 16>(iteration, &sums)
            } else if patterns <= 5 && cells <= 25 {
                search_batched::<ORIENTATIONS, 5, 25>(iteration, &sums)
            } else {
                search_batched::<ORIENTATIONS, MAX_PATTERNS, MAX_CELLS>(iteration, &sums)
            }
        })
    }

    /// Calls `search` under rising bounds, until it finds a solution or has to stop.
    fn deepen(
        &self,
        first_bound: u64,
        stats: &mut Stats,
        search: impl Fn(&Iteration<'_>) -> IterationResult,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let prices = self.prices();
        let mut bound = first_bound;
        let mut previous_nodes = 0;
        loop {
            self.report_lower_bound(in_units(prices.real(bound)), stats);
            self.budget.check()?;
            let IterationResult { counts, exit } = search(&self.iteration(bound, previous_nodes)?);
            stats.expanded += counts.expanded;
            stats.generated += counts.generated;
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

    fn report_lower_bound(&self, lower_bound: f64, stats: &mut Stats) {
        // An earlier search with another heuristic may have proved more.
        let known = stats.lower_bound.unwrap_or(lower_bound);
        stats.lower_bound = Some(known.max(lower_bound));
        self.budget.report(Progress::LowerBound(lower_bound));
    }

    fn iteration(&self, bound: u64, previous_nodes: u64) -> Result<Iteration<'_>, Stop> {
        // A path may be cut in favour of another of the same length only if both cost the same.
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
            automaton: redundant::automaton(self.start.shape, length, self.budget)?,
            legal_moves: Iteration::legal_moves_of(self.start.shape),
            is_solved: false.into(),
        })
    }
}

fn search_depth_first(
    iteration: &Iteration<'_>,
    heuristic: &impl IncrementalHeuristic,
) -> IterationResult {
    let search = DepthFirstSearch::new(iteration, heuristic.clone());
    tasks::run(iteration, heuristic, search)
}

fn search_batched<'a, const ORIENTATIONS: usize, const PATTERNS: usize, const CELLS: usize>(
    iteration: &'a Iteration<'a>,
    sums: &PatternSums<'a, ORIENTATIONS>,
) -> IterationResult {
    let search = BatchedSearch::<ORIENTATIONS, PATTERNS, CELLS>::new(iteration, sums);
    tasks::run(iteration, sums, search)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Threads;
    use crate::npuzzle::idastar::iteration::SubtreeSearch;
    use crate::npuzzle::{Board, Goal, Tables};

    /// Enough nodes in the iteration before for one to be cut into ten tasks.
    const PREVIOUS_NODES: u64 = 100_000;

    /// Calls `test` with a search, its heuristic and the optimal length, for some 3x3 boards, which
    /// have two orientations, and some 4x3 boards, whose trees are wide enough to split.
    fn for_each_board(budget: &Budget, mut test: impl FnMut(&IdaStar, &PatternSums<2>, u64)) {
        for index in 0..20 {
            let width = if index < 12 { 3 } else { 4 };
            let solved = Board::solved(width, 3, &Goal::BlankLast).unwrap();
            let start = Position::of(&solved.shuffled(1, index));
            let Ok(Some(set)) = Tables::default().get(&start, budget) else {
                panic!("a small board has tables");
            };
            let orientations = set.orientations(&start);
            let both = [&orientations[0], orientations.last().unwrap()];
            let sums = PatternSums::new(&set, both, &start);
            let mut search = IdaStar {
                start: &start,
                costs: Costs::default(),
                conflicts: true,
                tables: None,
                node_limit: u64::MAX,
                budget,
            };
            let shortest = search.run(&mut Stats::default()).unwrap().unwrap();
            search.tables = Some(&set);
            test(&search, &sums, shortest.len() as u64);
        }
    }

    /// The nodes expanded and generated by an iteration that ran to its end.
    fn nodes(result: IterationResult) -> (u64, u64) {
        assert!(result.exit.is_none());
        (result.counts.expanded, result.counts.generated)
    }

    #[test]
    fn the_batched_search_generates_the_same_nodes_as_the_depth_first_one() {
        for_each_board(&Budget::default(), |search, sums, shortest| {
            for previous_nodes in [0, PREVIOUS_NODES] {
                let iteration = search.iteration(shortest - 2, previous_nodes).unwrap();
                assert_eq!(
                    nodes(search_batched::<2, 3, 16>(&iteration, sums)),
                    nodes(search_depth_first(&iteration, sums))
                );
            }
        });
    }

    #[test]
    fn both_searches_generate_the_same_nodes_below_a_prefix() {
        let mut compared = 0;
        for_each_board(&Budget::default(), |search, sums, shortest| {
            let iteration = search.iteration(shortest - 2, PREVIOUS_NODES).unwrap();
            let mut plain = DepthFirstSearch::new(&iteration, sums.clone());
            let mut batched = BatchedSearch::<2, 3, 16>::new(&iteration, sums);
            for prefix in plain.clone().split(10).unwrap() {
                plain.search_below(&prefix).unwrap();
                batched.search_below(&prefix).unwrap();
                let expected = plain.take_counts();
                let counts = batched.take_counts();
                // Only the batched search counts the nodes along the prefix.
                assert_eq!(counts.expanded, expected.expanded + prefix.len() as u64);
                assert_eq!(counts.generated, expected.generated + prefix.len() as u64);
                compared += 1;
            }
        });
        assert!(compared > 0, "no tree was wide enough to split");
    }

    #[test]
    fn tasks_cover_the_tree_once_and_find_a_shortest_solution() {
        let budget = Budget::default().threads(Threads::new(3));
        for_each_board(&budget, |search, sums, shortest| {
            let iteration = search.iteration(shortest - 2, PREVIOUS_NODES).unwrap();
            let mut alone = DepthFirstSearch::new(&iteration, sums.clone());
            alone.search_below(&[]).unwrap();
            let expected = alone.take_counts();
            assert_eq!(
                nodes(search_depth_first(&iteration, sums)),
                (expected.expanded, expected.generated)
            );

            let iteration = search.iteration(shortest, PREVIOUS_NODES).unwrap();
            let exit = search_batched::<2, 3, 16>(&iteration, sums).exit;
            let Some(EarlyExit::Solved(moves)) = exit else {
                panic!("the iteration ended with {exit:?}");
            };
            assert_eq!(moves.len() as u64, shortest);
        });
    }
}
