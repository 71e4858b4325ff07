//! Counting on one thread, without visiting every grid.
//!
//! The counter branches depth first. It counts equal subproblems once, by its cache, and leaves
//! what remains of a Latin rectangle to a count of factorizations.

use super::count_cache::{CacheLimits, CountCache};
use super::factorizations::Factorizations;
use super::overflow::too_many;
use super::propagator::Propagator;
use super::slices::{self, CountStep};
use super::split;
use super::state::GridState;
use super::width::Width;
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::towers::Puzzle;

const BRANCHES_PER_BUDGET_CHECK: u64 = 16;

/// What a count has found, and the work that it took.
#[derive(Clone, Copy, Default)]
pub struct CountTotals {
    pub solutions: u128,
    pub branches: u64,
    /// By this, tests know that they have exercised the cache.
    pub cache_hits: u64,
}

impl CountTotals {
    /// Adds the totals of a cube, each of whose solutions stands for `weight` of them.
    pub fn add(&mut self, cube: Self, weight: u8) -> Stoppable<()> {
        let weighted = cube.solutions.checked_mul(weight.into());
        self.add_solutions(weighted.ok_or_else(too_many)?)?;
        self.branches += cube.branches;
        self.cache_hits += cube.cache_hits;
        Ok(())
    }

    fn add_solutions(&mut self, solutions: u128) -> Stoppable<()> {
        self.solutions = self.solutions.checked_add(solutions).ok_or_else(too_many)?;
        Ok(())
    }
}

pub struct Counter<'a, L: Width<W>, const W: usize> {
    propagator: Propagator<L, W>,
    budget: &'a Budget,
    /// The whole puzzle, not yet propagated.
    root: GridState<L, W>,
    /// Propagated states. Each is a branch of the one below it.
    stack: Vec<GridState<L, W>>,
    cache: CountCache,
    factorizations: Factorizations<'a>,
    /// Those of the current cube.
    totals: CountTotals,
    /// The solutions of the current cube at which counting may end.
    enough: u128,
}

impl<'a, L: Width<W>, const W: usize> Counter<'a, L, W> {
    pub fn new(puzzle: &Puzzle, budget: &'a Budget, limits: CacheLimits) -> Self {
        let propagator = Propagator::new(puzzle);
        Self {
            root: propagator.start(puzzle),
            propagator,
            budget,
            stack: Vec::new(),
            cache: CountCache::new(limits),
            factorizations: Factorizations::new(budget, limits.graph_bytes),
            totals: CountTotals::default(),
            enough: 0,
        }
    }

    /// Counts the solutions that have the cube's cells: all of them, or at least `enough`.
    pub fn count_cube(&mut self, cube: &[(usize, usize)], enough: u128) -> Stoppable<()> {
        self.totals = CountTotals::default();
        self.enough = enough;
        self.stack.clear();
        let Some(state) = split::restrict(&mut self.propagator, self.root, cube) else {
            return Ok(());
        };
        self.stack.push(state);
        self.count_top()
    }

    /// The totals of the last cube, as far as its count got.
    pub fn totals(&self) -> CountTotals {
        self.totals
    }

    fn wants_more(&self) -> bool {
        self.totals.solutions < self.enough
    }

    /// Adds the solutions of the state on top of the stack to the totals, and pops it.
    fn count_top(&mut self) -> Stoppable<()> {
        let top = self.stack.len() - 1;
        let size = self.propagator.rule().size();
        let key = self.cache.key(&self.stack[top], size);
        if let Some(key) = key
            && let Some(solutions) = self.cache.get(key)
        {
            self.stack.pop();
            self.totals.cache_hits += 1;
            return self.totals.add_solutions(solutions);
        }

        let before = self.totals.solutions;
        while self.wants_more() {
            let has_more = self.count_one_branch(top)?;
            if !has_more {
                break;
            }
        }
        // A count that has reached `enough` may be incomplete, so it is not cached.
        if let Some(key) = key
            && self.wants_more()
        {
            self.cache.insert(key, self.totals.solutions - before);
        }
        self.stack.pop();
        Ok(())
    }

    /// Counts one branch of the top state and removes it from that state; false if nothing is left.
    fn count_one_branch(&mut self, top: usize) -> Stoppable<bool> {
        debug_assert_eq!(top + 1, self.stack.len());
        let choice = match slices::next_step(&self.propagator, &self.stack[top]) {
            CountStep::Solved => {
                self.totals.add_solutions(1)?;
                return Ok(false);
            }
            CountStep::Factorize(graph) => {
                let still_wanted = self.enough - self.totals.solutions;
                let ways = self.factorizations.count_up_to(&graph, still_wanted)?;
                self.totals.add_solutions(ways)?;
                return Ok(false);
            }
            CountStep::Branch(choice) => choice,
        };
        self.totals.branches += 1;
        let branches = self.totals.branches;
        if branches.is_multiple_of(BRANCHES_PER_BUDGET_CHECK) {
            self.budget.check()?;
        }

        self.stack.extend_from_within(top..);
        self.stack[top + 1].keep(choice);
        if self.propagator.propagate(&mut self.stack[top + 1]) {
            self.count_top()?;
        } else {
            self.stack.pop();
        }
        self.stack[top].exclude(choice);
        Ok(self.propagator.propagate(&mut self.stack[top]))
    }
}
