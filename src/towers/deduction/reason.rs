//! What a step rests on, in a form that is cheap to make and can be put into words later.

use super::fact::Fact;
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

/// The positions of a line in which it is still open what a count sees. The cells before `start`
/// are placed. From `end` on, only towers are seen that are placed and taller than any other.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: usize,
    pub end: usize,
}

/// Why the pencil marks changed. Every `u32` here is a bit set.
#[derive(Clone)]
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
    /// A count of 2 has the lowest tower first, so the tallest is second.
    LowestFirst(Sight),
    /// A count of 2 cannot have the second tallest tower second.
    SecondTallestSecond(Sight),
    /// The first tower of a count of 2 is at most this high, so it hides only a few cells.
    LowFirst {
        sight: Sight,
        height: usize,
    },
    /// The tallest tower of a count of 2 is far off, so the first must hide many cells.
    TallestFar(Sight),
    /// The count lacks only the tallest tower, so the cell at `position` is that or is hidden.
    LacksOnlyTallest {
        sight: Sight,
        position: usize,
    },
    /// No cell of the stretch is seen.
    CountMet(Sight, Stretch),
    /// Every cell of the stretch is seen.
    Staircase(Sight, Stretch),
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
    /// The start of a trial.
    Supposed,
    /// A contradiction: the cell has no candidate.
    NoCandidate {
        cell: usize,
    },
    /// A contradiction: the group has too few cells left for the symbol.
    NoPlace {
        group: usize,
        symbol: usize,
    },
    /// A contradiction: the count cannot be met.
    NoArrangement(Sight),
    /// A trial ended in a contradiction. It rests on these facts from before it.
    Trial(Vec<Fact>),
    Reveal,
    /// Another solution has this symbol in the cell.
    Choice {
        other: usize,
    },
}

impl Reason {
    /// The counts that it speaks of.
    pub fn sights(&self) -> Vec<Sight> {
        match *self {
            Self::FacingCounts(near, far) => vec![near, far],
            Self::SeesOne(sight)
            | Self::SeesAll(sight)
            | Self::EdgeLimit(sight)
            | Self::NearlySatisfied { sight, .. }
            | Self::LowestFirst(sight)
            | Self::SecondTallestSecond(sight)
            | Self::LowFirst { sight, .. }
            | Self::TallestFar(sight)
            | Self::LacksOnlyTallest { sight, .. }
            | Self::CountMet(sight, _)
            | Self::Staircase(sight, _)
            | Self::Arrangements(sight)
            | Self::NoArrangement(sight) => vec![sight],
            _ => Vec::new(),
        }
    }
}
