//! The input as UTF-8 bytes that can be looked at before they are taken.
//!
//! Every file that the library reads is decoded here. The buffer holds only the bytes that have
//! been looked at and not yet taken, and the source is read only when they are too few.

use crate::base::error::{Error, Place, Result};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Chain, Cursor, Read};

const CHUNK_BYTES: usize = 1 << 14;

/// How much of a line is shown with an error that ends the reading.
const EXCERPT_BYTES: usize = 80;

type Decoder<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// The source as UTF-8, whether it is UTF-8 or UTF-16.
fn decode<R: Read>(mut source: R) -> io::Result<Decoder<R>> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    // The decoder needs a byte-order mark. UTF-16 without one shows in its first character.
    let mark: &[u8] = match head[..] {
        [1..=255, 0] => &[0xff, 0xfe],
        [0, 1..=255] => &[0xfe, 0xff],
        _ => &[],
    };
    let marked = Cursor::new([mark, &head].concat()).chain(source);
    Ok(DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(marked))
}

pub(super) struct Bytes<R> {
    /// `None` once the source has ended or failed. A failure waits here for the first read.
    source: Option<io::Result<Decoder<R>>>,
    buffer: Vec<u8>,
    /// Where the unread part of the buffer starts.
    start: usize,
    /// The line of the next byte, from 1.
    pub line: usize,
    /// How many bytes of that line have been taken.
    pub column: usize,
}

impl<R: Read> Bytes<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Some(decode(source)),
            buffer: Vec::new(),
            start: 0,
            line: 1,
            column: 0,
        }
    }

    /// The unread bytes: at least `wanted` of them, unless the input ends first.
    pub fn unread(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.start < wanted
            && let Some(source) = self.source.take()
        {
            if let Err(cause) = source.and_then(|decoder| self.fill(decoder)) {
                self.abandon();
                return Err(Error::environment(format!("cannot read: {cause}")));
            }
        }
        Ok(&self.buffer[self.start..])
    }

    /// Reads once, and keeps the decoder if it may have more.
    fn fill(&mut self, mut decoder: Decoder<R>) -> io::Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let mut chunk = [0; CHUNK_BYTES];
        match decoder.read(&mut chunk) {
            Ok(0) => return Ok(()),
            Ok(count) => self.buffer.extend_from_slice(&chunk[..count]),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
        self.source = Some(Ok(decoder));
        Ok(())
    }

    /// The unread byte with this index.
    pub fn peek(&mut self, index: usize) -> Result<Option<u8>> {
        Ok(self.unread(index + 1)?.get(index).copied())
    }

    /// Takes bytes that have been looked at, and counts the line feeds among them.
    pub fn take(&mut self, length: usize) -> &[u8] {
        let taken = &self.buffer[self.start..][..length];
        self.start += length;
        if taken.contains(&b'\n') {
            self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
            self.column = taken
                .iter()
                .rev()
                .position(|&byte| byte == b'\n')
                .unwrap_or(0);
        } else {
            self.column += length;
        }
        taken
    }

    /// Takes the rest of a line and its ending, whatever that is, and gives the former.
    pub fn take_line(&mut self, length: usize, ending: usize) -> &[u8] {
        let taken = &self.buffer[self.start..][..length];
        self.start += length + ending;
        self.line += 1;
        self.column = 0;
        taken
    }

    /// An error at the next byte, after which nothing more is read.
    pub fn fatal(&mut self, message: impl Into<String>) -> Error {
        let shown: Vec<u8> = self.buffer[self.start..]
            .iter()
            .copied()
            .take(EXCERPT_BYTES)
            .take_while(|&byte| !ends_line(byte))
            .collect();
        self.abandon();
        Error::input(message).at(Place::new(self.line, &String::from_utf8_lossy(&shown), 0))
    }

    fn abandon(&mut self) {
        self.source = None;
        self.start = self.buffer.len();
    }
}

/// A zero byte ends a line too, so that a binary file is refused as soon as one is seen.
pub(super) fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0)
}
