//! What one line allows: its cells' candidates, narrowed to those that its rule supports.
//!
//! A cell's candidates are a bit set of *symbols*. Symbol `s` is height `s + 1`, or with parks height `s`,
//! so that the lowest symbol is always bit 0.
//!
//! Four filters trade strength for time: [`singles`] and [`skyline`] are polynomial and partial; [`walk`]
//! and [`table`] are exact, and keep a symbol only if some whole arrangement of the line uses it.

mod cache;
pub(super) mod singles;
pub(super) mod skyline;
mod table;
mod walk;

pub(super) use cache::{Effort, Filter, Lane, Verdict};

use super::Puzzle;
use crate::base::bits::{below, largest, smallest};
use crate::limits::TOWERS_SIZE;

/// The candidates of a line's cells, in the widest form.
pub(super) type Cells = [u32; TOWERS_SIZE];

/// Everything that a filter needs to know of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LineRule {
    pub size: u8,
    pub parks: u8,
    pub sums: bool,
    /// The counts before the first cell and after the last; 0 is unknown.
    pub counts: [u16; 2],
}

impl LineRule {
    /// The rule of a group that no count looks along.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self {
            size: puzzle.size() as u8,
            parks: puzzle.rules().parks as u8,
            sums: puzzle.rules().sums,
            counts: [0; 2],
        }
    }

    pub fn between(self, near: Option<usize>, far: Option<usize>) -> Self {
        Self {
            counts: [near, far].map(|count| count.unwrap_or(0) as u16),
            ..self
        }
    }

    pub fn size(self) -> usize {
        self.size.into()
    }

    pub fn tallest(self) -> usize {
        (self.size - self.parks).into()
    }

    /// The height of symbol 0.
    pub fn lowest(self) -> usize {
        usize::from(self.parks == 0)
    }

    pub fn all_symbols(self) -> u32 {
        below(self.tallest() + 1 - self.lowest())
    }

    /// The symbols that a line holds more than once: the park, if there are several.
    pub fn repeated(self) -> u32 {
        u32::from(self.parks > 1)
    }

    pub fn has_counts(self) -> bool {
        self.counts != [0; 2]
    }

    pub fn weight(self, height: usize) -> usize {
        if self.sums { height } else { height.min(1) }
    }

    /// The rule in one word, never 0 for a line with cells.
    pub fn tag(self) -> u32 {
        let [near, far] = self.counts.map(u32::from);
        u32::from(self.size)
            | u32::from(self.parks) << 6
            | u32::from(self.sums) << 11
            | near << 12
            | far << 22
    }

    /// Whether the counts, which the cells are known to allow, hold however the cells are filled.
    /// That is so when each cell is certainly seen or certainly hidden. It may miss other cases.
    fn is_settled(self, cells: &[u32]) -> bool {
        (self.counts[0] == 0 || self.has_one_view(cells.iter()))
            && (self.counts[1] == 0 || self.has_one_view(cells.iter().rev()))
    }

    fn has_one_view<'a>(self, cells: impl Iterator<Item = &'a u32>) -> bool {
        let (mut least, mut most) = (0, 0);
        for &cell in cells {
            let (low, high) = (
                smallest(cell) + self.lowest(),
                largest(cell) + self.lowest(),
            );
            let seen = low >= most.max(1) && (low == high || !self.sums);
            if high > least && !seen {
                return false;
            }
            (least, most) = (least.max(low), most.max(high));
        }
        true
    }
}

#[cfg(test)]
mod tests;
