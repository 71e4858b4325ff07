//! Dropping the clues that a puzzle does not need. Constraints are rules here, and always stay.
//!
//! Removing clues one at a time gives a *minimal* puzzle. The *fewest* clues are a minimum hitting
//! set of the solution's unavoidable sets, for which the minimal puzzle is the first upper bound.
//! Each of those sets comes from a grid that has passed the checker, so the lower bound rests on no
//! engine's word. The chosen engine confirms that the result is unique.

use super::hitting_set;
use super::reduction::Reduction;
use super::removal::{ClueRemover, shuffled_clues};
use super::second_solution::Thoroughness;
use super::unavoidable::UnavoidableSets;
use crate::base::outcome::Stoppable;
use crate::base::random;
use crate::towers::deduction::{Deducer, Level};
use crate::towers::engines::ConfiguredEngine;
use crate::towers::questions::{Uniqueness, uniqueness};
use crate::towers::{Clue, Puzzle, Solution, Solver};
use crate::{Budget, Error, Outcome, Result, Stats, sat};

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
        let reduction = Reduction {
            level,
            seed,
            ..Reduction::default()
        };
        self.reduce(puzzle, &reduction)
    }

    /// As [`minimize`](Self::minimize), with more choices. With [`Reduction::fewest`], it is proved
    /// that no smaller subset of the clues is unique and has those that are to be kept.
    ///
    /// ```
    /// use ziggusat::towers::{Puzzle, Reduction, Solver};
    ///
    /// let puzzle: Puzzle = r#"{"top": [3, 2, 1], "left": [3, 2, 1]}"#.parse()?;
    /// let mut reduction = Reduction::default();
    /// reduction.fewest = true;
    /// let smallest = Solver::default().reduce(&puzzle, &reduction)?.found().unwrap();
    /// assert_eq!(smallest.clues().count(), 2);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn reduce(&mut self, puzzle: &Puzzle, reduction: &Reduction) -> Result<Outcome<Puzzle>> {
        let mut smallest = None;
        let outcome = Outcome::of(self.ask(|engine, stats| {
            reduction.validate_for(puzzle)?;
            let Some(solution) = only_solution(engine, puzzle, stats)? else {
                return Ok(None);
            };
            require_within(reduction.ceiling(), puzzle, &engine.budget)?;
            let best = smallest.insert(puzzle.clone());
            remove_spare_clues(best, &solution, reduction, &engine.budget)?;
            if reduction.fewest {
                find_fewest(best, puzzle, &solution, reduction, &engine.budget, stats)?;
            }
            if uniqueness(engine, best, stats)? != Some(Uniqueness::Unique(solution)) {
                let message = "the minimized puzzle has lost its one solution";
                return Err(Error::self_check(message).into());
            }
            Ok(Some(best.clone()))
        }))?;
        self.smallest = smallest;
        Ok(outcome)
    }

    /// If the last call was to [`reduce`](Self::reduce) or [`minimize`](Self::minimize), the unique
    /// puzzle with the fewest clues that it reached. After a stop, more of them may be able to go.
    pub fn smallest(&self) -> Option<&Puzzle> {
        self.smallest.as_ref()
    }

    /// The clues that could each go on their own and leave the puzzle unique, in the order of
    /// [`Puzzle::clues`]. They cannot always go together. It is an error if the puzzle is
    /// ambiguous.
    pub fn redundant(&mut self, puzzle: &Puzzle) -> Result<Outcome<Vec<Clue>>> {
        Outcome::of(self.ask(|engine, stats| {
            if only_solution(engine, puzzle, stats)?.is_none() {
                return Ok(None);
            }
            Ok(Some(redundant_clues(engine, puzzle, stats)?))
        }))
    }
}

/// Gives `None` if there is no solution, and refuses a puzzle that has several.
fn only_solution(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
) -> Stoppable<Option<Solution>> {
    match uniqueness(engine, puzzle, stats)? {
        None => Ok(None),
        Some(Uniqueness::Unique(solution)) => Ok(Some(solution)),
        Some(Uniqueness::Ambiguous(..)) => {
            let message = "the puzzle has several solutions, so no clue can go";
            Err(Error::input(message).into())
        }
    }
}

/// Refuses a unique puzzle that is above the level.
fn require_within(level: Level, puzzle: &Puzzle, budget: &Budget) -> Stoppable<()> {
    if level == Level::Unreasonable {
        return Ok(());
    }
    let grade = Deducer::new(puzzle).grade(puzzle, budget)?;
    if grade > level {
        let message = format!("the puzzle is {grade} already, so it cannot stay within {level}");
        return Err(Error::input(message).into());
    }
    Ok(())
}

fn remove_spare_clues(
    puzzle: &mut Puzzle,
    solution: &Solution,
    reduction: &Reduction,
    budget: &Budget,
) -> Stoppable<()> {
    let mut clues = shuffled_clues(puzzle, &mut random::stream(reduction.seed, 0));
    clues.retain(|&clue| !reduction.keep.holds(clue));
    let mut remover = ClueRemover {
        solution: &solution.grid(),
        deducer: &mut Deducer::new(puzzle),
        thoroughness: Thoroughness::Exhaustive,
        symmetry: None,
        budget,
    };
    remover.remove_spare(puzzle, &clues, reduction.ceiling())
}

/// Replaces `best`, a unique subset of the puzzle's clues, by smaller ones until there is none.
fn find_fewest(
    best: &mut Puzzle,
    puzzle: &Puzzle,
    solution: &Solution,
    reduction: &Reduction,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<()> {
    let (kept, optional): (Vec<Clue>, Vec<Clue>) =
        puzzle.clues().partition(|&clue| reduction.keep.holds(clue));
    let size_to_beat = best.clues().count() - kept.len();
    // These searches add to the branches, but must not pass for the chosen engine's.
    let mut search_stats = Stats::default();
    let mut unavoidable = UnavoidableSets {
        base: puzzle.with_only(kept),
        optional: &optional,
        solution,
        random: random::stream(reduction.seed, 1),
        budget,
        stats: &mut search_stats,
    };
    let ended = hitting_set::minimize(optional.len(), size_to_beat, budget, &mut |chosen| {
        let missed = unavoidable.missed_by(chosen)?;
        if missed.is_empty() {
            *best = unavoidable.puzzle_with(chosen);
        }
        Ok(missed)
    });
    stats.expanded += search_stats.expanded;
    ended
}

fn redundant_clues(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
) -> Stoppable<Vec<Clue>> {
    // A proof has been written for the whole puzzle, and these searches must not replace it.
    let without_proof = sat::Options {
        proof: None,
        ..engine.sat.clone()
    };
    let engine = ConfiguredEngine {
        sat: &without_proof,
        budget: engine.budget.clone(),
        ..*engine
    };
    let mut redundant = Vec::new();
    for clue in puzzle.clues() {
        let mut fewer = puzzle.clone();
        fewer.remove(clue);
        match uniqueness(&engine, &fewer, stats)? {
            Some(Uniqueness::Unique(_)) => redundant.push(clue),
            Some(Uniqueness::Ambiguous(..)) => {}
            None => {
                let message = format!("the puzzle has no solution without {clue}");
                return Err(Error::self_check(message).into());
            }
        }
    }
    Ok(redundant)
}
