//! Finding the candidates without listing every solution.
//!
//! A value is a candidate when a checked solution, its *witness*, has it, and is none when the
//! engine proves the puzzle impossible with it. One witness serves for all its values, so the
//! engine is asked only about those that no solution so far has shown.

use super::histogram::{Histogram, Listing, clues_by_place, with_clue};
use super::values::Candidates;
use crate::base::outcome::Stoppable;
use crate::base::random;
use crate::towers::engines::{ConfiguredEngine, Engine, native};
use crate::towers::{Puzzle, Solution, Solver};
use crate::{Budget, Outcome, Result, Stats};
use std::ops::ControlFlow;

/// Random witnesses are sought for as long as each shows at least this many new values.
const MIN_NEW_VALUES: usize = 2;

/// The search for a random witness gives up after this many branches for each cell.
const RANDOM_BRANCHES_PER_CELL: u64 = 8;

impl Solver {
    /// Exactly the heights and counts that some solution has. It does not list the solutions unless
    /// they are few, or a proof is wanted.
    ///
    /// ```
    /// use ziggusat::towers::{Puzzle, Side, Solver};
    ///
    /// let puzzle: Puzzle = r#"{"top": [3, 0, 0, 0]}"#.parse()?;
    /// let candidates = Solver::default().candidates(&puzzle)?.found().unwrap();
    /// assert_eq!(candidates.cell(0, 0), [1, 2]);
    /// assert_eq!(candidates.count(Side::Bottom, 0), [1, 2]);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn candidates(&mut self, puzzle: &Puzzle) -> Result<Outcome<Candidates>> {
        Outcome::of(self.ask(|engine, stats| {
            let witnesses = witnesses(engine, puzzle, stats)?.histogram;
            if witnesses.solutions == 0 {
                return Ok(None);
            }
            Ok(Some(witnesses.candidates()))
        }))
    }
}

/// Solutions that between them have every candidate.
pub fn witnesses(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
) -> Stoppable<Listing> {
    let mut listing = Listing::up_to(most_to_list(engine, puzzle), engine, puzzle, stats)?;
    if listing.is_complete {
        return Ok(listing);
    }
    if matches!(engine.kind, Engine::Auto | Engine::Native) {
        add_random_witnesses(puzzle, &mut listing.histogram, &engine.budget, stats)?;
    }
    add_missing_witnesses(engine, puzzle, &mut listing.histogram, stats)?;
    Ok(listing)
}

/// The next solution of a listing costs less than a search of its own, so it is worth listing as
/// many as there are values to ask about.
fn most_to_list(engine: &ConfiguredEngine<'_>, puzzle: &Puzzle) -> u128 {
    // A proof is about one formula, in which every grid is blocked.
    if engine.sat.proof.is_some() {
        return u128::MAX;
    }
    let values: usize = clues_by_place(puzzle).iter().map(Vec::len).sum();
    values as u128
}

/// An engine's solutions are much alike, while random ones soon show all the common values.
fn add_random_witnesses(
    puzzle: &Puzzle,
    witnesses: &mut Histogram,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<()> {
    let mut random = random::stream(0, 0);
    loop {
        budget.check()?;
        let mut search = native::Enumerator::new(budget);
        search.random = Some(&mut random);
        search.branch_limit = RANDOM_BRANCHES_PER_CELL * puzzle.size().pow(2) as u64;
        let mut new_values = 0;
        let ended = search.run(puzzle, &mut |grid| {
            new_values = witnesses.add_solution(&Solution::checked(puzzle, grid)?);
            Ok(ControlFlow::Break(()))
        });
        stats.expanded += search.branches;
        ended?;
        if new_values < MIN_NEW_VALUES {
            return Ok(());
        }
    }
}

/// Asks the engine about each value that has no witness yet.
fn add_missing_witnesses(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    witnesses: &mut Histogram,
    stats: &mut Stats,
) -> Stoppable<()> {
    // This has the puzzle's solutions. It gains each clue that is proved to hold in all of them,
    // which shortens the later searches.
    let mut known = puzzle.clone();
    for mut clues in clues_by_place(puzzle) {
        for &clue in &clues {
            if witnesses.frequency(clue) > 0 {
                continue;
            }
            let found = engine.first_solutions(&with_clue(&known, clue), 1, stats)?;
            if let Some(witness) = found.first() {
                witnesses.add_solution(witness);
            }
        }
        clues.retain(|&clue| witnesses.frequency(clue) > 0);
        if let [forced] = clues[..] {
            known.set(forced);
        }
    }
    Ok(())
}
