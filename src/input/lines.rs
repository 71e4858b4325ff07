//! Bytes to lines: line ends, invisible characters and the limit on a line's length.

use super::bytes::{Bytes, ends_line};
use super::line::Line;
use crate::base::error::Result;
use crate::base::limits;
use itertools::Itertools;
use std::io::Read;

/// The whole text of a small file, such as a list of moves or a goal, decoded as a puzzle file is.
///
/// The file may be UTF-8 or UTF-16, with any line ends. Every line of the result ends in `\n`.
/// It is an error if the file is not text, or is longer than [`limits::RECORD_BYTES`].
///
/// ```
/// let saved_on_windows = b"\xff\xfeU\0L\0\r\0\n\0";
/// assert_eq!(ziggusat::read_text(&saved_on_windows[..])?, "UL\n");
/// # Ok::<(), ziggusat::Error>(())
/// ```
pub fn read_text(source: impl Read) -> Result<String> {
    let mut lines = Lines::new(source).allowing(limits::RECORD_BYTES);
    let mut text = String::new();
    while let Some(line) = lines.read_line()? {
        if text.len() + line.text.len() > limits::RECORD_BYTES {
            return Err(line.error(format!(
                "the text is longer than the limit of {} bytes",
                limits::RECORD_BYTES
            )));
        }
        text.push_str(&line.text);
        text.push('\n');
    }
    Ok(text)
}

/// The lines of a text that is in memory already, cut and cleaned as those of a file are.
pub(crate) fn lines_of(text: &str) -> Result<Vec<Line>> {
    let mut source = Lines::new(text.as_bytes()).allowing(text.len());
    let mut lines = Vec::new();
    while let Some(line) = source.read_line()? {
        lines.push(line);
    }
    Ok(lines)
}

/// The text of [`lines_of`], less the comments.
pub(crate) fn without_comments(text: &str) -> Result<String> {
    Ok(lines_of(text)?.iter().map(Line::code).join("\n"))
}

pub(crate) struct Lines<R> {
    pub(super) bytes: Bytes<R>,
    longest: usize,
    /// Whether a zero byte has ended the reading.
    pub(super) is_binary: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            bytes: Bytes::new(source),
            longest: limits::LINE_BYTES,
            is_binary: false,
        }
    }

    /// Raises the limit on a line, for text that programs write.
    pub fn allowing(mut self, bytes: usize) -> Self {
        self.longest = bytes;
        self
    }

    pub fn read_line(&mut self) -> Result<Option<Line>> {
        let length = self.line_length()?;
        let ending = match self.bytes.peek(length)? {
            None if length == 0 => return Ok(None),
            None => 0,
            Some(0) => {
                self.is_binary = true;
                return Err(self
                    .bytes
                    .fatal("this is not a text file: it has a zero byte"));
            }
            Some(b'\r') if self.bytes.peek(length + 1)? == Some(b'\n') => 2,
            Some(_) => 1,
        };
        let number = self.bytes.line;
        let text = plain_text(self.bytes.take_line(length, ending));
        Ok(Some(Line { number, text }))
    }

    /// The bytes of the next line, without its ending.
    fn line_length(&mut self) -> Result<usize> {
        let mut length = 0;
        loop {
            let unseen = &self.bytes.unread(length + 1)?[length..];
            let end = unseen.iter().position(|&byte| ends_line(byte));
            let is_complete = end.is_some() || unseen.is_empty();
            length += end.unwrap_or(unseen.len());
            if length > self.longest {
                return Err(self.bytes.fatal(format!(
                    "the line is longer than the limit of {} bytes",
                    self.longest
                )));
            }
            if is_complete {
                return Ok(length);
            }
        }
    }
}

/// The byte-order mark of a joined file, the zero-width space and the DOS end of file.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

fn plain_text(bytes: &[u8]) -> String {
    let mut text = String::from_utf8_lossy(bytes).into_owned();
    text.retain(|c| !INVISIBLE.contains(&c));
    if text.is_ascii() {
        return text;
    }
    text.chars().map(narrow).collect()
}

/// The ASCII twin of a full-width digit or sign, which East Asian keyboards type.
fn narrow(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    if ('\u{ff01}'..='\u{ff5e}').contains(&c) {
        char::from((c as u32 - FULL_WIDTH_OFFSET) as u8)
    } else {
        c
    }
}
