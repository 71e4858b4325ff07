//! Depth-first enumeration.
//!
//! Until the first solution the search restarts now and then, keeping what it has learnt about
//! which lines fail. The run that finds a solution goes on to the end, so every grid comes exactly
//! once.

use super::propagator::Propagator;
use super::state::Choice;
use super::width::{Width, by_width};
use crate::Budget;
use crate::base::bits::members;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::Puzzle;
use crate::towers::engines::visitor::GridVisitor;
use rand::seq::IteratorRandom;

/// A search that has found this many solutions is making progress, so its branch limit no longer
/// holds. One that ends at the limit has therefore visited fewer.
pub const SOLUTIONS_TO_LIFT_LIMIT: usize = 2;

/// The branch limit of a search that never gives up.
pub const NO_BRANCH_LIMIT: u64 = u64::MAX;

/// Failures before the first restart. Each run is a quarter longer than the last.
const FIRST_RESTART: u64 = 100;

const BRANCHES_PER_BUDGET_CHECK: u64 = 64;

/// The settings of a search, and its count of branches.
pub struct Enumerator<'a> {
    pub budget: &'a Budget,
    /// Branches after which the search gives up.
    pub branch_limit: u64,
    /// With it, heights are tried in random order instead of tallest first.
    pub random: Option<&'a mut Random>,
    /// Branches tried so far.
    pub branches: u64,
}

/// Why a search ended, if the budget did not stop it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchEnd {
    /// Every solution was visited, or the visitor had enough.
    Finished,
    /// It gave up, and there may be more solutions.
    BranchLimit,
}

impl<'a> Enumerator<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            branch_limit: NO_BRANCH_LIMIT,
            random: None,
            branches: 0,
        }
    }

    pub fn run(&mut self, puzzle: &Puzzle, visit: GridVisitor<'_>) -> Stoppable<SearchEnd> {
        self.run_without(puzzle, None, visit)
    }

    /// Enumerates the solutions that do not have the `barred` cell at that height.
    pub fn run_without(
        &mut self,
        puzzle: &Puzzle,
        barred: Option<(usize, usize)>,
        visit: GridVisitor<'_>,
    ) -> Stoppable<SearchEnd> {
        by_width!(puzzle, enumerate(self, puzzle, barred, visit))
    }

    /// The symbol of an open cell that is to be tried first.
    #[inline(always)]
    fn first_to_try(&mut self, cell: Choice) -> Choice {
        if let Some(random) = &mut self.random
            && let Some(symbol) = members(cell.symbols).choose(random)
        {
            return cell.only(symbol);
        }
        cell.tallest()
    }
}

fn enumerate<L: Width<W>, const W: usize>(
    search: &mut Enumerator<'_>,
    puzzle: &Puzzle,
    barred: Option<(usize, usize)>,
    visit: GridVisitor<'_>,
) -> Stoppable<SearchEnd> {
    let mut propagator = Propagator::<L, W>::new(puzzle);
    let mut root = propagator.start(puzzle);
    if let Some((cell, height)) = barred {
        root.exclude(propagator.choice(cell, height));
    }
    if !propagator.propagate(&mut root) {
        return Ok(SearchEnd::Finished);
    }

    // The solutions not yet visited are shared out between `state` and the `alternatives`.
    let mut state = root;
    let mut alternatives = Vec::new();
    let mut grid = Vec::new();
    let mut solutions: usize = 0;
    let mut failures: u64 = 0;
    let mut restart_at = FIRST_RESTART;
    loop {
        if !propagator.propagate(&mut state) {
            failures += 1;
        } else if let Some(cell) = propagator.choose(&state) {
            search.branches += 1;
            if search.branches > search.branch_limit && solutions < SOLUTIONS_TO_LIFT_LIMIT {
                return Ok(SearchEnd::BranchLimit);
            }
            if search.branches.is_multiple_of(BRANCHES_PER_BUDGET_CHECK) {
                search.budget.check()?;
            }
            let choice = search.first_to_try(cell);
            let mut otherwise = state;
            otherwise.exclude(choice);
            alternatives.push(otherwise);
            state.keep(choice);
            continue;
        } else {
            solutions = solutions.saturating_add(1);
            // A restart would visit this solution again.
            restart_at = u64::MAX;
            propagator.read(&state, &mut grid);
            if visit(&grid)?.is_break() {
                return Ok(SearchEnd::Finished);
            }
        }

        let Some(next) = alternatives.pop() else {
            return Ok(SearchEnd::Finished);
        };
        state = next;
        if failures >= restart_at {
            state = root;
            alternatives.clear();
            failures = 0;
            restart_at += restart_at / 4;
            propagator.decay_failures();
        }
    }
}
