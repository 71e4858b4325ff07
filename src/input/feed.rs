//! The input as stretches of classified lines and stretches of JSON objects, in turn.

use super::cells::CellParser;
use super::classify::Classified;
use super::json::Object;
use super::lines::Lines;
use super::objects::Objects;
use crate::base::error::{Error, Result};
use crate::base::limits;
use std::io::Read;

/// The memory of the lines that readers may look at before they use any.
const LOOKAHEAD_BYTES: usize = 4 * limits::LINE_BYTES;

pub(super) struct Feed<R> {
    lines: Lines<R>,
    parser: CellParser,
    /// The memory of the lines that have been given out and not released.
    bytes_ahead: usize,
    /// An error that was met while looking ahead. It is due once the lines before it are used.
    failure: Option<Error>,
    /// The stretch of JSON that comes next, if one does.
    json: Option<Objects>,
    is_exhausted: bool,
}

impl<R: Read> Feed<R> {
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            parser: CellParser::default(),
            bytes_ahead: 0,
            failure: None,
            json: None,
            is_exhausted: false,
        }
    }

    /// The next line, unless JSON, an error or the end comes first, or too many lines are out.
    pub fn next_line(&mut self) -> Option<Classified> {
        if self.json.is_some() || self.failure.is_some() || self.bytes_ahead >= LOOKAHEAD_BYTES {
            return None;
        }
        self.read_line().unwrap_or_else(|error| {
            self.failure = Some(error);
            None
        })
    }

    fn read_line(&mut self) -> Result<Option<Classified>> {
        self.json = Objects::starting(&mut self.lines)?;
        if self.json.is_some() {
            return Ok(None);
        }
        let Some(line) = self.lines.read_line()? else {
            self.is_exhausted = true;
            return Ok(None);
        };
        let line = Classified::new(line, &mut self.parser);
        self.bytes_ahead += line.memory();
        Ok(Some(line))
    }

    /// Notes that a line has been used.
    pub fn release(&mut self, line: &Classified) {
        self.bytes_ahead -= line.memory();
    }

    /// Whether the lines have stopped because the input has.
    pub fn has_ended(&self) -> bool {
        self.json.is_none() && self.failure.is_none()
    }

    pub fn is_binary(&self) -> bool {
        self.lines.is_binary
    }

    /// Whether a reader has looked past the last line of the input.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Moves past the end of the stretch of JSON, if that has no more objects, so that the lines
    /// under it can be seen.
    pub fn pass_end_of_json(&mut self) {
        let Some(objects) = &mut self.json else {
            return;
        };
        // An error that is due comes before anything more is read.
        if self.failure.is_none() {
            self.failure = objects.advance(&mut self.lines).err();
        }
        if objects.is_finished() {
            self.json = None;
        }
    }

    /// What stopped the lines: an error or the next object. `None` means that lines come again.
    pub fn next_object(&mut self) -> Result<Option<Object<'_>>> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        let Some(objects) = &mut self.json else {
            return Ok(None);
        };
        let object = objects.read(&mut self.lines);
        if objects.is_finished() {
            self.json = None;
        }
        object
    }
}
