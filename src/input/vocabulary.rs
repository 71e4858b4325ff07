//! What the warnings need to know of a puzzle.

use super::keys::Key;

pub(crate) trait Vocabulary {
    /// The keys that can change the answer.
    const KEYS: &[Key];

    /// Words for the goals or variants, in lower case, each with the name that it stands for.
    const RULE_NAMES: &[(&str, &str)];

    /// How to ask for the goal or variant with this name, unless the puzzle has it already.
    fn way_to_ask(&self, name: &str) -> Option<String>;

    /// Whether the puzzle has no variant or constraint, and the goal that holds where none is
    /// stated.
    fn is_plain(&self) -> bool;

    /// Whether this number could be a statement of the puzzle's size.
    fn has_side(&self, side: usize) -> bool;

    /// Whether a list of this many entries could be a part of the puzzle.
    fn has_part_of(&self, entries: usize) -> bool;
}
