//! The questions that an exported formula can ask.

use crate::base::named::named_enum;

named_enum! {
    /// What a formula asks.
    #[derive(Default)]
    Query, "query" {
        /// Is there a solution? Projected on the cells, there is one model for each.
        #[default]
        Solve = "solve",
        /// Is there a solution other than one that is found first and blocked?
        Unique = "unique",
        /// Are there two different solutions that show the same 4N counts?
        Ambiguous = "ambiguous",
    }
}
