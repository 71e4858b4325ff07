//! What a caller can tell the readers, and how that joins what the input states.

use super::format::Format;
use crate::base::error::{Error, Result};
use crate::input::{Entry, agree};
use crate::npuzzle::board::{Board, Goal};
use crate::npuzzle::shape::Shape;

/// What is known of the input beforehand. A board that says otherwise is an error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, instead of detecting it.
    pub format: Option<Format>,
    /// The width and height of every board. A flat list whose length is no square needs it.
    pub size: Option<(usize, usize)>,
    /// The goal of every board, instead of [`Goal::BlankLast`].
    pub goal: Option<Goal>,
}

impl ReadOptions {
    /// The shape that the input states or the options give.
    pub(super) fn agreed_shape(&self, stated: Option<Shape>) -> Result<Option<Shape>> {
        let asked = self.size.map(|(width, height)| Shape { width, height });
        agree("size", stated, asked)
    }

    /// Warns if the options ask for another format than those which the board is in. The first of
    /// those names it.
    pub(super) fn check_format(&self, found: &[Format], line: usize, entry: &mut Entry<Board>) {
        let Some(asked) = self.format else {
            return;
        };
        // A list of positions has no look of its own.
        if asked != Format::Positions && !found.contains(&asked) {
            entry.warn(
                line,
                format!(
                    "the board is read in the {} format, which it is in, \
                 and not as option `from={asked}` says; leave the option out",
                    found[0]
                ),
            );
        }
    }

    /// It is an error to ask for any format when the input is another program's.
    pub(super) fn forbid_format(&self, found: &str) -> Result<()> {
        match self.format {
            Some(asked) => Err(
                Error::input(format!("expected the {asked} format, found {found}"))
                    .with_hint("leave out option `from`"),
            ),
            None => Ok(()),
        }
    }

    /// The board with the goal that the input states or the options give, if either does.
    pub(super) fn with_agreed_goal(&self, board: Board, stated: Option<&Goal>) -> Result<Board> {
        if let (Some(stated), Some(asked)) = (stated, &self.goal) {
            // A name and a list of tiles may be the same goal, so they are compared on the board.
            let stated = board.with_goal(stated)?.goal();
            let asked = board.with_goal(asked)?.goal();
            agree("goal", Some(stated), Some(asked))?;
        }
        match stated.or(self.goal.as_ref()) {
            Some(goal) => board.with_goal(goal),
            None => Ok(board),
        }
    }
}
