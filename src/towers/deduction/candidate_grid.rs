//! The pencil marks at one moment of an explanation, for callers to show.

use super::marks::PencilMarks;
use crate::base::bits::members;

/// The heights that the steps so far leave to each cell. Unlike
/// [`Candidates`](crate::towers::Candidates), it may hold heights that no solution has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CandidateGrid {
    size: usize,
    /// The height of bit 0.
    lowest: usize,
    /// By cell: a bit set of symbols.
    symbols: Vec<u32>,
    placed: Vec<bool>,
}

impl CandidateGrid {
    pub(super) fn of(marks: &PencilMarks) -> Self {
        Self {
            size: marks.rule.size(),
            lowest: marks.rule.lowest(),
            symbols: marks.candidates.clone(),
            placed: marks.placed.clone(),
        }
    }

    /// Cells along a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The heights left to a cell, lowest first, with [`PARK`](crate::towers::PARK) for a park.
    /// Rows and columns run from 0, and there are none outside the grid.
    pub fn cell(&self, row: usize, column: usize) -> Vec<usize> {
        let symbols = self
            .number(row, column)
            .map_or(0, |cell| self.symbols[cell]);
        members(symbols)
            .map(|symbol| symbol + self.lowest)
            .collect()
    }

    /// Whether the cell is given, entered or placed by a step. One that is not may still have
    /// just one height left.
    pub fn is_placed(&self, row: usize, column: usize) -> bool {
        self.number(row, column)
            .is_some_and(|cell| self.placed[cell])
    }

    fn number(&self, row: usize, column: usize) -> Option<usize> {
        if row < self.size && column < self.size {
            Some(row * self.size + column)
        } else {
            None
        }
    }
}
