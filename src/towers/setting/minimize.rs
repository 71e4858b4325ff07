//! Dropping the clues that a puzzle does not need.

use super::removal::{ClueRemover, shuffled_clues};
use super::second_solution::Thoroughness;
use crate::base::outcome::Stoppable;
use crate::base::random;
use crate::towers::deduction::{Deducer, Level};
use crate::towers::questions::{Uniqueness, uniqueness};
use crate::towers::{Puzzle, Solution, Solver};
use crate::{Budget, Error, Outcome, Result};

impl Solver {
    /// The puzzle with the same one solution, from which no further clue can go without losing that
    /// or rising above `level`. Clues are tried in an order drawn from `seed`, givens first.
    /// It is an error if the puzzle is ambiguous, or above the level already.
    pub fn minimize(
        &mut self,
        puzzle: &Puzzle,
        level: Option<Level>,
        seed: u64,
    ) -> Result<Outcome<Puzzle>> {
        let level = level.unwrap_or(Level::Unreasonable);
        Outcome::of(self.ask(|engine, stats| {
            let solution = match uniqueness(engine, puzzle, stats)? {
                None => return Ok(None),
                Some(Uniqueness::Unique(solution)) => solution,
                Some(Uniqueness::Ambiguous(..)) => {
                    let message = "the puzzle has several solutions, so no clue can go";
                    return Err(Error::input(message).into());
                }
            };
            let minimal = without_spare_clues(puzzle, &solution, level, seed, &engine.budget)?;
            if uniqueness(engine, &minimal, stats)? != Some(Uniqueness::Unique(solution)) {
                let message = "the minimized puzzle has lost its one solution";
                return Err(Error::self_check(message).into());
            }
            Ok(Some(minimal))
        }))
    }
}

fn without_spare_clues(
    puzzle: &Puzzle,
    solution: &Solution,
    level: Level,
    seed: u64,
    budget: &Budget,
) -> Stoppable<Puzzle> {
    let mut deducer = Deducer::new(puzzle);
    let grade = deducer.grade(puzzle, budget)?;
    if grade > level {
        let message = format!("the puzzle is {grade} already, so it cannot stay within {level}");
        return Err(Error::input(message).into());
    }
    let clues = shuffled_clues(puzzle, &mut random::stream(seed, 0));
    let mut remover = ClueRemover {
        solution: &solution.grid(),
        deducer: &mut deducer,
        thoroughness: Thoroughness::Exhaustive,
        budget,
    };
    let mut minimal = puzzle.clone();
    remover.remove_spare(&mut minimal, &clues, level)?;
    Ok(minimal)
}
