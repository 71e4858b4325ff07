//! What can be wrong with a player's entries and pencil marks.

use crate::base::named::named_enum;

named_enum! {
    /// What is wrong in a cell.
    MistakeKind, "kind of mistake" {
        /// No solution has the entry.
        Entry = "entry",
        /// No solution has any of the pencil marks.
        Marks = "marks",
        /// Some solution fits the cell, but none fits it together with the other cells of this
        /// kind. Only a puzzle with several solutions has conflicts.
        Conflict = "conflict",
    }
}

/// A cell in which the player has gone wrong. Rows and columns run from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The row.
    pub row: usize,
    /// The column.
    pub column: usize,
    /// What is wrong.
    pub kind: MistakeKind,
    /// The same as a sentence, which does not give the true height away. The cells of a conflict
    /// share one.
    pub text: String,
}
