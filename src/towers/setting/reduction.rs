//! The choices about which clues may go.

use crate::towers::deduction::Level;
use crate::towers::{Places, Puzzle};
use crate::{Error, Result};

/// How [`Solver::reduce`](crate::towers::Solver::reduce) drops clues. Start from
/// `Reduction::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reduction {
    /// The hardest level that the result may have. Levels take no account of constraints, so a
    /// puzzle that has some cannot be held to one.
    pub level: Option<Level>,
    /// Decides the order in which clues are tried, givens first.
    pub seed: u64,
    /// The clues at these places stay.
    pub keep: Places,
    /// Whether to find a smallest set of clues, and prove it so. It does not go with a level.
    pub fewest: bool,
}

impl Reduction {
    /// Refuses choices that do not go together.
    pub fn validate(&self) -> Result<()> {
        if self.fewest && self.ceiling() < Level::Unreasonable {
            let message = "option `fewest` does not go with option `level`";
            let hint = "the fewest clues are proved for puzzles of any level; leave one option out";
            return Err(Error::input(message).with_hint(hint));
        }
        Ok(())
    }

    /// Also refuses choices that do not suit the puzzle.
    pub(super) fn validate_for(&self, puzzle: &Puzzle) -> Result<()> {
        self.validate()?;
        let level = self.ceiling();
        if puzzle.has_constraints() && level < Level::Unreasonable {
            let message = format!(
                "levels take no account of constraints, so this puzzle cannot be held to {level}"
            );
            return Err(Error::input(message).with_hint("leave out option `level`"));
        }
        self.keep.validate(puzzle.size())
    }

    /// The hardest level allowed.
    pub(super) fn ceiling(&self) -> Level {
        self.level.unwrap_or(Level::Unreasonable)
    }
}
