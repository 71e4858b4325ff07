//! The rule of one line: its length, the variant, and the counts at its two ends.

use crate::base::bits::{below, largest, smallest};
use crate::towers::Puzzle;

/// Everything that a filter needs to know of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineRule {
    pub size: u8,
    pub parks: u8,
    pub sums: bool,
    /// The counts before the first cell and after the last; 0 is unknown.
    pub counts: [u16; 2],
}

impl LineRule {
    /// The rule of a group that has no counts.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self {
            size: puzzle.size() as u8,
            parks: puzzle.rules().parks as u8,
            sums: puzzle.rules().sums,
            counts: [0; 2],
        }
    }

    /// The same rule with these counts.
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

    /// The set of symbols that a line holds more than once: the park, if there are several.
    pub fn repeated(self) -> u32 {
        u32::from(self.parks > 1)
    }

    pub fn has_counts(self) -> bool {
        self.counts != [0; 2]
    }

    /// What a visible tower adds to a count.
    pub fn weight(self, height: usize) -> usize {
        if self.sums { height } else { height.min(1) }
    }

    /// The rule in one word, which is never 0 for a line with cells.
    ///
    /// Bits 0 to 5 hold the size, 6 to 10 the parks, 11 `sums`, 12 to 21 the near count and 22 to
    /// 31 the far one.
    pub fn tag(self) -> u32 {
        let [near, far] = self.counts.map(u32::from);
        debug_assert!(self.size < (1 << 6) && self.parks < (1 << 5));
        debug_assert!(near < (1 << 10) && far < (1 << 10));
        u32::from(self.size)
            | (u32::from(self.parks) << 6)
            | (u32::from(self.sums) << 11)
            | (near << 12)
            | (far << 22)
    }

    /// Whether the counts, which the cells are known to allow, hold however the cells are filled.
    /// That is so when each cell is certainly seen or certainly hidden. It may miss other cases.
    pub(super) fn is_settled(self, cells: &[u32]) -> bool {
        let [near, far] = self.counts;
        (near == 0 || self.has_fixed_score(cells.iter()))
            && (far == 0 || self.has_fixed_score(cells.iter().rev()))
    }

    /// Whether each cell, looked at in this order, adds the same to the score in every filling.
    fn has_fixed_score<'a>(self, cells: impl Iterator<Item = &'a u32>) -> bool {
        // The tallest tower so far is between these two.
        let mut least = 0;
        let mut most = 0;
        for &cell in cells {
            let low = smallest(cell) + self.lowest();
            let high = largest(cell) + self.lowest();
            let is_hidden = high <= least;
            let is_seen = low >= most.max(1);
            let has_fixed_weight = low == high || !self.sums;
            if !(is_hidden || (is_seen && has_fixed_weight)) {
                return false;
            }
            least = least.max(low);
            most = most.max(high);
        }
        true
    }
}
