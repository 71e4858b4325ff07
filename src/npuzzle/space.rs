//! The N-puzzle as a state space for the generic searches. Its costs are prices, in thousandths.

use super::costs::{Costs, UNIT, in_units};
use super::heuristics::{Estimator, Heuristic};
use super::idastar::Prices;
use super::moves::Move;
use super::pdb::PdbLookup;
use super::position::Position;
use crate::search::Space;
use crate::{Budget, Progress};
use smallvec::SmallVec;

pub(super) struct PuzzleSpace<'a> {
    pub start: &'a Position,
    pub estimator: Estimator,
    pub costs: Costs,
    /// `None` is the best bound that is admissible for the costs.
    pub heuristic: Option<Heuristic>,
    pub lookup: Option<PdbLookup>,
    /// Whether the search's bounds are true lower bounds, which are then reported to the budget.
    pub is_admissible: bool,
    pub budget: &'a Budget,
}

/// The state of a board with up to this many cells needs no allocation.
const INLINE_CELLS: usize = 16;
/// What an allocator adds to each allocation, roughly.
const ALLOCATION_OVERHEAD: usize = 16;

/// By cell, the home of its tile.
type Homes = SmallVec<[u16; INLINE_CELLS]>;

impl PuzzleSpace<'_> {
    fn blank(&self, homes: &[u16]) -> usize {
        homes
            .iter()
            .position(|&home| usize::from(home) == self.start.blank_home)
            .expect("every state is a permutation of the homes")
    }

    fn moves_needed(&self, heuristic: Heuristic, homes: &[u16]) -> u64 {
        self.estimator
            .estimate(heuristic, homes, self.lookup.as_ref())
    }

    /// A lower bound under any costs, from the moves that are needed along each axis and in all.
    fn least_price(&self, homes: &[u16]) -> u64 {
        let blank = self.blank(homes);
        let prices = Prices::new(self.costs, self.start.shape, blank, self.start.blank_home);
        let along_axes = [0, 1].map(|axis| self.estimator.moves_along(homes, axis) as u64);
        let in_all = self.moves_needed(Heuristic::Pdb, homes);
        prices.real(prices.bound(along_axes, in_all))
    }
}

impl Space for PuzzleSpace<'_> {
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
        match self.heuristic {
            Some(heuristic) => UNIT * self.moves_needed(heuristic, homes),
            None if self.costs.is_unit() => UNIT * self.moves_needed(Heuristic::Pdb, homes),
            None => self.least_price(homes),
        }
    }

    fn heap_bytes(&self) -> usize {
        let cells = self.start.shape.cells();
        if cells > INLINE_CELLS {
            cells * size_of::<u16>() + ALLOCATION_OVERHEAD
        } else {
            0
        }
    }

    fn on_bound(&self, price: u64) {
        if self.is_admissible {
            self.budget.report(Progress::LowerBound(in_units(price)));
        }
    }
}
