//! What a puzzle provides so that its files can be read.

use super::classify::Classified;
use super::entry::Entry;
use super::json::Object;
use super::keys::Key;
use super::vocabulary::Vocabulary;
use super::window::{Ahead, Reading};
use crate::base::error::{Error, Result};

/// One puzzle's formats.
pub(crate) trait Formats {
    type Puzzle: Vocabulary;

    /// The keys of the lines that hold for the puzzle under them.
    const HEADINGS: &[Key];

    /// The number for `Kind::Signature`, if only one format can start with this line.
    fn signature(&self, line: &Classified) -> Option<usize>;

    fn read_json(&self, object: &Object<'_>) -> Result<Entry<Self::Puzzle>>;

    /// The puzzle that starts at the first line, which is not blank, or `None` if none does.
    fn read_text(
        &self,
        headings: &[Classified],
        lines: Ahead<'_>,
    ) -> Option<Reading<Entry<Self::Puzzle>>>;

    /// Adds a constraint. This is called only if `Key::Where` is in the puzzle's vocabulary.
    fn constrain(_puzzle: &mut Self::Puzzle, _expression: &str) -> Result<()> {
        Err(Error::input("this puzzle takes no constraints"))
    }

    /// Adds what a player's lines hold. There are such lines only if `Key::Entries` is in the
    /// puzzle's vocabulary.
    fn add_play(_entry: &mut Entry<Self::Puzzle>, _lines: &[&Classified]) {}

    /// The number of the last line of what a program prints after a puzzle, if that starts at the
    /// first line. It is passed over here, so that the puzzle's reader need not wait for it.
    fn appendix_end(&self, _lines: Ahead<'_>) -> Option<usize> {
        None
    }

    /// The error for a line that is neither a puzzle nor a title. Its hint says what is read.
    fn refusal(&self, line: &Classified) -> Error;
}
