//! Heuristics that follow the moves of a search, and so cost only a few lookups for each node.

use super::prices::Prices;
use crate::npuzzle::Move;
use crate::npuzzle::estimator::Estimator;
use crate::npuzzle::position::Position;
use std::sync::Arc;

/// An admissible estimate for the current board of a search. It is 0 only at the goal.
pub trait IncrementalHeuristic: Clone + Sync {
    /// The new values of whatever a move changes.
    type Update: Copy + Default + Sync;

    fn estimate(&self) -> u64;

    /// The update and the estimate if the tile at `source` slid into the blank. The board is left
    /// as it was.
    fn probe(
        &self,
        homes: &mut [u16],
        source: usize,
        blank: usize,
        step: Move,
    ) -> (Self::Update, u64);

    /// Applies the update and leaves the old values in it, so that a second call undoes the first.
    fn exchange(&mut self, update: &mut Self::Update);

    /// What a move costs, in the unit of the estimate.
    fn price(&self, _step: Move) -> u64 {
        1
    }
}

/// The Manhattan distance, with or without linear conflicts, kept apart for the two axes.
#[derive(Clone)]
pub struct AxisBounds {
    estimator: Arc<Estimator>,
    conflicts: bool,
    /// By axis: a lower bound on the moves along it.
    moves: [u32; 2],
}

impl AxisBounds {
    pub fn new(position: &Position, conflicts: bool) -> Self {
        let estimator = Estimator::new(position);
        let moves_along = |axis: usize| {
            if conflicts {
                estimator.moves_along(&position.homes, axis)
            } else {
                estimator.distance_along(&position.homes, axis)
            }
        };
        Self {
            moves: [moves_along(0) as u32, moves_along(1) as u32],
            estimator: Arc::new(estimator),
            conflicts,
        }
    }
}

impl IncrementalHeuristic for AxisBounds {
    type Update = [u32; 2];

    fn estimate(&self) -> u64 {
        (self.moves[0] + self.moves[1]).into()
    }

    #[inline(always)]
    fn probe(&self, homes: &mut [u16], source: usize, blank: usize, step: Move) -> ([u32; 2], u64) {
        let change = self
            .estimator
            .change_along(homes, source, blank, step.axis(), self.conflicts);
        // Selecting, rather than indexing by the axis, keeps both numbers in registers.
        let moves = [0, 1].map(|axis| {
            let change = if axis == step.axis() { change } else { 0 };
            self.moves[axis].wrapping_add_signed(change)
        });
        (moves, (moves[0] + moves[1]).into())
    }

    #[inline(always)]
    fn exchange(&mut self, update: &mut [u32; 2]) {
        std::mem::swap(&mut self.moves, update);
    }
}

/// A bound on the price of a solution, from bounds on its moves along each axis and in all.
#[derive(Clone)]
pub struct PriceBound<H> {
    prices: Prices,
    by_axis: AxisBounds,
    total: H,
}

impl<H> PriceBound<H> {
    pub fn new(prices: Prices, by_axis: AxisBounds, total: H) -> Self {
        Self {
            prices,
            by_axis,
            total,
        }
    }
}

impl<H: IncrementalHeuristic> IncrementalHeuristic for PriceBound<H> {
    type Update = ([u32; 2], H::Update);

    fn estimate(&self) -> u64 {
        let by_axis = self.by_axis.moves.map(u64::from);
        self.prices.bound(by_axis, self.total.estimate())
    }

    #[inline(always)]
    fn probe(
        &self,
        homes: &mut [u16],
        source: usize,
        blank: usize,
        step: Move,
    ) -> (Self::Update, u64) {
        let (by_axis, _) = self.by_axis.probe(homes, source, blank, step);
        let (total_update, total) = self.total.probe(homes, source, blank, step);
        let estimate = self.prices.bound(by_axis.map(u64::from), total);
        ((by_axis, total_update), estimate)
    }

    fn exchange(&mut self, (by_axis, total_update): &mut Self::Update) {
        self.by_axis.exchange(by_axis);
        self.total.exchange(total_update);
    }

    fn price(&self, step: Move) -> u64 {
        self.prices.along[step.axis()]
    }
}
