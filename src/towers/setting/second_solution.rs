//! The search for a second solution of a puzzle whose first is known.

use crate::base::outcome::Stoppable;
use crate::towers::engines::{ConfiguredEngine, Engine, native};
use crate::towers::{Encoding, Puzzle, Solution};
use crate::{Budget, Stats, sat};
use std::ops::ControlFlow;

/// How long to look for a second solution.
#[derive(Clone, Copy)]
pub(super) enum Thoroughness {
    /// Give up after a few branches. A puzzle that is hard to settle then counts as ambiguous.
    Quick,
    Exhaustive,
}

const QUICK_BRANCHES: u64 = 1000;

/// Whether the puzzle is proved to have no solution but this one.
///
/// `dropped_given` is a cell and height with which the puzzle is known to be unique. Any other
/// solution lacks it, so the search leaves it out.
pub(super) fn is_proved_unique(
    puzzle: &Puzzle,
    solution: &[u8],
    dropped_given: Option<(usize, usize)>,
    thoroughness: Thoroughness,
    budget: &Budget,
) -> Stoppable<bool> {
    budget.check()?;
    if puzzle.has_constraints() {
        // Some constraints are out of the native search's reach, and `auto` then turns to SAT.
        let known = Solution::checked(puzzle, solution)?;
        let others = other_solutions(puzzle, &known, 1, budget, &mut Stats::default())?;
        return Ok(others.is_empty());
    }
    let mut search = native::Enumerator::new(budget);
    search.branch_limit = match thoroughness {
        Thoroughness::Quick => QUICK_BRANCHES,
        Thoroughness::Exhaustive => native::NO_BRANCH_LIMIT,
    };
    let mut found_another = false;
    let ending = search.run_without(puzzle, dropped_given, &mut |grid| {
        if grid == solution {
            return Ok(ControlFlow::Continue(()));
        }
        found_another = true;
        Ok(ControlFlow::Break(()))
    })?;
    Ok(!found_another && ending == native::SearchEnd::Finished)
}

/// Checked solutions of the puzzle other than this one: `most` of them, or all if there are fewer.
///
/// A question may need thousands of these searches, so they use `auto` whatever engine is chosen.
pub(super) fn other_solutions(
    puzzle: &Puzzle,
    solution: &Solution,
    most: usize,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<Vec<Solution>> {
    let auto = ConfiguredEngine {
        kind: Engine::Auto,
        encoding: Encoding::default(),
        sat: &sat::Options::default(),
        budget: budget.clone(),
    };
    let mut found = auto.first_solutions(puzzle, most + 1, stats)?;
    found.retain(|other| other != solution);
    found.truncate(most);
    Ok(found)
}
