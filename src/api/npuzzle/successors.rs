//! `successors`.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use crate::Result;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::npuzzle::{Board, Costs, Metric, Move};
use serde::{Deserialize, Serialize};

/// The options of `successors`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SuccessorsOptions {
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// What counts as one move.
    pub metric: Metric,
    /// The price of a move in each direction.
    pub cost: Option<Costs>,
}

impl SuccessorsOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let costs = self.cost.unwrap_or_default();
        costs.require_fit(self.metric)?;
        self.input.batch()?.run(context, &|board, reply| {
            for step in Move::ALL {
                self.list_direction(&board, step, costs.of(step), reply);
            }
            Ok(())
        });
        Ok(())
    }

    /// Lists the moves that slide tiles one way, the shortest first.
    fn list_direction(&self, board: &Board, step: Move, cost: f64, reply: &mut Reply<'_, '_>) {
        let mut letters = String::new();
        let mut next = board.after(step);
        while let Some(board) = next {
            next = match self.metric {
                Metric::Single => None,
                Metric::Multi => board.after(step),
            };
            letters.push(step.letter());
            reply.send(NpuzzleAnswer::Successor {
                letters: letters.clone(),
                cost,
                board,
            });
        }
    }
}
