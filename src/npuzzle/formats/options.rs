//! What a caller can tell the readers, and how that joins what the input states.

use super::format::Format;
use crate::base::error::Result;
use crate::input::agree;
use crate::npuzzle::board::{Board, Goal};
use crate::npuzzle::moves::Shape;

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
