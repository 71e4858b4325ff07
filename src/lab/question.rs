//! What a benchmark asks.

use crate::api::wire::as_text;
use crate::base::named::named_enum;

named_enum! {
    /// What a benchmark asks of a Towers puzzle. A board or a formula is always solved.
    #[derive(Default)]
    Question, "query" {
        /// Is there a solution?
        #[default]
        Solve = "solve",
        /// Is there none, one or more?
        Unique = "unique",
        /// How many are there?
        Count = "count",
        /// Do two solutions show the same counts on all four sides?
        Ambiguous = "ambiguous",
    }
}

as_text!(Question);
