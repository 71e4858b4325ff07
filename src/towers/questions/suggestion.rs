//! The clue to suggest for a puzzle that has several solutions.
//!
//! A setter would rather add a count than a given, but the first two solutions that an engine finds
//! often show the same counts. So a brief search looks for a better pair. Whatever it finds, the
//! clue keeps the first grid and rules out the second.

use crate::base::outcome::{Stoppable, separate_stop};
use crate::towers::engines::native;
use crate::towers::work_limit::WorkLimit;
use crate::towers::{Clue, Puzzle, Solution};
use crate::{Budget, Result};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

/// Up to this many solutions are listed, to find the clue that leaves the fewest.
const MAX_LISTED: usize = 64;

/// The search may make this many budget checks, divided by the cube of the size.
const CHECKS_TIMES_CUBED_SIZE: u64 = 50_000;

/// Two solutions of a puzzle, and a clue that tells them apart.
pub(crate) struct Suggestion {
    pub grids: [Solution; 2],
    /// It keeps the first grid and rules out the second.
    pub clue: Option<Clue>,
    /// Whether the clue is proved to rule out every other solution too.
    pub makes_unique: bool,
}

impl Suggestion {
    /// Starts from two different solutions, which serve if the search is stopped.
    pub fn find(puzzle: &Puzzle, known: [Solution; 2], budget: &Budget) -> Result<Self> {
        let cubed_size = puzzle.size().max(1).pow(3) as u64;
        let work = WorkLimit::new(CHECKS_TIMES_CUBED_SIZE / cubed_size, budget);
        match separate_stop(improve(puzzle, &known, &work.limited))? {
            Ok(Some(better)) => Ok(better),
            Ok(None) | Err(_) => Ok(Self::between(known)),
        }
    }

    fn between(grids: [Solution; 2]) -> Self {
        Self {
            clue: grids[0].clue_against(&grids[1]),
            grids,
            makes_unique: false,
        }
    }
}

fn improve(
    puzzle: &Puzzle,
    [one, other]: &[Solution; 2],
    budget: &Budget,
) -> Stoppable<Option<Suggestion>> {
    budget.check()?;
    let listed = first_solutions(puzzle, MAX_LISTED + 1, budget)?;
    if listed.len() <= MAX_LISTED {
        return Ok(leaving_fewest(&listed));
    }
    let counts = one.edges();
    let mut known = std::iter::once(other).chain(&listed);
    let rival = match known.find(|solution| solution.edges() != counts) {
        Some(rival) => Some(rival.clone()),
        None => with_another_count(puzzle, one, budget)?,
    };
    Ok(rival.map(|rival| Suggestion::between([one.clone(), rival])))
}

/// From all of a puzzle's solutions: the count that the fewest of them have, or such a cell if they
/// all show the same counts.
fn leaving_fewest(solutions: &[Solution]) -> Option<Suggestion> {
    let every_clue = || {
        solutions
            .iter()
            .flat_map(|solution| solution.as_puzzle().clues())
    };
    let mut tallies: FxHashMap<Clue, usize> = FxHashMap::default();
    for clue in every_clue() {
        *tallies.entry(clue).or_default() += 1;
    }
    let clue = every_clue()
        .filter(|clue| tallies[clue] < solutions.len())
        .min_by_key(|clue| (!clue.is_count(), tallies[clue]))?;

    let has_clue = |solution: &Solution| solution.as_puzzle().clues().contains(&clue);
    let kept = solutions.iter().find(|solution| has_clue(solution))?;
    let ruled_out = solutions.iter().find(|solution| !has_clue(solution))?;
    Some(Suggestion {
        grids: [kept.clone(), ruled_out.clone()],
        clue: Some(clue),
        makes_unique: tallies[&clue] == 1,
    })
}

/// A solution that differs from this one in some count.
fn with_another_count(
    puzzle: &Puzzle,
    solution: &Solution,
    budget: &Budget,
) -> Stoppable<Option<Solution>> {
    for (side, index) in puzzle.places() {
        if puzzle.count(side, index).is_some() {
            continue;
        }
        budget.check()?;
        for count in 1..=puzzle.largest_count() {
            if solution.as_puzzle().count(side, index) == Some(count) {
                continue;
            }
            let mut narrowed = puzzle.clone();
            narrowed.set(Clue::Count { side, index, count });
            if let Some(found) = first_solutions(&narrowed, 1, budget)?.pop() {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// `most` solutions, or all if there are fewer.
fn first_solutions(puzzle: &Puzzle, most: usize, budget: &Budget) -> Stoppable<Vec<Solution>> {
    let mut found = Vec::new();
    native::Enumerator::new(budget).run(puzzle, &mut |grid| {
        found.push(Solution::checked(puzzle, grid)?);
        if found.len() < most {
            Ok(ControlFlow::Continue(()))
        } else {
            Ok(ControlFlow::Break(()))
        }
    })?;
    Ok(found)
}
