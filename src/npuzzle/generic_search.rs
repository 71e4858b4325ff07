//! Running one of the searches of [`search`](crate::search) on a board: which heuristic it gets,
//! and what its answer proves.
//!
//! An answer is optimal only if it costs no more than a proved bound. That one rule serves every
//! search, so even a greedy one is called optimal when it meets its first estimate.

use super::board::Board;
use super::costs::{Costs, UNIT, in_units};
use super::engine::UncheckedSolution;
use super::estimator::Estimator;
use super::guide::{Guide, GuideChoice};
use super::heuristics::Heuristic;
use super::metric::Metric;
use super::own_heuristic::OwnHeuristic;
use super::pdb::{PdbLookup, Tables};
use super::position::Position;
use super::space::PuzzleSpace;
use super::tile_names::TileNames;
use super::tile_run::TileRun;
use super::trace::Expansion;
use crate::base::outcome::Stoppable;
use crate::search::Strategy;
use crate::{Budget, Error, Outcome, Stats};
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

/// Is shown each expansion, and may break the search off.
pub(super) type Trace<'a> = &'a mut dyn FnMut(&Expansion) -> ControlFlow<()>;

pub(super) struct GenericSearch<'a> {
    /// A solvable board.
    pub board: &'a Board,
    /// The board's position.
    pub start: &'a Position,
    pub strategy: Strategy,
    pub metric: Metric,
    /// In the multi-tile metric they are all 1.
    pub costs: Costs,
    /// `None` is the best bound that is admissible for the goal, the metric and the costs.
    pub heuristic: Option<Heuristic>,
    /// The function behind [`Heuristic::Own`].
    pub own: Option<&'a OwnHeuristic>,
    pub tables: &'a Tables,
    pub budget: &'a Budget,
}

impl GenericSearch<'_> {
    pub fn run(&self, stats: &mut Stats, trace: Option<Trace<'_>>) -> Stoppable<UncheckedSolution> {
        debug_assert!(self.metric == Metric::Single || self.costs.is_unit());
        let first_bound = self.first_bound();
        stats.lower_bound = Some(in_units(first_bound));
        let names = TileNames::new(self.board, self.start);
        let failure = Arc::new(OnceLock::new());
        let guide = self.guide(&names, &failure)?;
        if self.strategy != Strategy::BreadthFirst {
            stats.heuristic = Some(self.shown_heuristic(&guide).name());
        }
        let mut budget = self.budget.clone();
        if matches!(guide.choice, GuideChoice::Own { .. }) {
            let failure = Arc::clone(&failure);
            budget = budget.stop_when(move || failure.get().is_some());
        }

        let space = PuzzleSpace {
            guide,
            budget: self.budget,
        };
        let report = match trace {
            None => self.strategy.run(&space, &budget),
            Some(trace) => self.strategy.observe(&space, &budget, |node| {
                if failure.get().is_some() {
                    // Some of this expansion's estimates are not the heuristic's.
                    return ControlFlow::Break(());
                }
                trace(&Expansion::of(node, self.strategy, &names))
            }),
        };
        stats.expanded = report.expanded;
        stats.generated = report.generated;
        if let Some(error) = failure.get() {
            return Err(error.clone().into());
        }

        let proved = space.proved_price(report.bound);
        if let Some(price) = proved {
            stats.lower_bound = Some(in_units(price.max(first_bound)));
        }
        match report.outcome {
            Outcome::Found(path) => Ok(UncheckedSolution {
                moves: path.actions.into_iter().flat_map(TileRun::moves).collect(),
                optimal: proved.is_some_and(|price| path.cost <= price),
            }),
            Outcome::Unknown(why) => Err(why.into()),
            Outcome::Impossible => {
                Err(Error::self_check("a search found no way to solve a solvable board").into())
            }
        }
    }

    /// A price that no solution is below, whatever the heuristic.
    fn first_bound(&self) -> u64 {
        if self.metric == Metric::Single && self.costs.is_unit() {
            UNIT * self.start.manhattan() as u64
        } else {
            0
        }
    }

    /// Loads or builds the pattern databases too, if the heuristic uses them and there are any.
    fn guide<'a>(
        &'a self,
        names: &'a TileNames<'a>,
        failure: &'a OnceLock<Error>,
    ) -> Stoppable<Guide<'a>> {
        let choice = match self.heuristic {
            _ if self.strategy == Strategy::BreadthFirst => GuideChoice::Named(Heuristic::Zero),
            None => GuideChoice::Best,
            Some(Heuristic::Own) => GuideChoice::Own {
                heuristic: OwnHeuristic::required(self.own)?,
                names,
                failure,
            },
            Some(named) => GuideChoice::Named(named),
        };
        let wants_tables = match choice {
            GuideChoice::Best => self.metric == Metric::Single,
            GuideChoice::Named(named) => named == Heuristic::Pdb,
            GuideChoice::Own { .. } => false,
        };
        let mut lookup = None;
        if wants_tables && !self.start.is_partial() {
            let patterns = self.tables.get(self.start, self.budget)?;
            lookup = patterns.map(|set| PdbLookup::new(set, self.start));
        }
        Ok(Guide {
            start: self.start,
            metric: self.metric,
            costs: self.costs,
            choice,
            estimator: Estimator::new(self.start),
            lookup,
        })
    }

    /// The chosen heuristic, or else the one that the best bound is made from.
    fn shown_heuristic(&self, guide: &Guide<'_>) -> Heuristic {
        match self.heuristic {
            Some(chosen) => chosen,
            None if guide.lookup.is_some() => Heuristic::Pdb,
            None => Heuristic::Conflict,
        }
    }
}
