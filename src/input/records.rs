//! The puzzles of a file, or one error for a file that is not ours.
//!
//! A file that starts like code may be a pasted puzzle, or a whole program or model in which some
//! list happens to read as one. So its results are held back until that is clear. It is refused as
//! a whole if it has an error, and more lines of code than puzzles. Other files are not held back.

use super::entry::Entry;
use super::formats::Formats;
use super::scanner::Scanner;
use crate::base::error::{Error, Result};
use std::collections::VecDeque;
use std::io::Read;

/// This many results are enough to judge a file by.
const MOST_HELD: usize = 64;

pub(crate) struct Records<R, F: Formats> {
    scanner: Scanner<R, F>,
    held: VecDeque<Result<Entry<F::Puzzle>>>,
    /// Whether a puzzle has been given out. After that the file is ours, whatever follows.
    is_accepted: bool,
    is_refused: bool,
}

impl<R: Read, F: Formats> Iterator for Records<R, F> {
    type Item = Result<Entry<F::Puzzle>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_refused {
            return None;
        }
        if self.held.is_empty() {
            if self.is_accepted {
                return self.scanner.next();
            }
            self.hold();
            if let Some(error) = self.refusal() {
                self.is_refused = true;
                return Some(Err(error));
            }
            self.is_accepted = self.held_puzzles() > 0;
        }
        self.held.pop_front()
    }
}

impl<R: Read, F: Formats> Records<R, F> {
    pub fn new(source: R, formats: F) -> Self {
        Self {
            scanner: Scanner::new(source, formats),
            held: VecDeque::new(),
            is_accepted: false,
            is_refused: false,
        }
    }

    /// Says whether the input is all there, as in a file. Then every puzzle gets the constraints
    /// under it. Otherwise one that shows where it ends is given without waiting for them.
    pub fn whole(self, is_whole: bool) -> Self {
        Self {
            scanner: self.scanner.whole(is_whole),
            ..self
        }
    }

    /// Takes one result, and more for as long as the file may turn out to be code.
    fn hold(&mut self) {
        while self.held.len() < MOST_HELD
            && let Some(result) = self.scanner.next()
        {
            self.held.push_back(result);
            let signs = self.scanner.signs();
            let may_be_code = signs.code_lines > 0 && signs.code_lines >= self.held_puzzles();
            if signs.is_foreign || !(may_be_code || signs.may_go_on_as_code) {
                break;
            }
        }
    }

    fn held_puzzles(&self) -> usize {
        self.held.iter().filter(|result| result.is_ok()).count()
    }

    /// The one error for the file, if it is not ours. It keeps the first error's own words, since
    /// the cause may be a slip in a pasted puzzle.
    fn refusal(&self) -> Option<Error> {
        let signs = self.scanner.signs();
        if !signs.is_foreign && signs.code_lines <= self.held_puzzles() {
            return None;
        }
        // One statement alone is a pasted puzzle, and its own error says what is wrong with it.
        if !signs.is_foreign
            && signs.may_go_on_as_code
            && signs.code_lines == 1
            && self.held.len() == 1
        {
            return None;
        }
        let first = self.held.iter().find_map(|result| result.as_ref().err())?;
        let readable = self.scanner.readable_formats();
        let mut hints = Vec::new();
        if let Some(hint) = first.hint()
            && Some(hint) != readable.as_deref()
        {
            hints.push(hint);
        }
        hints.push("the file looks like a program or another tool's format, so none of it is read");
        if let Some(readable) = &readable {
            hints.push(readable);
        }
        Some(first.clone().with_hint(hints.join("; ")))
    }
}
