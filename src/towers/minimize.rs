//! Dropping the clues that a puzzle does not need.

use super::deduction::Deducer;
use super::engines::native::{Enumerator, SearchEnd};
use super::puzzle::Grid;
use super::{Clue, Level, Puzzle, Solver, Uniqueness};
use crate::base::outcome::Stoppable;
use crate::base::random::{self, Random};
use crate::{Budget, Error, Outcome, Result};
use rand::seq::SliceRandom;
use std::ops::ControlFlow;

impl Solver {
    /// The puzzle with the same one solution, from which no further clue can go without losing that or rising
    /// above `level`. Clues are tried in an order drawn from `seed`, givens first.
    /// It is an error if the puzzle is ambiguous, or above the level already.
    pub fn minimize(
        &mut self,
        puzzle: &Puzzle,
        level: Option<Level>,
        seed: u64,
    ) -> Result<Outcome<Puzzle>> {
        Outcome::of(self.work(|job, stats| {
            let solution = match job.uniqueness(puzzle, stats)? {
                None => return Ok(None),
                Some(Uniqueness::Unique(solution)) => solution,
                Some(_) => {
                    return Err(Error::input(
                        "the puzzle has several solutions, so no clue can go",
                    )
                    .into());
                }
            };
            let mut digger = Digger::new(puzzle, solution.grid(), &job.budget);
            let (level, grade) = (level.unwrap_or(Level::Unreasonable), digger.grade(puzzle)?);
            if grade > level {
                return Err(Error::input(format!(
                    "the puzzle is {grade} already, so it cannot stay within {level}"
                ))
                .into());
            }
            let mut lean = puzzle.clone();
            digger.dig(
                &mut lean,
                shuffled_clues(puzzle, &mut random::stream(seed, 0)),
                level,
            )?;
            if job.uniqueness(&lean, stats)? != Some(Uniqueness::Unique(solution)) {
                return Err(
                    Error::self_check("the minimized puzzle has lost its one solution").into(),
                );
            }
            Ok(Some(lean))
        }))
    }
}

/// The givens in random order, then the counts.
pub(super) fn shuffled_clues(puzzle: &Puzzle, random: &mut Random) -> Vec<Clue> {
    let mut clues: Vec<Clue> = puzzle.clues().collect();
    clues.shuffle(random);
    clues.sort_by_key(|clue| matches!(clue, Clue::Count { .. }));
    clues
}

/// Removes clues from puzzles whose one solution is `grid`.
pub(super) struct Digger<'a> {
    pub deducer: Deducer,
    pub grid: Grid,
    /// Branches after which a search for another solution gives up, and the clue stays.
    pub patience: u64,
    budget: &'a Budget,
}

impl<'a> Digger<'a> {
    pub fn new(puzzle: &Puzzle, grid: Grid, budget: &'a Budget) -> Self {
        Self {
            deducer: Deducer::new(puzzle),
            grid,
            patience: u64::MAX,
            budget,
        }
    }

    /// The level of a puzzle that is known to be unique.
    pub fn grade(&mut self, puzzle: &Puzzle) -> Stoppable<Level> {
        self.deducer.grade(puzzle, self.budget)
    }

    /// Drops each of the clues in turn if the puzzle, which is solvable at `level`, stays so.
    pub fn dig(
        &mut self,
        puzzle: &mut Puzzle,
        clues: impl IntoIterator<Item = Clue>,
        level: Level,
    ) -> Stoppable<()> {
        for clue in clues {
            puzzle.remove(clue);
            // The rest follows once a dropped given is found again.
            let given = match clue {
                Clue::Cell {
                    row,
                    column,
                    height,
                } => Some((row * puzzle.size() + column, height)),
                Clue::Count { .. } => None,
            };
            let done = |deducer: &Deducer| {
                given.map_or(deducer.is_solved(), |(cell, _)| deducer.is_placed(cell))
            };
            let spare = match level {
                Level::Unreasonable => self.is_unique(puzzle, given)?,
                _ => self
                    .deducer
                    .run(puzzle, level, self.budget, done)?
                    .is_some(),
            };
            if !spare {
                puzzle.set(clue);
            }
        }
        Ok(())
    }

    /// Whether the puzzle is proved to have no other solution, which would have to lack the `barred` given.
    pub fn is_unique(&self, puzzle: &Puzzle, barred: Option<(usize, usize)>) -> Stoppable<bool> {
        self.budget.check()?;
        let mut rival = false;
        let ending = Enumerator {
            branch_limit: self.patience,
            ..Enumerator::new(self.budget)
        }
        .run_without(puzzle, barred, &mut |grid| {
            rival = grid != self.grid;
            Ok(if rival {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
        Ok(!rival && ending == SearchEnd::Finished)
    }
}
