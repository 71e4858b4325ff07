//! Bytes to lines: encodings, byte-order marks, line ends and the limit on a line's length.

use super::Line;
use crate::{Error, Place, Result, limits};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Chain, Cursor, Read};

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

pub(crate) struct Lines<R> {
    source: DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>,
    failure: Option<io::Error>,
    buffer: Vec<u8>,
    /// Where the unread part of the buffer starts.
    start: usize,
    exhausted: bool,
    longest: usize,
    /// The line and the byte in it that come next, from 1 and from 0.
    pub(super) position: (usize, usize),
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> Self {
        let mut head = Vec::new();
        let failure = source.by_ref().take(2).read_to_end(&mut head).err();
        // UTF-16 without a mark shows in the zero byte of its first character.
        match head[..] {
            [1..=255, 0] => head.splice(0..0, [0xff, 0xfe]).for_each(drop),
            [0, 1..=255] => head.splice(0..0, [0xfe, 0xff]).for_each(drop),
            _ => {}
        }
        let source = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(head).chain(source));
        Self {
            source,
            failure,
            buffer: Vec::new(),
            start: 0,
            exhausted: false,
            longest: limits::LINE_BYTES,
            position: (1, 0),
        }
    }

    /// Raises the limit on a line, for text that programs write.
    pub fn allowing(mut self, bytes: usize) -> Self {
        self.longest = bytes;
        self
    }

    pub fn read_line(&mut self) -> Result<Option<Line>> {
        let mut length = 0;
        loop {
            let unread = &self.unread(length + 1)?[length..];
            let end = unread
                .iter()
                .position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let finished = end.is_some() || unread.is_empty();
            length += end.unwrap_or(unread.len());
            if length > self.longest {
                return Err(self.fatal(format!(
                    "the line is longer than the limit of {} bytes",
                    self.longest
                )));
            }
            if finished {
                break;
            }
        }
        let ending = match self.byte(length)? {
            None if length == 0 => return Ok(None),
            None => 0,
            Some(0) => return Err(self.fatal("this is not a text file: it has a zero byte")),
            Some(b'\r') if self.byte(length + 1)? == Some(b'\n') => 2,
            Some(_) => 1,
        };
        let mut text = String::from_utf8_lossy(&self.buffer[self.start..][..length]).into_owned();
        // Marks of joined files, zero-width spaces and the DOS end of file cannot be seen, and mean nothing.
        text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'));
        if !text.is_ascii() {
            text = text.chars().map(narrow).collect();
        }
        let line = Line {
            number: self.position.0,
            text,
        };
        self.start += length + ending;
        self.position = (line.number + 1, 0);
        Ok(Some(line))
    }

    /// The unread bytes: at least `wanted` of them, unless the input ends first.
    pub(super) fn unread(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.start < wanted && !self.exhausted {
            self.buffer.drain(..std::mem::take(&mut self.start));
            let mut chunk = [0; 1 << 14];
            match self
                .failure
                .take()
                .map_or_else(|| self.source.read(&mut chunk), Err)
            {
                Ok(count) => {
                    self.exhausted = count == 0;
                    self.buffer.extend_from_slice(&chunk[..count]);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => {
                    self.abandon();
                    return Err(Error::environment(format!("cannot read: {cause}")));
                }
            }
        }
        Ok(&self.buffer[self.start..])
    }

    pub(super) fn byte(&mut self, ahead: usize) -> Result<Option<u8>> {
        Ok(self.unread(ahead + 1)?.get(ahead).copied())
    }

    /// Takes `length` bytes that have been looked at.
    pub(super) fn take(&mut self, length: usize) -> &[u8] {
        let taken = &self.buffer[self.start..][..length];
        self.start += length;
        self.position = match taken.iter().rposition(|&byte| byte == b'\n') {
            Some(last) => (
                self.position.0 + taken.iter().filter(|&&byte| byte == b'\n').count(),
                length - last - 1,
            ),
            None => (self.position.0, self.position.1 + length),
        };
        taken
    }

    /// An error at the next byte, after which nothing more is read.
    pub(super) fn fatal(&mut self, message: impl Into<String>) -> Error {
        let unread = &self.buffer[self.start..];
        let shown = unread
            .split(|byte| matches!(byte, b'\n' | b'\r' | 0))
            .next()
            .unwrap_or_default();
        let place = Place::new(
            self.position.0,
            &String::from_utf8_lossy(&shown[..shown.len().min(80)]),
            0,
        );
        self.abandon();
        Error::input(message).at(place)
    }

    fn abandon(&mut self) {
        (self.exhausted, self.start) = (true, self.buffer.len());
    }
}

/// The ASCII twin of a full-width digit or sign, which East Asian keyboards type.
fn narrow(c: char) -> char {
    if ('\u{ff01}'..='\u{ff5e}').contains(&c) {
        char::from((c as u32 - 0xfee0) as u8)
    } else {
        c
    }
}
