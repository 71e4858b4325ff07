//! `heuristics` and `audit`: the values on one board, and the truth over all boards.

use super::answer::NpuzzleAnswer;
use super::input::{Family, Input};
use super::tables::Cache;
use crate::Result;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::npuzzle::{Costs, Solver, TableSize};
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

/// The options of `audit`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AuditOptions {
    /// The shape and the goal.
    #[serde(flatten)]
    pub family: Family,
    /// The price of a move in each direction.
    pub cost: Option<Costs>,
    /// Where pattern databases are kept.
    #[serde(flatten)]
    pub cache: Cache,
}

impl AuditOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) {
        Reply::once(context, |reply| {
            let solver = Solver::default()
                .costs(self.cost.unwrap_or_default())
                .tables(self.cache.tables(Some(TableSize::Default)))
                .budget(reply.budget.clone());
            let audited = |audit| NpuzzleAnswer::Audited { audit };
            match solver.audit(&self.family.solved_board()?)? {
                Ok(audits) => reply.send_list(audits.into_iter().map(audited)),
                Err(reason) => reply.send(NpuzzleAnswer::stopped(reason, None)),
            }
            Ok(())
        });
    }
}
