//! What reading gives for each puzzle.

use crate::base::error::{Error, Result};
use crate::base::id::Id;
use std::fmt::Display;

/// One puzzle of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<P> {
    /// Its id, if the file gives one.
    pub id: Option<Id>,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The puzzle.
    pub puzzle: P,
    /// Sentences about input that was passed over or could mean something else.
    pub warnings: Vec<String>,
    /// The moves that come with a sliding board in JSON, as they are written.
    pub(crate) moves: Option<String>,
    /// What its JSON key `title` or a line `title:` above it says.
    pub(crate) title: Option<String>,
}

impl<P> Entry<P> {
    /// An entry on the first line. `Records` moves it to the line where it found the puzzle.
    pub(crate) fn new(id: Option<Id>, puzzle: P) -> Self {
        Self {
            id,
            line: 1,
            puzzle,
            warnings: Vec::new(),
            moves: None,
            title: None,
        }
    }

    /// Adds a warning about a line. The sentence names the cause and the way out.
    pub(crate) fn warn(&mut self, line: usize, sentence: impl Display) {
        self.warnings.push(format!("line {line}: {sentence}"));
    }
}

/// The one puzzle of a text, for `FromStr`. Warnings are dropped, since a text that gets one may
/// well have been read as it was meant, and there is no other place for them.
pub(crate) fn only<P>(mut entries: impl Iterator<Item = Result<Entry<P>>>) -> Result<P> {
    let Some(first) = entries.next().transpose()? else {
        return Err(Error::input("the text holds no puzzle"));
    };
    if entries.next().transpose()?.is_some() {
        return Err(Error::input("the text holds more than one puzzle"));
    }
    Ok(first.puzzle)
}
