//! Removing clues one at a time, each only if the puzzle stays solvable at a level.

use super::second_solution::{Thoroughness, is_proved_unique};
use super::symmetry::Symmetry;
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::deduction::{Deducer, Level};
use crate::towers::slot::ClueSlot;
use crate::towers::{Clue, Puzzle};
use rand::seq::SliceRandom;

/// The givens in random order, then the counts in random order.
pub(super) fn shuffled_clues(puzzle: &Puzzle, random: &mut Random) -> Vec<Clue> {
    let mut clues: Vec<Clue> = puzzle.clues().collect();
    clues.shuffle(random);
    clues.sort_by_key(Clue::is_count);
    clues
}

/// Removes clues from puzzles that have just this solution.
pub(super) struct ClueRemover<'a> {
    pub solution: &'a [u8],
    pub deducer: &'a mut Deducer,
    /// Matters only at [`Level::Unreasonable`], where a search takes the deducer's place.
    pub thoroughness: Thoroughness,
    /// With one, a clue goes only together with its image.
    pub symmetry: Option<Symmetry>,
    pub budget: &'a Budget,
}

impl ClueRemover<'_> {
    /// Removes each of the clues in turn if the puzzle, which is solvable at `level`, stays so.
    /// It is solvable after a stop too.
    pub fn remove_spare(
        &mut self,
        puzzle: &mut Puzzle,
        clues: &[Clue],
        level: Level,
    ) -> Stoppable<()> {
        for &clue in clues {
            self.remove_if_spare(puzzle, clue, level)?;
        }
        Ok(())
    }

    /// The same for one clue. It says whether the clue went.
    pub fn remove_if_spare(
        &mut self,
        puzzle: &mut Puzzle,
        clue: Clue,
        level: Level,
    ) -> Stoppable<bool> {
        let mut fewer = puzzle.clone();
        fewer.remove(clue);
        if !self.is_solvable_without(&fewer, clue, level)? {
            return Ok(false);
        }
        if let Some(symmetry) = self.symmetry
            && let Some(image) = symmetry
                .image(ClueSlot::of(clue), fewer.size())
                .clue_in(&fewer)
        {
            fewer.remove(image);
            if !self.is_solvable_without(&fewer, image, level)? {
                return Ok(false);
            }
        }
        *puzzle = fewer;
        Ok(true)
    }

    fn is_solvable_without(
        &mut self,
        puzzle: &Puzzle,
        dropped: Clue,
        level: Level,
    ) -> Stoppable<bool> {
        let given = match dropped {
            Clue::Cell {
                row,
                column,
                height,
            } => Some((row * puzzle.size() + column, height)),
            Clue::Count { .. } => None,
        };
        if level == Level::Unreasonable {
            return is_proved_unique(puzzle, self.solution, given, self.thoroughness, self.budget);
        }
        let is_done = |deducer: &Deducer| match given {
            // Once a dropped given is found again, the rest follows as it did before.
            Some((cell, _)) => deducer.is_placed(cell),
            None => deducer.is_solved(),
        };
        let hardest = self.deducer.run(puzzle, level, self.budget, is_done)?;
        Ok(hardest.is_some())
    }
}
