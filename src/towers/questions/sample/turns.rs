//! Drawing from solutions that are too many to list, by rejection and by counting in turns.
//!
//! Rejection is quick where clues are few, and counting where they are many. Neither can tell
//! beforehand how long it will take, so counting gets about as much work as rejection has wasted.
//! Once the count is complete, every draw is a random number in the [`Numbering`].
//!
//! Work is measured in trials and budget checks on one thread, never in time, so a seed fixes the
//! draws. The turns depend only on which trials failed, which says nothing of what the others
//! gave, so the draws stay uniform and independent.

use super::numbering::{Numbering, Part};
use crate::base::outcome::{Halt, Stoppable};
use crate::base::random::Random;
use crate::towers::Puzzle;
use crate::towers::engines::native::{self, Cube};
use crate::towers::puzzle::Grid;
use crate::{Budget, Error, Stats, Stop, Threads};
use rand::distr::{Distribution, Uniform};
use std::sync::atomic::{AtomicU64, Ordering};

const TRIALS_PER_ROUND: u64 = 4096;

/// The counter's turn lasts this many of its budget checks for each round that has failed so far.
const CHECKS_PER_FAILED_ROUND: u64 = 512;

/// The count goes through about this many cubes, so a turn that ends loses the work on only one.
const CUBES: usize = 256;

/// The size of the counter's cache affects how far a turn gets, so it is the same on any machine.
const COUNTER_BYTES: usize = 64 << 20;

pub struct Sampler<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    failed_rounds: u64,
    counting: Counting,
}

enum Counting {
    /// The cubes and parts together share out the solutions.
    Underway {
        uncounted: Vec<Cube>,
        counted: Vec<Part>,
    },
    Complete(Numbering),
    /// There are 2^128 solutions or more.
    Overflowed,
}

impl<'a> Sampler<'a> {
    /// A sampler for a puzzle that is known to have a solution.
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Stoppable<Self> {
        Ok(Self {
            puzzle,
            budget,
            failed_rounds: 0,
            counting: Counting::Underway {
                uncounted: native::cubes(puzzle, CUBES, budget)?,
                counted: Vec::new(),
            },
        })
    }

    pub fn draw(&mut self, random: &mut Random, stats: &mut Stats) -> Stoppable<Grid> {
        let can_reject = self.puzzle.size() <= native::MAX_REJECTION_SIZE;
        loop {
            match &mut self.counting {
                Counting::Complete(numbering) => {
                    let ranks = Uniform::new(0, numbering.total())
                        .map_err(|_| Error::self_check("solutions were listed but not counted"))?;
                    return numbering.nth(ranks.sample(random), self.puzzle, self.budget, stats);
                }
                Counting::Overflowed if !can_reject => return Err(too_many_to_sample().into()),
                _ => {}
            }
            if !can_reject {
                self.count_for(u64::MAX, stats)?;
                continue;
            }
            let drawn =
                native::draw_by_rejection(self.puzzle, TRIALS_PER_ROUND, random, self.budget)?;
            if let Some(grid) = drawn {
                return Ok(grid);
            }
            self.failed_rounds += 1;
            // Each turn is twice as long as the last, so in the end one suffices for any cube.
            if self.failed_rounds.is_power_of_two() {
                self.count_for(self.failed_rounds * CHECKS_PER_FAILED_ROUND, stats)?;
            }
        }
    }

    /// Goes on with the count, for at most this many budget checks.
    fn count_for(&mut self, checks: u64, stats: &mut Stats) -> Stoppable<()> {
        let Counting::Underway { uncounted, counted } = &mut self.counting else {
            return Ok(());
        };
        let turn = limited_to(checks, self.budget);
        match count_cubes(self.puzzle, uncounted, counted, &turn, stats) {
            Ok(()) => {
                self.counting = match Numbering::new(std::mem::take(counted)) {
                    Some(numbering) => Counting::Complete(numbering),
                    None => Counting::Overflowed,
                };
            }
            // The turn is over, or else the whole budget is.
            Err(Halt::Stopped(Stop::Interrupt)) => self.budget.check()?,
            Err(Halt::Failed(error)) if error.is_out_of_reach() => {
                self.counting = Counting::Overflowed;
            }
            Err(halt) => return Err(halt),
        }
        Ok(())
    }
}

/// Moves each cube to the counted parts once its count is complete.
fn count_cubes(
    puzzle: &Puzzle,
    uncounted: &mut Vec<Cube>,
    counted: &mut Vec<Part>,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<()> {
    while let Some(cube) = uncounted.last() {
        budget.check()?;
        stats.solutions = 0;
        let narrowed = puzzle.with_cells(cube.iter().copied());
        native::count(&narrowed, u128::MAX, budget, stats)?;
        counted.push(Part::new(cube.clone(), stats.solutions));
        uncounted.pop();
    }
    Ok(())
}

/// The same budget on one thread, which also interrupts once it has been checked this often.
fn limited_to(checks: u64, budget: &Budget) -> Budget {
    let made = AtomicU64::new(0);
    budget
        .clone()
        .threads(Threads::new(1))
        .memory(budget.bytes().min(COUNTER_BYTES))
        .stop_when(move || made.fetch_add(1, Ordering::Relaxed) >= checks)
}

fn too_many_to_sample() -> Error {
    let largest = native::MAX_REJECTION_SIZE;
    let hint = format!("past size {largest} a draw needs a count below 2^128; give more clues");
    Error::out_of_reach("the solutions are too many to draw one exactly uniformly").with_hint(hint)
}
