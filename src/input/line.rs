//! A line of input and its pieces, which know their place for the sake of errors.

use crate::{Error, Place, Result};

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

/// A piece of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub line: &'a Line,
    /// Always a slice of the line's text.
    pub text: &'a str,
}

/// What spreadsheets put between cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// What spreadsheets put in a cell whose formula has failed.
const SHEET_ERRORS: [&str; 7] = [
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
];

impl Line {
    /// The line without its `#` comment. A Markdown fence is a comment too; a spreadsheet's `#N/A` is none.
    fn code(&self) -> &str {
        let starts_comment = |&(at, _): &(usize, &str)| {
            self.text[..at]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace)
                && !SHEET_ERRORS
                    .iter()
                    .any(|error| self.text[at..].starts_with(error))
        };
        let end = self
            .text
            .match_indices('#')
            .find(starts_comment)
            .map_or(self.text.len(), |(at, _)| at);
        &self.text[..if self.text.trim_start().starts_with("```") {
            0
        } else {
            end
        }]
    }

    /// The line without its comment and the space around it.
    pub fn content(&self) -> Token<'_> {
        Token {
            line: self,
            text: self.code().trim(),
        }
    }

    /// Whether the line has nothing but space and a comment.
    pub fn is_blank(&self) -> bool {
        self.content().text.is_empty()
    }

    /// Whether the line is blank or a spreadsheet's empty row.
    pub fn is_void(&self) -> bool {
        self.content()
            .text
            .chars()
            .all(|c| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c))
    }

    /// Whether the line reads as words, such as a title, rather than as data.
    pub fn is_prose(&self) -> bool {
        let is_word = |run: &&str| {
            run.chars().nth(1).is_some()
                && !["blank", "none", "null"]
                    .iter()
                    .any(|nothing| run.eq_ignore_ascii_case(nothing))
        };
        let text = self.content().text;
        let first_two = self
            .content()
            .items()
            .take(2)
            .any(|item| item.text.chars().any(char::is_alphabetic));
        // One bad cell does not make a title of a spreadsheet's row.
        let is_row = || {
            self.delimiter().is_some_and(|delimiter| {
                self.cells(delimiter).nth(2).is_some()
                    && self
                        .cells(delimiter)
                        .any(|cell| cell.text.len() < 4 && cell.number().is_ok())
            })
        };
        first_two
            && text
                .split(|c: char| !c.is_alphabetic())
                .any(|run| is_word(&run))
            && !is_row()
    }

    /// Whether the line may be passed over as a title. Words among many numbers are a damaged puzzle instead.
    pub fn is_title(&self) -> bool {
        let mut numbers = self
            .content()
            .text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty());
        self.is_prose() && numbers.nth(7).is_none()
    }

    /// The two parts of a line `KEY: VALUE` or `KEY = VALUE`, whose key is words.
    pub fn labelled(&self) -> Option<(Token<'_>, Token<'_>)> {
        let content = self.content();
        let (key, value) = content
            .text
            .trim_start_matches('"')
            .split_once([':', '='])?;
        let is_key = !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || " _".contains(c));
        is_key.then(|| {
            (
                content.part(key.trim()),
                content.part(value.trim().trim_matches(['"', ',', ';'])),
            )
        })
    }

    /// Whether the line is [labelled](Self::labelled) with one of these keys.
    pub fn is_heading(&self, keys: &[&str]) -> bool {
        self.labelled().is_some_and(|(key, _)| key.is_any_of(keys))
    }

    pub fn words(&self) -> impl Iterator<Item = Token<'_>> {
        self.text
            .split_whitespace()
            .map(|text| Token { line: self, text })
    }

    /// The delimiter that makes this line a row of a spreadsheet.
    pub fn delimiter(&self) -> Option<char> {
        let text = self.code();
        [';', ',', '\t']
            .into_iter()
            .find(|&delimiter| text.contains(delimiter))
    }

    /// The line's spreadsheet cells, empty ones included, without their quotes.
    pub fn cells(&self, delimiter: char) -> impl Iterator<Item = Token<'_>> {
        let text = self.code();
        text.split(delimiter).map(|cell| Token {
            line: self,
            text: cell.trim().trim_matches(['"', '\'']).trim(),
        })
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.content().error(message)
    }
}

impl<'a> Token<'a> {
    /// The token for a slice of this one's text.
    pub fn part(self, text: &'a str) -> Self {
        Self {
            line: self.line,
            text,
        }
    }

    /// Where the token starts in its line, in bytes.
    pub fn start(self) -> usize {
        self.text
            .as_ptr()
            .addr()
            .saturating_sub(self.line.text.as_ptr().addr())
    }

    pub fn rest_of_line(self) -> Self {
        self.part(self.line.text[self.start()..].trim_end())
    }

    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        self.text
            .split(separator)
            .map(move |text| self.part(text.trim()))
    }

    /// The items of a list, whatever parts, quotes or brackets them.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let parts =
            |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "[](){}|\"'".contains(c);
        self.text
            .split(parts)
            .filter(|text| !text.is_empty())
            .map(move |text| self.part(text))
    }

    pub fn is_any_of(self, spellings: &[&str]) -> bool {
        spellings
            .iter()
            .any(|spelling| self.text.eq_ignore_ascii_case(spelling))
    }

    /// The token as a whole number. A spreadsheet's `3.0` and `3E+00` are 3.
    pub fn number(self) -> Result<usize> {
        if self.text.contains('+')
            && let Ok(number @ 0.0..1e9) = self.text.parse::<f64>()
            && number.fract() == 0.0
        {
            return Ok(number as usize);
        }
        let digits = match self.text.split_once('.') {
            // Three zeros may be a thousands separator.
            Some((whole, "0" | "00")) => whole,
            _ => self.text,
        };
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.unexpected("a whole number"));
        }
        digits
            .parse::<u32>()
            .map(|number| number as usize)
            .map_err(|_| self.error(format!("{digits:.40} is too large a number")))
    }

    pub fn place(self) -> Place {
        Place::new(self.line.number, &self.line.text, self.start())
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.place())
    }

    pub fn unexpected(self, expected: &str) -> Error {
        let shown: String = self
            .text
            .chars()
            .take(40)
            .map(|c| if c.is_control() { '?' } else { c })
            .collect();
        let found = if shown.is_empty() {
            "nothing".to_owned()
        } else {
            format!("\"{shown}\"")
        };
        self.error(format!("expected {expected}, found {found}"))
    }
}
