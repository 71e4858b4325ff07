//! A file as a series of puzzles, with titles and headings between them.
//!
//! Each line ends up in a puzzle, in one error, or passed over as blank or as a title. A heading is
//! never passed over: it holds for the next puzzle, or is an error.

use super::classify::{Classified, Kind};
use super::entry::Entry;
use super::feed::Feed;
use super::json::Object;
use super::spellings::Key;
use super::window::{Ahead, Reading, Window};
use crate::base::error::{Error, Result};
use std::cell::RefCell;
use std::io::Read;

/// One puzzle's formats.
pub(crate) trait Formats {
    type Puzzle;

    /// The keys of the lines that hold for the puzzle under them.
    const HEADINGS: &[Key];

    /// The number for [`Kind::Signature`], if only one format can start with this line.
    fn signature(&self, line: &Classified) -> Option<usize>;

    fn read_json(&self, object: &Object<'_>) -> Result<Entry<Self::Puzzle>>;

    /// The puzzle that starts at the first line, which is not blank, or `None` if none does.
    fn read_text(
        &self,
        headings: &[Classified],
        lines: Ahead<'_>,
    ) -> Option<Reading<Entry<Self::Puzzle>>>;

    /// The error for a line that is neither a puzzle nor a title.
    fn refusal(&self, line: &Classified) -> Error;
}

pub(crate) struct Records<R, F> {
    formats: F,
    feed: Feed<R>,
    window: Window,
    /// Whether the last line used was part of a puzzle.
    after_puzzle: bool,
    /// The letters of the last title. A line that differs only in its numbers is another.
    title_letters: String,
}

impl<R: Read, F: Formats> Iterator for Records<R, F> {
    type Item = Result<Entry<F::Puzzle>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut headings: Vec<Classified> = Vec::new();
        let mut first_title = None;
        loop {
            let next_kind = self.look(|_, lines| lines.peek().map(|line| line.kind));
            let Some(kind) = next_kind else {
                if let Some(heading) = headings.first() {
                    return Some(Err(without_puzzle(heading)));
                }
                if self.feed.has_ended() {
                    // Words with no puzzle under them were probably meant as one.
                    return first_title.map(|line| Err(self.formats.refusal(&line)));
                }
                match self.read_object().transpose() {
                    Some(entry) => return Some(entry),
                    None => continue,
                }
            };
            if headings.iter().any(|heading| heading.kind == kind) {
                return Some(Err(without_puzzle(&headings[0])));
            }
            let may_start_puzzle = !matches!(kind, Kind::Blank | Kind::Comment | Kind::Heading(_));
            if may_start_puzzle && let Some(entry) = self.read_text(&headings) {
                return Some(entry);
            }
            let line = self.pop()?;
            if line.is_empty() {
                self.after_puzzle = false;
            } else if matches!(kind, Kind::Heading(_)) {
                self.after_puzzle = false;
                headings.push(line);
            } else if self.accept_title(&line) {
                first_title.get_or_insert(line);
            } else {
                return Some(Err(self.formats.refusal(&line)));
            }
        }
    }
}

impl<R: Read, F: Formats> Records<R, F> {
    pub fn new(source: R, formats: F) -> Self {
        Self {
            formats,
            feed: Feed::new(source),
            window: Window::default(),
            after_puzzle: false,
            title_letters: String::new(),
        }
    }

    /// Shows the lines ahead to `reader`.
    fn look<T>(&mut self, reader: impl FnOnce(&F, Ahead<'_>) -> T) -> T {
        let feed = RefCell::new(&mut self.feed);
        let fetch = || {
            let line = feed.borrow_mut().next_line()?;
            Some(mark(line, &self.formats))
        };
        reader(&self.formats, self.window.cursor(&fetch))
    }

    fn pop(&mut self) -> Option<Classified> {
        let line = self.window.pop()?;
        self.feed.release(&line);
        Some(line)
    }

    fn read_object(&mut self) -> Result<Option<Entry<F::Puzzle>>> {
        let Some(object) = self.feed.next_object()? else {
            return Ok(None);
        };
        self.after_puzzle = true;
        let mut entry = self.formats.read_json(&object)?;
        entry.line = object.line;
        Ok(Some(entry))
    }

    fn read_text(&mut self, headings: &[Classified]) -> Option<Result<Entry<F::Puzzle>>> {
        let reading = self.look(|formats, lines| formats.read_text(headings, lines))?;
        let first = self.pop()?;
        while let Some(line) = self.window.first()
            && line.number() <= reading.last_line
        {
            self.pop();
        }
        self.after_puzzle = true;
        let start = headings.first().unwrap_or(&first);
        Some(match reading.result {
            Ok(mut entry) => {
                entry.line = start.number();
                Ok(entry)
            }
            Err(error) => Err(error.at(start.content().place())),
        })
    }

    /// Whether the line may be passed over. Words right under a puzzle are more likely a damaged
    /// one than a title, unless they repeat the last title.
    fn accept_title(&mut self, line: &Classified) -> bool {
        if line.kind != Kind::Title {
            return false;
        }
        let letters: String = line.line.text.matches(char::is_alphabetic).collect();
        if self.after_puzzle && letters != self.title_letters {
            return false;
        }
        self.title_letters = letters;
        true
    }
}

/// Finishes a line's classification with the kinds that depend on the puzzle.
fn mark<F: Formats>(mut line: Classified, formats: &F) -> Classified {
    if let Some(key) = line.key
        && F::HEADINGS.contains(&key)
    {
        line.kind = Kind::Heading(key);
    } else if !line.is_empty()
        && let Some(signature) = formats.signature(&line)
    {
        line.kind = Kind::Signature(signature);
    }
    line
}

fn without_puzzle(heading: &Classified) -> Error {
    heading
        .error("no puzzle in text follows this line")
        .with_hint("in JSON it is a key of the object")
}
