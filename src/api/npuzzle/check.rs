//! `check`.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use crate::api::context::Context;
use crate::api::source::Source;
use crate::npuzzle::{Board, Notation};
use crate::{Result, input};
use serde::{Deserialize, Serialize};

/// The options of `check`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// The moves, such as `DLU`, `L2U` or `down left up`. They must be given.
    pub moves: Option<Source>,
    /// Whether they name the tile's direction, the blank's, or the tiles moved.
    pub notation: Notation,
}

impl CheckOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let source = Source::required(&self.moves, "moves")?;
        let moves = source.read(input::read_text)?;
        self.input.batch()?.run(context, &|board, reply| {
            // The board has been read, so an error from here on is about the moves.
            let violations = self
                .violations(&board, &moves)
                .inspect_err(|_| reply.label.origin = source.name())?;
            if violations.is_empty() {
                reply.send(NpuzzleAnswer::Valid { board, violations });
            } else {
                reply.send(NpuzzleAnswer::Invalid { board, violations });
            }
            Ok(())
        });
        Ok(())
    }

    /// The faults of the moves, with advice if they are right in the opposite notation.
    fn violations(&self, board: &Board, moves: &str) -> Result<Vec<String>> {
        let mut violations = self.notation.check(board, moves)?;
        let other = match self.notation {
            Notation::Blank => Notation::Direction,
            _ => Notation::Blank,
        };
        if let Some(last) = violations.last_mut()
            && other
                .check(board, moves)
                .is_ok_and(|faults| faults.is_empty())
        {
            last.push_str(&format!(
                "; with option `notation={other}` these moves solve the board"
            ));
        }
        Ok(violations)
    }
}
