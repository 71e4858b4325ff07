//! `heuristics`: the values on one board.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use super::tables::Cache;
use crate::Result;
use crate::api::context::Context;
use crate::npuzzle::{Solver, TableSize};
use serde::{Deserialize, Serialize};

/// The options of `heuristics`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HeuristicsOptions {
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// The pattern databases. The default is the large ones if they are built.
    pub tables: Option<TableSize>,
    /// Where they are kept.
    #[serde(flatten)]
    pub cache: Cache,
}

impl HeuristicsOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let tables = self.cache.tables(self.tables);
        self.input.batch()?.run(context, &|board, reply| {
            let solver = Solver::default()
                .tables(tables.clone())
                .budget(reply.budget.clone());
            reply.send(match solver.estimates(&board)? {
                Ok(values) => NpuzzleAnswer::Evaluated { board, values },
                Err(reason) => NpuzzleAnswer::stopped(reason, Some(board)),
            });
            Ok(())
        });
        Ok(())
    }
}
