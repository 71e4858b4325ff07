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
    pub tables: Option<&'a PatternSet>,
    /// The search gives up soon after it has generated this many nodes.
    pub node_limit: u64,
    pub budget: &'a Budget,
}

impl IdaStar<'_> {
    /// A cheapest solution, found with no help from a known one.
    pub fn run(&self, stats: &mut Stats) -> Result<Option<Vec<Move>>, Stop> {
        self.cheapest(&mut BestKnown::none(), stats)
    }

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

    fn iteration(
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Threads;
    use crate::npuzzle::idastar::batched::BatchedSearch;
    use crate::npuzzle::idastar::depth_first::DepthFirstSearch;
    use crate::npuzzle::idastar::dispatch::{run_batched, run_depth_first};
    use crate::npuzzle::idastar::iteration::SubtreeSearch;
    use crate::npuzzle::idastar::pattern_sums::PatternSums;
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
            let shortest = search.cheapest(&mut BestKnown::none(), &mut Stats::default());
            let shortest = shortest.unwrap().unwrap();
            search.tables = Some(&set);
            test(&search, &sums, shortest.len() as u64);
        }
    }

    fn iteration_of<'a>(search: &'a IdaStar, bound: u64, previous_nodes: u64) -> Iteration<'a> {
        let iteration = search.iteration(bound, previous_nodes, Redundancy::NoShorter);
        iteration.unwrap()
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
                let iteration = iteration_of(search, shortest - 2, previous_nodes);
                assert_eq!(
                    nodes(run_batched::<2, 3, 16>(&iteration, sums, Wanted::First)),
                    nodes(run_depth_first(&iteration, sums, Wanted::First))
                );
            }
        });
    }

    #[test]
    fn both_searches_generate_the_same_nodes_below_a_prefix() {
        let mut compared = 0;
        for_each_board(&Budget::default(), |search, sums, shortest| {
            let iteration = iteration_of(search, shortest - 2, PREVIOUS_NODES);
            let mut plain = DepthFirstSearch::new(&iteration, sums.clone());
            let mut batched = BatchedSearch::<2, 3, 16>::new(&iteration, sums);
            for prefix in plain.clone().split(10).unwrap() {
                plain.search_below(&prefix, &mut Wanted::First).unwrap();
                batched.search_below(&prefix, &mut Wanted::First).unwrap();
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
            let iteration = iteration_of(search, shortest - 2, PREVIOUS_NODES);
            let mut alone = DepthFirstSearch::new(&iteration, sums.clone());
            alone.search_below(&[], &mut Wanted::First).unwrap();
            let expected = alone.take_counts();
            assert_eq!(
                nodes(run_depth_first(&iteration, sums, Wanted::First)),
                (expected.expanded, expected.generated)
            );

            let last = iteration_of(search, shortest, PREVIOUS_NODES);
            let exit = run_batched::<2, 3, 16>(&last, sums, Wanted::First).exit;
            let Some(EarlyExit::Solved(moves)) = exit else {
                panic!("the iteration ended with {exit:?}");
            };
            assert_eq!(moves.len() as u64, shortest);
        });
    }
}
