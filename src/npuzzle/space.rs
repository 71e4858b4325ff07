//! The N-puzzle as a state space for the generic searches. Its costs are prices, in thousandths.
//!
//! The tiles that a partial goal leaves free all get the same home, so boards that differ only in
//! their order are one state. The blank always keeps its own.

use super::costs::{UNIT, in_units};
use super::guide::Guide;
use super::tile_run::TileRun;
use crate::search::Space;
use crate::{Budget, Progress};
use smallvec::SmallVec;

pub(super) struct PuzzleSpace<'a> {
    /// The heuristic, which also knows the start, the metric and the costs.
    pub guide: Guide<'a>,
    /// Hears of the search's bounds, if they are true ones.
    pub budget: &'a Budget,
}

/// The state of a board with up to this many cells needs no allocation.
const INLINE_CELLS: usize = 16;
/// What an allocator adds to each allocation, roughly.
const ALLOCATION_OVERHEAD: usize = 16;

/// By cell, the home of its tile.
pub(super) type Homes = SmallVec<[u16; INLINE_CELLS]>;

impl PuzzleSpace<'_> {
    /// The least that a solution can cost, given the search's bound, if that proves anything.
    pub fn proved_price(&self, bound: u64) -> Option<u64> {
        if !self.guide.is_proved_admissible() {
            None
        } else if self.guide.costs.is_unit() {
            Some(bound.next_multiple_of(UNIT))
        } else {
            Some(bound)
        }
    }
}

impl Space for PuzzleSpace<'_> {
    type State = Homes;
    type Action = TileRun;

    fn start(&self) -> Homes {
        let start = self.guide.start;
        let mut homes = Homes::from_slice(&start.homes);
        let mut shared_home = None;
        for (cell, home) in start.tiles() {
            if start.free[home] {
                homes[cell] = *shared_home.get_or_insert(home as u16);
            }
        }
        homes
    }

    fn is_goal(&self, homes: &Homes) -> bool {
        let is_open = &self.guide.start.free;
        let mut cells = homes.iter().enumerate();
        cells.all(|(cell, &home)| cell == usize::from(home) || is_open[cell])
    }

    fn successors(&self, homes: &Homes) -> impl Iterator<Item = (TileRun, Homes, u64)> {
        let shape = self.guide.start.shape;
        let blank = self.guide.estimator.blank(homes);
        TileRun::all(shape, self.guide.metric, blank).map(move |run| {
            let mut next = Homes::from_slice(homes);
            run.play(shape, &mut next, blank);
            (run, next, self.guide.costs.price(run.step))
        })
    }

    fn estimate(&self, homes: &Homes) -> u64 {
        self.guide.price(homes)
    }

    fn heap_bytes(&self) -> usize {
        let cells = self.guide.start.shape.cells();
        if cells > INLINE_CELLS {
            cells * size_of::<u16>() + ALLOCATION_OVERHEAD
        } else {
            0
        }
    }

    fn on_bound(&self, bound: u64) {
        if let Some(price) = self.proved_price(bound) {
            self.budget.report(Progress::LowerBound(in_units(price)));
        }
    }
}
