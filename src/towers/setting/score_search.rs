//! A local search among the puzzles of one solution, for one whose score lies in a range.
//!
//! A step puts a few clues back and takes some others away, so the puzzle stays solvable within the
//! recipe's level. It is kept unless it leads away from the level, or else from the range.

use super::recipe::Recipe;
use super::removal::ClueRemover;
use super::theme::Theme;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::deduction::{Level, Rating};
use crate::towers::slot::ClueSlot;
use crate::towers::work_limit::WorkLimit;
use crate::towers::{Clue, Puzzle};
use rand::RngExt;
use rand::seq::SliceRandom;

/// The search gives up after this many steps for each cell without getting nearer.
const IDLE_STEPS_PER_CELL: usize = 4;

const MAX_ADDED: usize = 3;

/// Half of the steps take away at most this many clues, which changes the score little. The others
/// take all that can go.
const MAX_REMOVED_IN_SMALL_STEP: usize = 2;

pub(super) struct ScoreSearch<'a> {
    pub recipe: &'a Recipe,
    pub theme: &'a Theme<'a>,
    /// Every clue that may be shown.
    pub fullest: &'a Puzzle,
    pub remover: ClueRemover<'a>,
    pub work: &'a WorkLimit,
    pub random: &'a mut Random,
}

impl ScoreSearch<'_> {
    /// Moves the puzzle, with its rating, as near to the recipe as it can. The two go together
    /// after a stop too.
    pub fn run(&mut self, puzzle: &mut Puzzle, rating: &mut Rating) -> Stoppable<()> {
        let most_idle_steps = IDLE_STEPS_PER_CELL * puzzle.size().pow(2);
        let mut idle_steps = 0;
        while self.distance(rating) != (0, 0) && idle_steps < most_idle_steps {
            idle_steps += 1;
            // A step tries to remove each clue once at most.
            self.work.charge(puzzle.clues().count())?;
            let changed = self.neighbour(puzzle, rating)?;
            if self.theme.lacks_a_count(&changed) {
                continue;
            }
            let new_rating = self.remover.deducer.rate(&changed, self.remover.budget)?;
            if self.distance(&new_rating) < self.distance(rating) {
                idle_steps = 0;
            }
            if self.distance(&new_rating) <= self.distance(rating) {
                *puzzle = changed;
                *rating = new_rating;
            }
        }
        Ok(())
    }

    fn distance(&self, rating: &Rating) -> (usize, u32) {
        let recipe = self.recipe;
        (
            recipe.levels_off(rating.level),
            recipe.points_off(rating.score),
        )
    }

    fn neighbour(&mut self, puzzle: &Puzzle, rating: &Rating) -> Stoppable<Puzzle> {
        let ceiling = self.recipe.ceiling();
        let mut removable = self.theme.shuffled_optional_clues(puzzle, self.random);
        // An easy puzzle gives up counts only while its score is too low.
        let least_score = self.recipe.score.as_ref().map_or(0, |range| *range.start());
        if self.recipe.keeps_all_counts() && rating.score >= least_score {
            removable.retain(|clue| !clue.is_count());
        }

        let mut changed = puzzle.clone();
        let added = self.add_clues(&mut changed);
        if self.recipe.minimal {
            removable.extend(added);
            self.remover
                .remove_spare(&mut changed, &removable, Level::Unreasonable)?;
        } else if self.random.random_bool(0.5) {
            removable.extend(added);
            self.remover
                .remove_spare(&mut changed, &removable, ceiling)?;
        } else {
            self.remove_a_few(&mut changed, &removable)?;
        }
        Ok(changed)
    }

    /// Puts back some clues with their images, and gives the clues.
    fn add_clues(&mut self, puzzle: &mut Puzzle) -> Vec<Clue> {
        let mut absent = Vec::new();
        for clue in self.fullest.clues() {
            let slot = ClueSlot::of(clue);
            if slot.clue_in(puzzle).is_none() && self.theme.is_optional(slot) {
                absent.push(clue);
            }
        }
        absent.shuffle(self.random);
        // Most absent clues are cells, and givens would soon take the place of the counts.
        if self.random.random_bool(0.5) {
            absent.sort_by_key(|clue| !clue.is_count());
        }
        absent.truncate(self.random.random_range(0..=MAX_ADDED));
        for &clue in &absent {
            puzzle.set(clue);
            if let Some(image) = self.theme.image(ClueSlot::of(clue)).clue_in(self.fullest) {
                puzzle.set(image);
            }
        }
        absent
    }

    fn remove_a_few(&mut self, puzzle: &mut Puzzle, removable: &[Clue]) -> Stoppable<()> {
        let ceiling = self.recipe.ceiling();
        let mut wanted = self.random.random_range(0..=MAX_REMOVED_IN_SMALL_STEP);
        for &clue in removable {
            if wanted == 0 {
                break;
            }
            if self.remover.remove_if_spare(puzzle, clue, ceiling)? {
                wanted -= 1;
            }
        }
        Ok(())
    }
}
