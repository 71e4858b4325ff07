//! The unit of knowledge: what a step concludes, and what it rests on.

use crate::base::bits::members;

/// That a cell holds a symbol, a *placement*, or that it does not, an *exclusion*. Facts sort by
/// cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fact {
    pub cell: usize,
    pub symbol: usize,
    pub is_placement: bool,
}

impl Fact {
    pub fn placed(cell: usize, symbol: usize) -> Self {
        Self {
            cell,
            symbol,
            is_placement: true,
        }
    }

    pub fn excluded(cell: usize, symbol: usize) -> Self {
        Self {
            cell,
            symbol,
            is_placement: false,
        }
    }

    /// That the cell holds none of a set of symbols.
    pub fn all_excluded(cell: usize, symbols: u32) -> impl Iterator<Item = Self> {
        members(symbols).map(move |symbol| Self::excluded(cell, symbol))
    }

    /// The set of symbols that the fact leaves to its cell.
    pub fn allowed(self) -> u32 {
        if self.is_placement {
            1 << self.symbol
        } else {
            !(1 << self.symbol)
        }
    }
}
