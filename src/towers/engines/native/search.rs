//! Depth-first enumeration.
//!
//! Until the first solution the search restarts now and then, keeping what it has learnt about which lines
//! fail. The run that finds a solution goes on to the end, so every grid comes exactly once.

use super::by_width;
use super::propagate::{Choice, Propagator};
use crate::Budget;
use crate::base::bits::{largest, members};
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::Puzzle;
use crate::towers::engines::visitor::GridVisitor;
use crate::towers::line::Lane;
use rand::seq::IteratorRandom;

/// Once it has found this many solutions, a search is making progress and its branch limit no longer holds.
pub const SOLUTIONS_TO_LIFT_LIMIT: usize = 2;

/// Failures before the first restart. Each run is a quarter longer than the last.
const FIRST_RESTART: u64 = 100;

pub struct Enumerator<'a> {
    pub budget: &'a Budget,
    /// Branches after which the search gives up.
    pub branch_limit: u64,
    /// With it, heights are tried in random order instead of tallest first.
    pub random: Option<&'a mut Random>,
    pub branches: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchEnd {
    /// Every solution was visited, or the visitor had enough.
    Finished,
    BranchLimit,
}

impl<'a> Enumerator<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            branch_limit: u64::MAX,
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
}

fn enumerate<L: Lane, const W: usize>(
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
    let (mut state, mut alternatives, mut grid) = (root, Vec::new(), Vec::new());
    let (mut found, mut failures, mut restart_at) = (0, 0u64, FIRST_RESTART);
    loop {
        if !propagator.propagate(&mut state) {
            failures += 1;
        } else if let Some(cell) = propagator.choose(&state) {
            search.branches += 1;
            if search.branches > search.branch_limit && found < SOLUTIONS_TO_LIFT_LIMIT {
                return Ok(SearchEnd::BranchLimit);
            }
            if search.branches.is_multiple_of(64) {
                search.budget.check()?;
            }
            let drawn = search
                .random
                .as_mut()
                .and_then(|random| members(cell.symbols).choose(random));
            let choice = Choice {
                symbols: 1 << drawn.unwrap_or(largest(cell.symbols)),
                ..cell
            };
            let mut otherwise = state;
            otherwise.exclude(choice);
            alternatives.push(otherwise);
            state.keep(choice);
            continue;
        } else {
            (found, restart_at) = (SOLUTIONS_TO_LIFT_LIMIT.min(found + 1), u64::MAX);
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
            (state, failures, restart_at) = (root, 0, restart_at + restart_at / 4);
            alternatives.clear();
            propagator.fade();
        }
    }
}
