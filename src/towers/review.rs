//! How a player's grid stands, whether or not it is finished.
//!
//! The checker finds what breaks a rule. A height that breaks none yet may still be in no solution,
//! and only a search shows that.

use super::check::violations;
use super::deduction::Mistake;
use super::puzzle::Puzzle;
use super::solver::Solver;
use super::violation::Violation;
use crate::{Outcome, Result};

/// The verdict on what a player has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standing {
    /// The grid is full and right.
    Solved,
    /// The grid is not full, and some solution agrees with all that is written.
    RightSoFar,
    /// A rule is broken, or no solution agrees with the entries and pencil marks.
    Wrong,
}

/// What [`Solver::review`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The [`violations`] of the given cells and the entries together, unfinished rows included.
    /// There are none exactly if the grid is solved.
    pub violations: Vec<Violation>,
    /// The verdict. It is `Impossible` if a search has shown that the clues have no solution,
    /// whatever is entered, and `Unknown` only if no rule is broken.
    pub standing: Outcome<Standing>,
    /// The entries and pencil marks that are at fault, unless the search was stopped.
    pub mistakes: Vec<Mistake>,
}

impl Solver {
    /// Tells a grid that is right so far from one that is wrong. The player's heights may be
    /// entries or given cells, but only entries can be named as mistakes.
    ///
    /// ```
    /// use ziggusat::Outcome;
    /// use ziggusat::towers::{Puzzle, Solver, Standing};
    ///
    /// let game: Puzzle = "top: 3 . .\nentries: r1c1=2".parse()?;
    /// let review = Solver::default().review(&game)?;
    /// assert_eq!(review.standing, Outcome::Found(Standing::Wrong));
    /// assert_eq!(review.mistakes.len(), 1);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn review(&mut self, puzzle: &Puzzle) -> Result<Review> {
        let violations = violations(&puzzle.with_entries_given());
        let breaks_rule = violations.iter().any(Violation::breaks_rule);
        let mut mistakes = Vec::new();
        let standing = if violations.is_empty() {
            Outcome::Found(Standing::Solved)
        } else if breaks_rule && !puzzle.has_play() {
            Outcome::Found(Standing::Wrong)
        } else {
            match self.mistakes(puzzle)? {
                Outcome::Found(found) if found.is_empty() => Outcome::Found(Standing::RightSoFar),
                Outcome::Found(found) => {
                    mistakes = found;
                    Outcome::Found(Standing::Wrong)
                }
                Outcome::Impossible => Outcome::Impossible,
                Outcome::Unknown(_) if breaks_rule => Outcome::Found(Standing::Wrong),
                Outcome::Unknown(why) => Outcome::Unknown(why),
            }
        };
        Ok(Review {
            violations,
            standing,
            mistakes,
        })
    }
}
