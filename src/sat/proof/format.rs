//! The formats of a proof's two files.

use crate::base::named::named_enum;

/// The first word of the first comment of a proof's formula. A version follows it.
pub(super) const STAMP: &str = "ziggusat-proof";

/// The version whose comments name no puzzle.
pub(super) const BARE_VERSION: &str = "1";
/// The version that is written. The kind of puzzle follows it.
pub(super) const VERSION: &str = "2";

named_enum! {
    /// The formats of a refutation. Both are text, and each has the name of its extension.
    #[derive(Default)]
    ProofFormat, "proof format" {
        /// The clauses that the solver has learnt.
        #[default]
        Drat = "drat",
        /// The same, each with the clauses that it follows from: larger, and faster to check.
        Lrat = "lrat",
    }
}
