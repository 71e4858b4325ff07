//! What a step rests on, in a form that is cheap to make and can be put into words later.

use crate::towers::Side;

/// A count and the line that it looks along.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub side: Side,
    pub index: usize,
    pub count: usize,
}

/// A cell of a forcing chain, and the symbol that it is forced to.
#[derive(Clone, Copy)]
pub(super) struct ChainLink {
    pub cell: usize,
    pub symbol: usize,
}

/// Why the pencil marks changed. Every `u32` here is a bit set.
pub(super) enum Reason {
    SeesOne(Sight),
    SeesAll(Sight),
    FacingCounts(Sight, Sight),
    NakedSingle {
        cell: usize,
    },
    HiddenSingle {
        group: usize,
        symbol: usize,
    },
    EdgeLimit(Sight),
    /// The first cell must be the tallest of the `front` cells nearest to the count.
    NearlySatisfied {
        sight: Sight,
        front: usize,
    },
    Arrangements(Sight),
    /// The cells at these positions of the group use up these symbols.
    NakedSubset {
        group: usize,
        positions: u32,
        symbols: u32,
    },
    /// The cells at these positions of the group are the only ones left for these symbols.
    HiddenSubset {
        group: usize,
        positions: u32,
        symbols: u32,
    },
    /// In these rows the symbol is confined to these columns.
    RowXWing {
        symbol: usize,
        rows: u32,
        columns: u32,
    },
    /// In these columns the symbol is confined to these rows.
    ColumnXWing {
        symbol: usize,
        columns: u32,
        rows: u32,
    },
    /// If the first link's cell is not `symbol`, each link is forced in turn, the last to `symbol`.
    Chain {
        symbol: usize,
        links: Vec<ChainLink>,
    },
}
