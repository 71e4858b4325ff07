//! `audit`: the truth about heuristics over all boards.

use super::answer::NpuzzleAnswer;
use super::input::Family;
use super::tables::Cache;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::api::wire;
use crate::npuzzle::{Costs, Heuristic, Metric, OwnHeuristic, Solver, TableSize};
use crate::{Error, Outcome, Result};
use serde::{Deserialize, Serialize};

const DEFAULT_EXAMPLES: usize = 3;

/// The options of `audit`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AuditOptions {
    /// The shape and the goal.
    #[serde(flatten)]
    pub family: Family,
    /// What counts as one move.
    pub metric: Metric,
    /// The price of a move in each direction.
    pub cost: Option<Costs>,
    /// A heuristic of your own, to audit beside the others. [`Heuristic::Own`] stands for it in
    /// `heuristic` and `beats`. A request that holds one cannot be serialized.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "wire::refuse_function")]
    pub own_heuristic: Option<OwnHeuristic>,
    /// The heuristic that is to beat the others. The default is your own.
    pub heuristic: Option<Heuristic>,
    /// Instead of the audit, looks for boards on which `heuristic` is larger than all of these.
    pub beats: Vec<Heuristic>,
    /// How many such boards to show, if not three.
    pub limit: Option<usize>,
    /// Where pattern databases are kept.
    #[serde(flatten)]
    pub cache: Cache,
}

impl AuditOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let challenger = self.challenger()?;
        let mut solver = Solver::default()
            .metric(self.metric)
            .costs(self.cost.unwrap_or_default())
            .tables(self.cache.tables(Some(TableSize::Default)));
        if let Some(own) = &self.own_heuristic {
            solver = solver.own_heuristic(own.clone());
        }
        solver.validate()?;
        Reply::once(context, |reply| {
            let solver = solver.budget(reply.budget.clone());
            match challenger {
                Some(heuristic) => self.send_advantage(&solver, heuristic, reply),
                None => self.send_audits(&solver, reply),
            }
        });
        Ok(())
    }

    /// The heuristic that is to beat the others, if that is the question.
    fn challenger(&self) -> Result<Option<Heuristic>> {
        if self.beats.is_empty() {
            if self.heuristic.is_some() {
                return Err(Error::input("option `heuristic` needs option `beats`"));
            }
            if self.limit.is_some() {
                return Err(Error::input("option `limit` needs option `beats`"));
            }
            return Ok(None);
        }
        if self.limit == Some(0) {
            return Err(Error::input("option `limit` must be 1 or more"));
        }
        match (self.heuristic, &self.own_heuristic) {
            (Some(heuristic), _) => Ok(Some(heuristic)),
            (None, Some(_)) => Ok(Some(Heuristic::Own)),
            (None, None) => Err(Error::input("option `beats` needs option `heuristic`")),
        }
    }

    fn send_audits(&self, solver: &Solver, reply: &mut Reply<'_, '_>) -> Result<()> {
        let audited = |audit| NpuzzleAnswer::Audited { audit };
        match solver.audit(&self.family.solved_board()?)? {
            Ok(audits) => reply.send_list(audits.into_iter().map(audited)),
            Err(reason) => reply.send(NpuzzleAnswer::stopped(reason, None)),
        }
        Ok(())
    }

    fn send_advantage(
        &self,
        solver: &Solver,
        challenger: Heuristic,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        let board = self.family.solved_board()?;
        let limit = self.limit.unwrap_or(DEFAULT_EXAMPLES);
        let heuristic = self.name_of(challenger);
        let beats = self
            .beats
            .iter()
            .map(|&other| self.name_of(other))
            .collect();
        reply.send(
            match solver.advantage(&board, challenger, &self.beats, limit)? {
                Outcome::Found(advantage) => NpuzzleAnswer::Advantage {
                    heuristic,
                    beats,
                    advantage,
                },
                Outcome::Impossible => NpuzzleAnswer::NoAdvantage { heuristic, beats },
                Outcome::Unknown(reason) => NpuzzleAnswer::stopped(reason, None),
            },
        );
        Ok(())
    }

    fn name_of(&self, heuristic: Heuristic) -> String {
        match (heuristic, &self.own_heuristic) {
            (Heuristic::Own, Some(own)) => own.name().to_owned(),
            _ => heuristic.name().to_owned(),
        }
    }
}
