//! The choice of the cell to branch on, guided by how often each line has failed.
//!
//! It is the open cell with the fewest candidates for the weight of its lines, as in the
//! dom/wdeg heuristic. Tall towers decide the counts, and what is left once they stand is a Latin
//! rectangle, which seldom fails. So under an unsettled count, cells that can hold a tall tower
//! come first.

use super::state::{COLUMNS, Choice, GridState, ROWS};
use crate::base::bits::members;
use crate::towers::line::Lane;

/// A line's weight stops here, so that scaling and adding weights cannot overflow.
const MAX_WEIGHT: u32 = 1 << 20;

/// An unsettled line weighs 2^this times as much as a settled one, which seldom fails again.
const UNSETTLED_SHIFT: u32 = 2;

pub struct LineFailures<const W: usize> {
    /// By axis and line: one more than how often it has failed.
    weights: [[u32; W]; 2],
}

impl<const W: usize> LineFailures<W> {
    pub fn new() -> Self {
        Self {
            weights: [[1; W]; 2],
        }
    }

    #[inline(always)]
    pub fn record(&mut self, axis: usize, index: usize) {
        let weight = &mut self.weights[axis][index];
        *weight = (*weight + 1).min(MAX_WEIGHT);
    }

    /// Halves the weights, so that later failures count for more.
    pub fn decay(&mut self) {
        for weight in self.weights.as_flattened_mut() {
            *weight = 1 + *weight / 2;
        }
    }

    /// The best open cell with all its symbols, or `None` if the grid is full.
    #[inline(always)]
    pub fn choose<L: Lane>(&self, state: &GridState<L, W>, size: usize) -> Option<Choice> {
        const NO_CELL: usize = usize::MAX;
        let mut best = NO_CELL;
        let mut least_cost = f32::INFINITY;
        for (word, open) in state.open_cells(size).enumerate() {
            for bit in members(open) {
                let cell = 64 * word + bit;
                let cost = self.cost(state, size, cell / W, cell % W);
                // Two selections compile without a branch, which would often be mispredicted.
                best = if cost < least_cost { cell } else { best };
                least_cost = if cost < least_cost { cost } else { least_cost };
            }
        }
        if best == NO_CELL {
            return None;
        }
        let row = best / W;
        let column = best % W;
        Some(Choice {
            row,
            column,
            symbols: state.cell(row, column),
        })
    }

    /// The lower this is, the sooner the cell is branched on.
    #[inline(always)]
    fn cost<L: Lane>(
        &self,
        state: &GridState<L, W>,
        size: usize,
        row: usize,
        column: usize,
    ) -> f32 {
        // These are 0 or 1, and multiplying by them avoids branches.
        let row_unsettled = u32::from(state.is_unsettled(ROWS, row));
        let column_unsettled = u32::from(state.is_unsettled(COLUMNS, column));
        let under_count = (row_unsettled | column_unsettled) as usize;

        let (tallest, candidates) = L::from_set(state.cell(row, column)).largest_and_count();
        // How far the cell's tallest candidate is from the top, or `size` if no count cares.
        let rank = (size - tallest * under_count) as u32;
        let row_weight = self.weights[ROWS][row % W] << (UNSETTLED_SHIFT * row_unsettled);
        let column_weight =
            self.weights[COLUMNS][column % W] << (UNSETTLED_SHIFT * column_unsettled);
        (rank.pow(3) * candidates) as f32 / (row_weight + column_weight) as f32
    }
}
