//! One solution, and whether there is a second.

use crate::base::outcome::Stoppable;
use crate::towers::engines::ConfiguredEngine;
use crate::towers::{Puzzle, Solution, Solver};
use crate::{Error, Outcome, Result, Stats};

/// Whether a puzzle that has a solution has just one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// This is proved to be the only solution.
    Unique(Solution),
    /// Here are two, and there may be more.
    Ambiguous(Solution, Solution),
}

impl Uniqueness {
    /// The one or two solutions.
    pub fn solutions(&self) -> impl Iterator<Item = &Solution> {
        let (first, second) = match self {
            Self::Unique(only) => (only, None),
            Self::Ambiguous(one, other) => (one, Some(other)),
        };
        std::iter::once(first).chain(second)
    }
}

impl Solver {
    /// One solution.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome<Solution>> {
        Outcome::of(self.ask(|engine, stats| {
            let mut found = engine.first_solutions(puzzle, 1, stats)?;
            Ok(found.pop())
        }))
    }

    /// Whether there is no solution, one, or more.
    pub fn unique(&mut self, puzzle: &Puzzle) -> Result<Outcome<Uniqueness>> {
        Outcome::of(self.ask(|engine, stats| uniqueness(engine, puzzle, stats)))
    }
}

/// Looks for two solutions. Gives `None` if there is not even one.
pub fn uniqueness(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
) -> Stoppable<Option<Uniqueness>> {
    let mut found = engine.first_solutions(puzzle, 2, stats)?.into_iter();
    let Some(first) = found.next() else {
        return Ok(None);
    };
    let Some(second) = found.next() else {
        return Ok(Some(Uniqueness::Unique(first)));
    };
    if first == second {
        return Err(Error::self_check("an engine gave the same grid twice").into());
    }
    Ok(Some(Uniqueness::Ambiguous(first, second)))
}
