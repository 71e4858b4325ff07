//! Enumeration by the depth-first search, within a budget and perhaps a limit on its branches.

use super::depth_first::{self, Pause};
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::Puzzle;
use crate::towers::engines::visitor::GridVisitor;

/// A search that has found this many solutions is making progress, so its branch limit no longer
/// holds. One that ends at the limit has therefore visited fewer.
const SOLUTIONS_TO_LIFT_LIMIT: usize = 2;

/// The branch limit of a search that never gives up.
pub const NO_BRANCH_LIMIT: u64 = u64::MAX;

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
        let mut search = depth_first::start(puzzle, barred);
        let mut grid = Vec::new();
        let mut solutions: usize = 0;
        let mut next_check = BRANCHES_PER_BUDGET_CHECK;
        loop {
            let mut allowed = next_check - search.branches();
            if solutions < SOLUTIONS_TO_LIFT_LIMIT {
                let Some(left) = self.branch_limit.checked_sub(self.branches) else {
                    return Ok(SearchEnd::BranchLimit);
                };
                allowed = allowed.min(left.saturating_add(1));
            }
            let before = search.branches();
            let pause = search.advance(allowed, self.random.as_deref_mut(), &mut grid);
            self.branches += search.branches() - before;
            match pause {
                Pause::Finished => return Ok(SearchEnd::Finished),
                Pause::Solution => {
                    solutions = solutions.saturating_add(1);
                    if visit(&grid)?.is_break() {
                        return Ok(SearchEnd::Finished);
                    }
                }
                Pause::Branches => {
                    self.budget.check()?;
                    next_check = search.branches() + BRANCHES_PER_BUDGET_CHECK;
                }
            }
        }
    }
}
