//! JSON objects cut out of a stream one at a time, so that a batch streams and a bad object spoils no other.

use super::json::Object;
use super::{Line, Lines};
use crate::{Error, Result, limits};
use std::io::Read;

impl<R: Read> Lines<R> {
    /// Whether the next line opens an object, or an array of them.
    pub(super) fn at_json(&mut self) -> Result<bool> {
        let (mut ahead, mut in_array) = (0, false);
        loop {
            match self.byte(ahead)? {
                Some(b'{') if !in_array => {
                    return Ok(!self
                        .byte(ahead + 1)?
                        .is_some_and(|byte| byte.is_ascii_digit()));
                }
                Some(b'{' | b']') if in_array => return Ok(true),
                Some(b'[') if !in_array => in_array = true,
                Some(b' ' | b'\t' | 0xef | 0xbb | 0xbf) if ahead < limits::LINE_BYTES => {}
                Some(b'\r' | b'\n') if in_array && ahead < limits::LINE_BYTES => {}
                _ => return Ok(false),
            }
            ahead += 1;
        }
    }

    /// The next object, or `None` at the end of a line outside any array.
    pub(super) fn read_object(&mut self, in_array: &mut bool) -> Result<Option<Object>> {
        loop {
            match self.byte(0)? {
                Some(b'{') => break,
                Some(b'[') if !*in_array => *in_array = true,
                Some(b']') if *in_array => *in_array = false,
                Some(b' ' | b'\t' | b',' | 0xef | 0xbb | 0xbf) => {}
                Some(b'\r' | b'\n') if *in_array => {}
                None if std::mem::take(in_array) => {
                    return Err(self.fatal("bad JSON: the array is not closed"));
                }
                None => return Ok(None),
                Some(_) => return self.read_stray(*in_array),
            }
            self.take(1);
        }
        let (line, column) = self.position;
        let length = self.object_length(*in_array)?;
        let text = String::from_utf8(self.take(length).to_vec());
        Ok(Some(Object {
            line,
            column,
            text: text.unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned()),
        }))
    }

    /// Passes over what is no object, which is an error unless it is blank.
    fn read_stray(&mut self, in_array: bool) -> Result<Option<Object>> {
        let (number, column) = self.position;
        let mut length = 0;
        // The other objects of an array may stand on the same line.
        while in_array
            && length < limits::LINE_BYTES
            && !matches!(self.byte(length)?, None | Some(b'{' | b']' | b'\n'))
        {
            length += 1;
        }
        let stray = if in_array {
            Some(Line {
                number,
                text: String::from_utf8_lossy(self.take(length)).into_owned(),
            })
        } else {
            self.read_line()?
        };
        let Some(stray) = stray.filter(|line| !line.is_blank()) else {
            return Ok(None);
        };
        let mut place = stray.content().place();
        place.column += column;
        Err(Error::input(stray.content().unexpected("a JSON object").message()).at(place))
    }

    /// How far the object reaches. One that is never closed ends before the next line that opens another.
    fn object_length(&mut self, in_array: bool) -> Result<usize> {
        let (mut length, mut depth, mut quoted, mut escaped, mut previous) =
            (0, 0, false, false, 0);
        loop {
            let unread = &self.unread(length + 1)?[length..];
            if unread.is_empty() {
                return Ok(length);
            }
            for &byte in unread {
                match byte {
                    b'\n' => (quoted, escaped) = (false, false),
                    b'{' if previous == b'\n' && !in_array => return Ok(length - 1),
                    _ if escaped => escaped = false,
                    b'\\' => escaped = quoted,
                    b'"' => quoted = !quoted,
                    // Only braces end an object, so that a lost bracket spoils no more than its own.
                    b'{' if !quoted => depth += 1,
                    b'}' if !quoted => depth -= 1,
                    _ => {}
                }
                (length, previous) = (length + 1, byte);
                if depth == 0 {
                    return Ok(length);
                }
                if depth > limits::NESTING {
                    return Err(self.fatal(format!(
                        "the JSON is nested deeper than the limit of {}",
                        limits::NESTING
                    )));
                }
            }
            if length > limits::RECORD_BYTES {
                return Err(self.fatal(format!(
                    "the JSON object is longer than the limit of {} bytes",
                    limits::RECORD_BYTES
                )));
            }
        }
    }
}
