//! What a caller can tell the readers.

use super::format::Format;
use crate::towers::rules::Rules;

/// What is known of the input beforehand. A puzzle that says otherwise is an error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, instead of detecting it. A flat list of counts needs it.
    pub format: Option<Format>,
    /// The size of every puzzle.
    pub size: Option<usize>,
    /// Variants to add to every puzzle, as most formats cannot state them.
    pub rules: Rules,
}
