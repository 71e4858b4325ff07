//! JSON objects cut out of a stream one at a time.
//!
//! This only finds where an object ends, by its braces, and `serde_json` parses it. So an array of
//! any length streams, and a bad object spoils no other.

use super::bytes::Bytes;
use super::json::Object;
use super::line::Line;
use super::lines::Lines;
use crate::base::error::{Error, Result};
use crate::base::limits;
use std::borrow::Cow;
use std::cell::RefCell;
use std::io::Read;

/// A stretch of JSON: the objects on one line, or an array of objects over any number of lines.
#[derive(Default)]
pub(super) struct Objects {
    in_array: bool,
    is_finished: bool,
}

/// Space within a line, and the bytes of the byte-order mark of a joined file.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0xef | 0xbb | 0xbf)
}

/// Whether the brace at this index opens a list as C writes one: an entry or a list comes next.
fn opens_c_list<R: Read>(bytes: &mut Bytes<R>, brace: usize) -> Result<bool> {
    for index in brace + 1..=limits::LINE_BYTES {
        match bytes.peek(index)? {
            Some(byte) if byte.is_ascii_whitespace() => {}
            // A lone brace above a batch of objects is a cut-off object.
            Some(b'{') if bytes.peek(index + 1)? == Some(b'"') => break,
            Some(byte) => return Ok(byte.is_ascii_digit() || b"{-_".contains(&byte)),
            None => break,
        }
    }
    Ok(false)
}

/// Whether a wall, or a bracket that opens no objects, follows the bracket at this index.
fn goes_on_drawing<R: Read>(bytes: &mut Bytes<R>, bracket: usize) -> Result<bool> {
    let mut index = bracket + 1;
    while index < limits::LINE_BYTES && bytes.peek(index)? == Some(b' ') {
        index += 1;
    }
    Ok(match bytes.peek(index)? {
        Some(b'[') => bytes.peek(index + 1)? != Some(b'{'),
        next => next == Some(b'|'),
    })
}

impl Objects {
    /// The stretch that the next line starts, if it opens an object or an array of them.
    pub fn starting<R: Read>(lines: &mut Lines<R>) -> Result<Option<Self>> {
        let mut in_array = false;
        for index in 0..=limits::LINE_BYTES {
            match lines.bytes.peek(index)? {
                // A picture may have `[ ]` for an unknown count.
                Some(b']') if in_array && goes_on_drawing(&mut lines.bytes, index)? => break,
                Some(b']') if in_array => return Ok(Some(Self::default())),
                Some(b'{') if opens_c_list(&mut lines.bytes, index)? => break,
                Some(b'{') => return Ok(Some(Self::default())),
                Some(b'[') if !in_array => in_array = true,
                Some(b'\r' | b'\n') if in_array => {}
                Some(byte) if is_space(byte) => {}
                _ => break,
            }
        }
        Ok(None)
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The next object, or `None` after a piece that holds none.
    pub fn read<'a, R: Read>(&mut self, lines: &'a mut Lines<R>) -> Result<Option<Object<'a>>> {
        if !self.advance(lines)? {
            return Ok(None);
        }
        self.read_object(&mut lines.bytes).map(Some)
    }

    /// Moves up to the next object. It gives false after a piece that holds none.
    pub fn advance<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<bool> {
        loop {
            match lines.bytes.peek(0)? {
                Some(b'{') => return Ok(true),
                Some(b'[') if !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                Some(b'\r' | b'\n') if self.in_array => {}
                Some(byte) if byte == b',' || is_space(byte) => {}
                Some(_) => return self.skip_stray(lines).map(|()| false),
                None => {
                    self.is_finished = true;
                    if self.in_array {
                        return Err(lines.bytes.fatal("bad JSON: the array is not closed"));
                    }
                    return Ok(false);
                }
            }
            lines.bytes.take(1);
        }
    }

    fn read_object<'a, R: Read>(&mut self, bytes: &'a mut Bytes<R>) -> Result<Object<'a>> {
        // These errors end the input, so an open array needs no second one.
        let length = object_length(bytes).inspect_err(|_| self.is_finished = true)?;
        let line = bytes.line;
        let column = bytes.column;
        let taken = bytes.take(length);
        // Checking that bytes are UTF-8 is much faster than the lossy conversion.
        let text = match str::from_utf8(taken) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => String::from_utf8_lossy(taken),
        };
        Ok(Object {
            line,
            column,
            text,
            names: RefCell::default(),
        })
    }

    /// Passes over what is no object, which is an error unless it is blank or a comment.
    fn skip_stray<R: Read>(&mut self, lines: &mut Lines<R>) -> Result<()> {
        let column = lines.bytes.column;
        let stray = if self.in_array {
            Some(stray_item(&mut lines.bytes)?)
        } else {
            self.is_finished = true;
            lines.read_line()?
        };
        let Some(stray) = stray.filter(|line| !line.content().text.is_empty()) else {
            return Ok(());
        };
        let mut place = stray.content().place();
        place.column += column;
        Err(Error::input(stray.content().unexpected("a JSON object").message()).at(place))
    }
}

/// Takes an array's text up to the next object, which may stand on the same line.
fn stray_item<R: Read>(bytes: &mut Bytes<R>) -> Result<Line> {
    let mut length = 0;
    while length < limits::LINE_BYTES
        && !matches!(bytes.peek(length)?, None | Some(b'{' | b']' | b'\n'))
    {
        length += 1;
    }
    let number = bytes.line;
    let text = String::from_utf8_lossy(bytes.take(length)).into_owned();
    Ok(Line { number, text })
}

/// How far the object reaches. Only braces count, so that a lost bracket spoils just one object.
///
/// An object that is never closed ends before the first line that starts with a brace. Where JSON
/// allows a value, such a line may as well be a part of it, so the cut waits for the proof: a brace
/// where none can stand, the end of the input, or a limit.
fn object_length<R: Read>(bytes: &mut Bytes<R>) -> Result<usize> {
    let mut length = 0;
    let mut depth = 0;
    let mut in_string = false;
    let mut is_escaped = false;
    let mut cut = None;
    while length <= limits::RECORD_BYTES && depth <= limits::NESTING {
        let unread = bytes.unread(length + 1)?;
        if unread.len() == length {
            return Ok(cut.unwrap_or(length));
        }
        for &byte in &unread[length..] {
            match byte {
                b'\n' | b'\r' => {
                    in_string = false;
                    is_escaped = false;
                }
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = in_string,
                b'"' => in_string = !in_string,
                b'{' if !in_string => {
                    let before = &unread[..length];
                    if matches!(before.last(), Some(b'\n' | b'\r')) {
                        let first_cut = *cut.get_or_insert(length - 1);
                        if !matches!(before.trim_ascii_end().last(), Some(b':' | b',' | b'[')) {
                            return Ok(first_cut);
                        }
                    }
                    depth += 1;
                }
                b'}' if !in_string => depth -= 1,
                _ => {}
            }
            length += 1;
            if depth == 0 {
                return Ok(length);
            }
            if depth > limits::NESTING {
                break;
            }
        }
    }
    if let Some(cut) = cut {
        return Ok(cut);
    }
    let message = if depth > limits::NESTING {
        format!(
            "the JSON is nested deeper than the limit of {}",
            limits::NESTING
        )
    } else {
        format!(
            "the JSON object is longer than the limit of {} bytes",
            limits::RECORD_BYTES
        )
    };
    Err(bytes.fatal(message))
}
