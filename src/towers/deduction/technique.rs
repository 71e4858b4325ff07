//! The techniques, and the levels of difficulty that they belong to.

use crate::base::named::named_enum;

named_enum! {
    /// How hard a puzzle is: the level of the hardest technique that it needs.
    #[derive(PartialOrd, Ord)]
    Level, "level" {
        /// Singles, and what follows directly from one or two counts.
        Easy = "easy",
        /// Subsets, and the arrangements of a line under one count.
        Hard = "hard",
        /// X-wings and forcing chains.
        Extreme = "extreme",
        /// Guessing.
        Unreasonable = "unreasonable",
    }
}

named_enum! {
    /// The techniques, easiest first.
    #[derive(PartialOrd, Ord)]
    Technique, "technique" {
        /// A count that sees just the tallest tower, or every tower.
        OneOrAll = "one-or-all",
        /// Two facing counts that add up to the size plus one fix the tallest tower.
        FacingCounts = "facing-counts",
        /// A cell has one height left.
        NakedSingle = "naked-single",
        /// A height has one cell left in a group.
        HiddenSingle = "hidden-single",
        /// A tall tower too near a count would hide too much.
        EdgeLimit = "edge-limit",
        /// A count lacks one tower, which must be the first and hide those behind it.
        NearlySatisfied = "nearly-satisfied",
        /// Some cells of a group use up as many heights.
        Subset = "subset",
        /// No arrangement of a line under one count uses a height there.
        Arrangements = "arrangements",
        /// A height is confined, in some rows, to as many columns.
        XWing = "x-wing",
        /// A chain of two-height cells puts a height at one of its ends.
        ForcingChain = "forcing-chain",
    }
}

impl Technique {
    /// The level at which the technique is first needed.
    pub fn level(self) -> Level {
        match self {
            Self::Subset | Self::Arrangements => Level::Hard,
            Self::XWing | Self::ForcingChain => Level::Extreme,
            _ => Level::Easy,
        }
    }
}
