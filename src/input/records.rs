//! A file as a series of puzzles: JSON objects, or runs of lines that a format looks ahead in.

use super::json::Object;
use super::{Entry, Line, Lines};
use crate::{Error, Result, limits};
use std::collections::VecDeque;
use std::io::Read;

/// The lines ahead, as the text formats see them. They end where the input does, or where JSON begins.
pub(crate) trait Text {
    fn peek(&mut self, ahead: usize) -> Option<&Line>;

    fn next(&mut self) -> Option<Line>;

    /// Takes the next line that is not blank, if `wanted` says so.
    fn next_if(&mut self, wanted: &dyn Fn(&Line) -> bool) -> Option<Line> {
        let ahead = self.find(0)?;
        wanted(self.peek(ahead)?).then(|| (0..=ahead).filter_map(|_| self.next()).last())?
    }

    /// How far ahead the first line is, from `ahead` on, that is not blank.
    fn find(&mut self, mut ahead: usize) -> Option<usize> {
        while self.peek(ahead)?.is_blank() {
            ahead += 1;
        }
        Some(ahead)
    }

    /// Copies of the next lines that are not blank, while `wanted` says so, and at most `most`.
    fn preview(&mut self, most: usize, wanted: &dyn Fn(&Line) -> bool) -> Vec<Line> {
        let (mut lines, mut from) = (Vec::new(), 0);
        while lines.len() < most
            && let Some(ahead) = self.find(from)
            && let Some(line) = self.peek(ahead).filter(|line| wanted(line))
        {
            lines.push(line.clone());
            from = ahead + 1;
        }
        lines
    }

    /// Drops the lines up to and including `last`.
    fn skip_through(&mut self, last: &Line) {
        while self.peek(0).is_some_and(|line| line.number <= last.number) {
            self.next();
        }
    }

    /// Drops the lines up to the next blank one, to get past a puzzle that makes no sense.
    fn skip_paragraph(&mut self) {
        while self.peek(0).is_some_and(|line| !line.is_blank()) {
            self.next();
        }
    }
}

/// What `read` finds, with the heading under one of these keys that stands above it, if there is one.
/// Titles may stand between the two, but a heading is never lost.
pub(crate) fn with_heading<T>(
    keys: &[&str],
    text: &mut dyn Text,
    read: impl Fn(&mut dyn Text) -> Option<Result<T>>,
) -> Option<Result<(Option<Line>, T)>> {
    let Some(heading) = text.next_if(&|line| line.is_heading(keys)) else {
        return Some(read(text)?.map(|found| (None, found)));
    };
    while let Some(line) = text.peek(0) {
        let (is_blank, may_pass) = (
            line.is_blank(),
            line.is_void() || line.is_title() && !line.is_heading(keys),
        );
        if !is_blank && let Some(found) = read(text) {
            return Some(found.map(|found| (Some(heading), found)));
        }
        if !may_pass {
            break;
        }
        text.next();
    }
    Some(Err(heading
        .error("no puzzle in text follows this line")
        .with_hint("in JSON it is a key of the object")))
}

/// One puzzle's formats.
pub(crate) trait Formats {
    type Puzzle;

    fn read_json(&self, object: &Object) -> Result<Entry<Self::Puzzle>>;

    /// Reads the puzzle that starts at the next line, which is not blank; or takes nothing and gives `None`
    /// if that line starts none.
    fn read_text(&self, text: &mut dyn Text) -> Option<Result<Entry<Self::Puzzle>>>;

    /// The error for a line that is neither a puzzle nor a title.
    fn refusal(&self, line: &Line) -> Error;
}

/// Lines and bytes that a format may look ahead.
const LOOKAHEAD: (usize, usize) = (4096, 4 * limits::LINE_BYTES);

pub(crate) struct Records<R> {
    lines: Lines<R>,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    /// Met while looking ahead, and due once the lines before it are gone.
    failure: Option<Error>,
    in_json: bool,
    in_array: bool,
    /// Whether the last line taken was part of a puzzle.
    after_puzzle: bool,
    /// The letters of the last title. A line that differs only in its numbers is another.
    title_letters: String,
}

impl<R: Read> Records<R> {
    pub fn new(source: R) -> Self {
        let (lines, ahead) = (Lines::new(source), VecDeque::new());
        Self {
            lines,
            ahead,
            bytes_ahead: 0,
            failure: None,
            in_json: false,
            in_array: false,
            after_puzzle: false,
            title_letters: String::new(),
        }
    }

    pub fn read<F: Formats>(&mut self, formats: &F) -> Option<Result<Entry<F::Puzzle>>> {
        let mut title: Option<Line> = None;
        loop {
            let Some(line) = self.peek(0) else {
                if let Some(error) = self.failure.take() {
                    return Some(Err(error));
                }
                if !self.in_json {
                    return title.map(|line| Err(formats.refusal(&line)));
                }
                match self.lines.read_object(&mut self.in_array) {
                    Ok(Some(object)) => {
                        self.after_puzzle = true;
                        return Some(formats.read_json(&object));
                    }
                    Ok(None) => self.in_json = self.in_array,
                    Err(error) => {
                        self.in_json = self.in_array;
                        return Some(Err(error));
                    }
                }
                continue;
            };
            let (number, blank) = (line.number, line.is_blank());
            if !blank && let Some(entry) = formats.read_text(self) {
                // However a format fails, the reader moves on.
                if self.ahead.front().is_some_and(|line| line.number == number) {
                    self.next();
                }
                self.after_puzzle = true;
                return Some(entry);
            }
            let line = self.next()?;
            let letters: String = line.text.chars().filter(|c| c.is_alphabetic()).collect();
            if line.is_void() {
                self.after_puzzle = false;
            } else if line.is_title() && (!self.after_puzzle || letters == self.title_letters) {
                self.title_letters = letters;
                title.get_or_insert(line);
            } else {
                // Words right under a puzzle are more likely a damaged one than a title.
                return Some(Err(formats.refusal(&line)));
            }
        }
    }

    fn pull(&mut self) -> Result<Option<Line>> {
        self.in_json = self.in_json || self.lines.at_json()?;
        if self.in_json {
            Ok(None)
        } else {
            self.lines.read_line()
        }
    }
}

impl<R: Read> Text for Records<R> {
    fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.ahead.len() <= ahead
            && self.failure.is_none()
            && ahead < LOOKAHEAD.0
            && self.bytes_ahead < LOOKAHEAD.1
        {
            let line = self
                .pull()
                .map_err(|error| self.failure = Some(error))
                .ok()??;
            self.bytes_ahead += line.text.len();
            self.ahead.push_back(line);
        }
        self.ahead.get(ahead)
    }

    fn next(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead
            .pop_front()
            .inspect(|line| self.bytes_ahead -= line.text.len())
    }
}
