//! Iterative deepening: raising the bound until a solution fits it, with ever larger tables.
//!
//! The first bound is a lower bound, and none that a solution could have is passed over. So the
//! first solution is a cheapest.

use super::crossings::Crossings;
use super::dead_ends::DeadEnds;
use super::depth_first::{BoundedTree, TreeWalk, moves_of};
use super::lookups::LookupSet;
use super::store::GoalTables;
use super::target::SearchTarget;
use crate::base::locks::lock;
use crate::base::outcome::Stoppable;
use crate::host::parallel;
use crate::npuzzle::best_known::BestKnown;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use crate::npuzzle::tile_run::TileRun;
use crate::{Budget, Progress, Stats, Stop};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};

/// An iteration is expected to generate this many times the nodes of the one before.
const ITERATION_GROWTH: u64 = 3;
/// An iteration that is expected to be smaller runs on the calling thread.
const MIN_PARALLEL_NODES: u64 = 100_000;
const TASKS_PER_THREAD: usize = 256;

/// A search for the cheapest solutions, for any goal and in either metric.
pub struct AbstractSearch<'a> {
    /// A position that can be solved.
    pub start: &'a Position,
    pub metric: Metric,
    pub budget: &'a Budget,
}

impl AbstractSearch<'_> {
    /// A cheapest solution.
    pub fn cheapest(&self, best: &mut BestKnown, stats: &mut Stats) -> Stoppable<Vec<Move>> {
        Ok(Deepening::new(self).solve(best, stats)?)
    }

    /// Visits each cheapest solution once, until `visit` breaks.
    pub fn all_cheapest(
        &self,
        stats: &mut Stats,
        visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Stoppable<()> {
        // Finding one solution first lets all the iterations before the last use the threads.
        let mut deepening = Deepening::new(self);
        deepening.solve(&mut BestKnown::none(), stats)?;
        let poll = || self.budget.check();
        let tree = deepening.tree(&poll);
        let mut walk = TreeWalk::new(&tree);
        let ended = walk.visit_paths(&[], tree.bound, &mut |runs| visit(&moves_of(runs)));
        walk.hand_in_counts(stats);
        Ok(ended?)
    }
}

/// A search that stands at one iteration.
struct Deepening<'a> {
    start: &'a Position,
    budget: &'a Budget,
    target: SearchTarget,
    crossings: Crossings,
    lookups: Arc<LookupSet>,
    bound: usize,
    expected_nodes: u64,
}

impl<'a> Deepening<'a> {
    fn new(search: &AbstractSearch<'a>) -> Self {
        let target = SearchTarget::of(search.start, search.metric);
        let crossings = Crossings::new(search.start, &target);
        Self {
            start: search.start,
            budget: search.budget,
            target,
            bound: crossings.bound(0).min(crossings.bound(1)),
            crossings,
            lookups: Arc::default(),
            expected_nodes: 0,
        }
    }

    /// A cheapest solution. The bound is left at its cost.
    fn solve(&mut self, best: &mut BestKnown, stats: &mut Stats) -> Result<Vec<Move>, Stop> {
        let metric = self.target.metric;
        let tables = GoalTables::shared(&self.target);
        stats.heuristic = Some("crossings");
        loop {
            stats.lower_bound = Some(self.bound as f64);
            self.budget.report(Progress::LowerBound(self.bound as f64));
            self.budget.check()?;
            let meets_bound = |moves: &[Move]| metric.count(moves) <= self.bound;
            let known = best.before_iteration(self.expected_nodes, meets_bound, self.budget)?;
            if let Some(moves) = known {
                return Ok(moves);
            }
            self.lookups = tables.for_iteration(self.expected_nodes, best, self.budget)?;
            if !self.lookups.lookups.is_empty() {
                stats.heuristic = Some("colourings");
            }

            let generated_before = stats.generated;
            let ended = self.iterate(stats);
            let nodes = stats.generated - generated_before;
            tables.add_work(nodes);
            if let Some(moves) = ended? {
                return Ok(moves);
            }
            self.bound += self.bound_step();
            self.expected_nodes = nodes.saturating_mul(ITERATION_GROWTH);
        }
    }

    /// If the blank has a home, all solutions have the same parity in the single-tile metric, and
    /// the first bound has it too.
    fn bound_step(&self) -> usize {
        if self.target.metric == Metric::Single && self.target.blank_home.is_some() {
            2
        } else {
            1
        }
    }

    fn tree<'t>(&'t self, poll: &'t (dyn Fn() -> Result<(), Stop> + Sync)) -> BoundedTree<'t> {
        BoundedTree {
            start: self.start,
            metric: self.target.metric,
            bound: self.bound,
            crossings: &self.crossings,
            lookups: &self.lookups.lookups,
            dead_ends: DeadEnds::new(&self.target, self.expected_nodes, self.budget.bytes()),
            poll,
        }
    }

    /// A solution within the bound, if there is one.
    fn iterate(&self, stats: &mut Stats) -> Result<Option<Vec<Move>>, Stop> {
        let solution = OnceLock::new();
        let poll = || match solution.get() {
            Some(_) => Err(Stop::Interrupt),
            None => self.budget.check(),
        };
        let tree = self.tree(&poll);
        let prefixes = &self.split(&tree, stats)?;

        let stats = &Mutex::new(stats);
        let keep_solution = |runs: &[TileRun]| {
            solution.get_or_init(|| moves_of(runs));
            ControlFlow::Break(())
        };
        let new_worker = || {
            let mut walk = TreeWalk::new(&tree);
            let mut keep_solution = &keep_solution;
            move |task: usize| {
                poll()?;
                let ended = walk.visit_paths(&prefixes[task], self.bound, &mut keep_solution);
                walk.hand_in_counts(&mut lock(stats));
                ended
            }
        };
        let ended = parallel::spread(self.budget, prefixes.len(), new_worker);

        // Once there is a solution, the other tasks end as if they were interrupted.
        match solution.get() {
            Some(moves) => Ok(Some(moves.clone())),
            None => ended.map(|()| None),
        }
    }

    /// Enough paths of one length to keep the threads busy. Each solution starts with one of them.
    fn split(&self, tree: &BoundedTree<'_>, stats: &mut Stats) -> Result<Vec<Vec<TileRun>>, Stop> {
        let mut prefixes = vec![Vec::new()];
        let threads = self.budget.thread_count();
        if threads == 1 || self.expected_nodes < MIN_PARALLEL_NODES {
            return Ok(prefixes);
        }
        let mut walk = TreeWalk::new(tree);
        let mut length = 0;
        while length < self.bound && (1..threads * TASKS_PER_THREAD).contains(&prefixes.len()) {
            length += 1;
            let mut longer = Vec::new();
            for prefix in &prefixes {
                walk.visit_paths(prefix, length, &mut |runs| {
                    longer.push(runs.to_vec());
                    ControlFlow::Continue(())
                })?;
            }
            prefixes = longer;
        }
        walk.hand_in_counts(stats);
        Ok(prefixes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Threads;
    use crate::npuzzle::abstraction::colourings;
    use crate::npuzzle::{Board, Goal};
    use itertools::iproduct;

    const MAX_ENTRIES: u64 = 100_000;

    /// The solutions within the bound, from each of the prefixes that the search splits into.
    fn solutions(deepening: &Deepening<'_>) -> Vec<Vec<Move>> {
        let tree = deepening.tree(&|| Ok(()));
        let mut walk = TreeWalk::new(&tree);
        let mut solutions = Vec::new();
        for prefix in deepening.split(&tree, &mut Stats::default()).unwrap() {
            let mut keep = |runs: &[TileRun]| {
                solutions.push(moves_of(runs));
                ControlFlow::Continue(())
            };
            walk.visit_paths(&prefix, tree.bound, &mut keep).unwrap();
        }
        solutions
    }

    /// Which tables a search gets depends on the searches before it, so here each is tried in turn.
    #[test]
    fn tables_and_threads_leave_the_cheapest_solutions_as_they_are() {
        let budget = &Budget::default().threads(Threads::new(2));
        let shapes = [(3, 3), (4, 2), (2, 3)];
        let goals = [Goal::BlankLast, Goal::Snail, Goal::FirstRow, Goal::Fringe];
        for ((width, height), goal, &metric) in iproduct!(shapes, &goals, Metric::ALL) {
            let solved = Board::solved(width, height, goal).unwrap();
            let start = &Position::of(&solved.shuffled(1, 0));
            let mut deepening = Deepening::new(&AbstractSearch {
                start,
                metric,
                budget,
            });
            let mut expected = solutions(&deepening);
            while expected.is_empty() {
                deepening.bound += 1;
                expected = solutions(&deepening);
            }

            deepening.expected_nodes = MIN_PARALLEL_NODES;
            assert_eq!(solutions(&deepening), expected);
            let found = deepening.iterate(&mut Stats::default()).unwrap();
            assert!(expected.contains(&found.unwrap()));

            let mut plans = colourings::plans(&deepening.target);
            plans.retain(|plan| plan.entries() <= MAX_ENTRIES);
            assert!(!plans.is_empty());
            for plan in plans {
                deepening.lookups = Arc::new(plan.build(budget).unwrap());
                assert_eq!(solutions(&deepening), expected, "{start:?} {metric}");
            }
        }
    }
}
