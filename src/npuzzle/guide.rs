//! The heuristic that guides one generic search. Its values are prices, in thousandths.

use super::costs::{Costs, UNIT};
use super::estimator::Estimator;
use super::heuristics::Heuristic;
use super::idastar::Prices;
use super::metric::Metric;
use super::moves::Move;
use super::own_heuristic::OwnHeuristic;
use super::pdb::PdbLookup;
use super::position::Position;
use super::tile_names::TileNames;
use super::tile_run::TileRun;
use crate::Error;
use std::sync::OnceLock;

/// By axis: the move that takes a tile to a higher row or column, and the move back.
const MOVES_BY_AXIS: [[Move; 2]; 2] = [[Move::Down, Move::Up], [Move::Right, Move::Left]];

pub(super) enum GuideChoice<'a> {
    /// The best bound that is admissible for the goal, the metric and the costs.
    Best,
    /// The textbook value, whatever the metric and the costs.
    Named(Heuristic),
    /// A search cannot fail, so the function's first error is kept in `failure`, and the values
    /// from then on are 0.
    Own {
        heuristic: &'a OwnHeuristic,
        names: &'a TileNames<'a>,
        failure: &'a OnceLock<Error>,
    },
}

pub(super) struct Guide<'a> {
    pub start: &'a Position,
    pub metric: Metric,
    pub costs: Costs,
    pub choice: GuideChoice<'a>,
    pub estimator: Estimator,
    pub lookup: Option<PdbLookup>,
}

impl Guide<'_> {
    /// Whether no value is above the true price.
    pub fn is_proved_admissible(&self) -> bool {
        match self.choice {
            GuideChoice::Best => true,
            GuideChoice::Named(heuristic) => {
                heuristic.is_proved_admissible(self.start.shape, self.metric, self.costs)
            }
            GuideChoice::Own { .. } => false,
        }
    }

    pub fn price(&self, homes: &[u16]) -> u64 {
        match self.choice {
            GuideChoice::Best => self.least_price(homes),
            GuideChoice::Named(heuristic) => UNIT * self.moves_needed(heuristic, homes),
            GuideChoice::Own { failure, .. } if failure.get().is_some() => 0,
            GuideChoice::Own {
                heuristic,
                names,
                failure,
            } => match heuristic.price(&names.representative(homes)) {
                Ok(price) => price,
                Err(error) => {
                    failure.get_or_init(|| error);
                    0
                }
            },
        }
    }

    fn least_price(&self, homes: &[u16]) -> u64 {
        if self.metric == Metric::Multi {
            UNIT * self.runs_needed(homes)
        } else if self.costs.is_unit() {
            UNIT * self.moves_needed(Heuristic::Pdb, homes)
        } else if self.estimator.has_partial_goal() {
            self.price_by_direction(homes)
        } else {
            self.price_by_axis(homes)
        }
    }

    fn moves_needed(&self, heuristic: Heuristic, homes: &[u16]) -> u64 {
        self.estimator
            .estimate(heuristic, homes, self.lookup.as_ref())
    }

    /// A run lies along one axis, and slides at most the other tiles of a line.
    fn runs_needed(&self, homes: &[u16]) -> u64 {
        let mut runs = 0;
        for axis in 0..2 {
            let longest = TileRun::longest(self.start.shape, self.metric, axis);
            runs += self.estimator.moves_along(homes, axis).div_ceil(longest);
        }
        runs as u64
    }

    /// From the moves that are needed along each axis and in all. The blank must have a home.
    fn price_by_axis(&self, homes: &[u16]) -> u64 {
        let blank = self.estimator.blank(homes);
        let prices = Prices::new(self.costs, self.start.shape, blank, self.start.blank_home);
        let along_axes = [0, 1].map(|axis| self.estimator.moves_along(homes, axis) as u64);
        let in_all = self.moves_needed(Heuristic::Pdb, homes);
        prices.real(prices.bound(along_axes, in_all))
    }

    /// From the moves that are needed in each direction, which holds wherever the blank may end.
    fn price_by_direction(&self, homes: &[u16]) -> u64 {
        let mut price = 0;
        for (axis, moves) in MOVES_BY_AXIS.into_iter().enumerate() {
            let counts = self.estimator.moves_each_way(homes, axis);
            for (step, count) in moves.into_iter().zip(counts) {
                price += self.costs.price(step) * count as u64;
            }
        }
        price
    }
}
