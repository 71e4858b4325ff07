//! Grading a puzzle: the steps of an explanation, counted and not put into words.

use super::deducer::Deducer;
use super::marks::PencilMarks;
use super::rating::Rating;
use crate::towers::questions::uniqueness;
use crate::towers::{Puzzle, Solution, Solver, Uniqueness};
use crate::{Error, Outcome, Result};

/// How hard a puzzle is, and whether it is unique.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The level and the score. They mean little unless the puzzle is unique.
    pub rating: Rating,
    /// The one or two solutions that the deductions have been checked against.
    pub uniqueness: Uniqueness,
}

impl Solver {
    /// The level and score of the steps that [`explain`](Self::explain) gives. A puzzle with
    /// constraints is refused.
    pub fn grade(&mut self, puzzle: &Puzzle) -> Result<Outcome<Grade>> {
        refuse_constraints(puzzle)?;
        Outcome::of(self.ask(|engine, stats| {
            let Some(uniqueness) = uniqueness(engine, puzzle, stats)? else {
                return Ok(None);
            };
            let mut deducer = Deducer::new(puzzle);
            let rating = deducer.rate(puzzle, &engine.budget)?;
            for solution in uniqueness.solutions() {
                check_marks(&deducer.marks, solution)?;
            }
            Ok(Some(Grade { rating, uniqueness }))
        }))
    }
}

pub(super) fn refuse_constraints(puzzle: &Puzzle) -> Result<()> {
    if puzzle.has_constraints() {
        let message = "a puzzle with constraints cannot be explained or graded, \
            since no technique reasons about them";
        let hint = "`towers candidates` shows what they force";
        return Err(Error::input(message).with_hint(hint));
    }
    Ok(())
}

/// A false step takes a solution's height from the marks, and no later step brings it back.
fn check_marks(marks: &PencilMarks, solution: &Solution) -> Result<()> {
    for (cell, height) in solution.as_puzzle().givens() {
        if !marks.allows(cell, marks.symbol_of(height)) {
            let lost = solution.as_puzzle().given(cell, height);
            return Err(Error::self_check(format!("a step ruled out {lost}")));
        }
    }
    Ok(())
}
