//! What a record comes to.

use crate::{ErrorKind, Stop};

/// What a record says of the question that was asked. The command's exit code follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Solved, counted, unique, found or valid; or a task that asks nothing was done.
    Yes,
    /// Proved no: no solution, not unique, no ambiguous puzzle, or invalid.
    No,
    /// The work stopped early.
    Unknown(Stop),
    /// The puzzle gave an error.
    Error(ErrorKind),
}
