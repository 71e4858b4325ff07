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
    /// The techniques. Up to [`ForcingChain`](Self::ForcingChain) they are in order of difficulty;
    /// to compare any two, use [`effort`](Self::effort).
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
        /// A count of 2 sees the first tower and the tallest, and nothing between them.
        CountOfTwo = "count-of-two",
        /// The towers that are sure to be seen meet the count, so the others are hidden.
        CountMet = "count-met",
        /// A count needs every cell of a stretch, so the towers there rise in order.
        Staircase = "staircase",
        /// Supposing a height leads to a contradiction.
        Trial = "trial",
        /// A height is read from the only solution.
        Reveal = "reveal",
        /// Several solutions are left, and one of them is chosen. The step is false in others.
        Choice = "choice",
    }
}

impl Technique {
    /// The level at which the technique is first needed.
    pub fn level(self) -> Level {
        match self {
            Self::OneOrAll
            | Self::FacingCounts
            | Self::NakedSingle
            | Self::HiddenSingle
            | Self::EdgeLimit
            | Self::NearlySatisfied => Level::Easy,
            // The last three are cases of arrangements, so they move no puzzle to another level.
            Self::Subset
            | Self::Arrangements
            | Self::CountOfTwo
            | Self::CountMet
            | Self::Staircase => Level::Hard,
            Self::XWing | Self::ForcingChain => Level::Extreme,
            Self::Trial | Self::Reveal | Self::Choice => Level::Unreasonable,
        }
    }

    /// What one use adds to a puzzle's score. The numbers are this library's own model, and are
    /// not fitted to people's solving times.
    pub fn effort(self) -> u32 {
        match self {
            Self::OneOrAll | Self::NakedSingle | Self::HiddenSingle => 1,
            Self::FacingCounts | Self::EdgeLimit => 2,
            Self::NearlySatisfied => 3,
            Self::CountOfTwo | Self::CountMet => 4,
            Self::Staircase => 5,
            Self::Subset => 8,
            Self::Arrangements => 10,
            Self::XWing => 50,
            Self::ForcingChain => 60,
            Self::Trial | Self::Reveal | Self::Choice => 200,
        }
    }
}
