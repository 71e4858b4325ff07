//! A line of input and its pieces, which know their place for the sake of errors.

use super::spellings::{self, DELIMITERS, SHEET_ERRORS};
use crate::base::error::{Error, Place, Result};
use crate::base::limits;
use std::ops::Range;

/// More items than a line of any puzzle within the limits has: a whole board and its running
/// number. Lists are cut off here, so that an oversized line takes little memory.
pub(crate) const MOST_ITEMS: usize = limits::BOARD_SIDE * limits::BOARD_SIDE + 2;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    /// The line without its `#` comment, which `#N/A` is not. A Markdown fence or a line of C's
    /// comments is all comment. The space after `//` tells that from a Tatham ID without its size.
    pub(super) fn code(&self) -> &str {
        let text = self.text.trim();
        let is_c_comment =
            text.starts_with("// ") || (text.starts_with("/*") && text.ends_with("*/"));
        if is_c_comment || text.starts_with("```") {
            return &self.text[..0];
        }
        for (at, _) in self.text.match_indices('#') {
            let (before, rest) = self.text.split_at(at);
            let starts_word = before.is_empty() || before.ends_with(char::is_whitespace);
            if starts_word && !SHEET_ERRORS.iter().any(|error| rest.starts_with(error)) {
                return before;
            }
        }
        &self.text
    }

    /// The line without its comment and the space around it.
    pub fn content(&self) -> Token<'_> {
        self.token(self.code().trim())
    }

    /// The text of the line's comment, which is empty if it has none.
    pub(super) fn comment(&self) -> Token<'_> {
        let comment = &self.text[self.code().len()..];
        self.token(comment.trim_start_matches(['#', '/', ' ']).trim())
    }

    pub fn words(&self) -> impl Iterator<Item = Token<'_>> {
        self.text.split_whitespace().map(|text| self.token(text))
    }

    /// The token for a slice of the line's text.
    pub fn token<'a>(&'a self, text: &'a str) -> Token<'a> {
        Token { line: self, text }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.content().error(message)
    }
}

/// A piece of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub line: &'a Line,
    /// Always a slice of the line's text.
    pub text: &'a str,
}

impl<'a> Token<'a> {
    /// The token for a slice of this one's text.
    pub fn part(self, text: &'a str) -> Self {
        self.line.token(text)
    }

    /// Where the token starts in its line, in bytes.
    pub fn start(self) -> usize {
        let line_start = self.line.text.as_ptr().addr();
        self.text.as_ptr().addr().saturating_sub(line_start)
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start()..self.start() + self.text.len()
    }

    pub fn rest_of_line(self) -> Self {
        self.part(self.line.text[self.start()..].trim_end())
    }

    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        self.text
            .split(separator)
            .map(move |text| self.part(text.trim()))
    }

    /// The trimmed parts before and after the first of any of the separators.
    pub fn split_once(self, separators: &[char]) -> Option<(Self, Self)> {
        let (before, after) = self.text.split_once(separators)?;
        Some((self.part(before.trim()), self.part(after.trim())))
    }

    /// The items of a list, whatever parts, quotes or brackets them.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.text
            .split(parts_items)
            .filter(|text| !text.is_empty())
            .map(move |text| self.part(text))
    }

    /// The first [`MOST_ITEMS`] of the [items](Self::items).
    pub fn item_list(self) -> Vec<Self> {
        self.items().take(MOST_ITEMS).collect()
    }

    pub fn is_any_of(self, spellings: &[&str]) -> bool {
        spellings::is_any_of(self.text, spellings)
    }

    /// The token as a whole number. A spreadsheet's `3.0` and `3E+00` are 3.
    pub fn number(self) -> Result<usize> {
        self.as_number().ok_or_else(|| match self.digits() {
            Some(digits) => self.error(format!("{digits:.40} is too large a number")),
            None => self.unexpected("a whole number"),
        })
    }

    /// The [number](Self::number), if the token is one. An error takes time in proportion to its
    /// line, so this is the way to try many tokens.
    pub fn as_number(self) -> Option<usize> {
        if self.text.contains('+')
            && let Ok(number @ 0.0..1e9) = self.text.parse::<f64>()
            && number.fract() == 0.0
        {
            return Some(number as usize);
        }
        let number: u32 = self.digits()?.parse().ok()?;
        Some(number as usize)
    }

    fn digits(self) -> Option<&'a str> {
        let digits = match self.text.split_once('.') {
            // With three zeros, the point may be a thousands separator.
            Some((whole, "0" | "00")) => whole,
            _ => self.text,
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Some(digits)
    }

    pub fn place(self) -> Place {
        Place::new(self.line.number, &self.line.text, self.start())
    }

    /// Moves an error from its place in the token's own text to its place in the file.
    pub(super) fn locate(self, error: &Error) -> Error {
        let before = self.text.chars().take(characters_before(error));
        let bytes: usize = before.map(char::len_utf8).sum();
        moved(error, self.part(&self.text[bytes..]).place())
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.place())
    }

    pub fn unexpected(self, expected: &str) -> Error {
        if self.text.is_empty() {
            return self.error(format!("expected {expected}, found nothing"));
        }
        self.error(format!("expected {expected}, found \"{}\"", self.excerpt()))
    }

    /// The start of the text, fit to be shown in a message.
    pub fn excerpt(self) -> String {
        format!("{:.40}", self.text).replace(char::is_control, "?")
    }
}

/// How many characters of its line come before an error's place.
pub(super) fn characters_before(error: &Error) -> usize {
    error.place().map_or(0, |place| place.column - 1)
}

/// The same error at another place.
pub(super) fn moved(error: &Error, place: Place) -> Error {
    let moved = Error::new(error.kind(), error.message()).at(place);
    match error.hint() {
        Some(hint) => moved.with_hint(hint),
        None => moved,
    }
}

fn parts_items(c: char) -> bool {
    c.is_whitespace() || DELIMITERS.contains(&c) || "[](){}|\"'".contains(c)
}
