//! The N-puzzle as a state space for the generic searches.

use super::costs::{UNIT, in_units};
use super::heuristics::Estimator;
use super::idastar::Prices;
use super::pdb::PdbLookup;
use super::position::Position;
use super::{Costs, Heuristic, Move};
use crate::search::Space;
use crate::{Budget, Progress};
use smallvec::SmallVec;

pub(super) struct Tiles<'a> {
    pub start: &'a Position,
    pub estimator: Estimator,
    pub costs: Costs,
    /// `None` is the best bound that is admissible for the costs.
    pub heuristic: Option<Heuristic>,
    pub lookup: Option<PdbLookup>,
    /// Where the bounds are proved, the budget that hears of them.
    pub audience: Option<&'a Budget>,
}

/// By cell, the home of its tile.
type Homes = SmallVec<[u16; 16]>;

impl Tiles<'_> {
    fn blank(&self, homes: &[u16]) -> usize {
        homes
            .iter()
            .position(|&home| usize::from(home) == self.start.blank_home)
            .unwrap_or_default()
    }
}

impl Space for Tiles<'_> {
    type State = Homes;
    type Action = Move;

    fn start(&self) -> Homes {
        Homes::from_slice(&self.start.homes)
    }

    fn is_goal(&self, homes: &Homes) -> bool {
        homes.is_sorted()
    }

    fn successors(&self, homes: &Homes) -> impl Iterator<Item = (Move, Homes, u64)> {
        let blank = self.blank(homes);
        self.start.shape.moves(blank).map(move |(step, source)| {
            let mut next = Homes::from_slice(homes);
            next.swap(blank, source);
            (step, next, self.costs.price(step))
        })
    }

    fn estimate(&self, homes: &Homes) -> u64 {
        let moves = |heuristic: Heuristic| {
            self.estimator
                .estimate(heuristic, homes, self.lookup.as_ref())
        };
        match self.heuristic {
            Some(heuristic) => UNIT * moves(heuristic),
            None if self.costs.is_unit() => UNIT * moves(Heuristic::Pdb),
            None => {
                let prices = Prices::new(
                    self.costs,
                    self.start.shape,
                    self.blank(homes),
                    self.start.blank_home,
                );
                prices.real(prices.bound(
                    [0, 1].map(|axis| self.estimator.moves_along(homes, axis) as u64),
                    moves(Heuristic::Pdb),
                ))
            }
        }
    }

    fn heap_bytes(&self) -> usize {
        if self.start().spilled() {
            size_of_val(&self.start.homes[..]) + 16
        } else {
            0
        }
    }

    fn on_bound(&self, cost: u64) {
        self.audience
            .into_iter()
            .for_each(|budget| budget.report(Progress::LowerBound(in_units(cost))));
    }
}
