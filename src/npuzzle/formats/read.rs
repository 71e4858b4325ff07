//! From the lines ahead to the reader for them.

use super::format::Format;
use super::options::ReadOptions;
use super::{json, lists, rows};
use crate::base::error::{Error, Result};
use crate::input::json::Object;
use crate::input::{self, Ahead, Classified, Entry, Formats, Key, Kind, Reading, Records};
use crate::npuzzle::board::{Board, Goal};
use std::io::Read;
use std::str::FromStr;

/// The boards of a file, one at a time. A bad board gives an error, and the rest still come.
pub fn read<R: Read>(
    source: R,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Entry<Board>>> {
    Records::new(source, options)
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        input::only(read(text.as_bytes(), ReadOptions::default()))
    }
}

/// A format that is known by its first line.
struct Signature {
    opens: fn(&Classified, &ReadOptions) -> bool,
    /// Takes the first line, and moves the cursor past the others that it uses.
    read: for<'a> fn(&'a Classified, &mut Ahead<'a>, &ReadOptions) -> Result<Entry<Board>>,
}

const SIGNATURES: &[Signature] = &[
    Signature {
        opens: lists::is_hex,
        read: lists::read_hex,
    },
    Signature {
        opens: lists::opens_brackets,
        read: lists::read_brackets,
    },
    Signature {
        opens: lists::has_slashes,
        read: lists::read_slashes,
    },
];

impl Formats for ReadOptions {
    type Puzzle = Board;

    const HEADINGS: &[Key] = &[Key::Goal];

    fn signature(&self, line: &Classified) -> Option<usize> {
        SIGNATURES
            .iter()
            .position(|signature| (signature.opens)(line, self))
    }

    fn read_json(&self, object: &Object<'_>) -> Result<Entry<Board>> {
        match self.format {
            None | Some(Format::Json) => json::read(object, self),
            Some(format) => {
                let message = format!("expected the {format} format, found JSON");
                Err(Error::input(message).at(object.place()))
            }
        }
    }

    fn read_text(
        &self,
        headings: &[Classified],
        mut lines: Ahead<'_>,
    ) -> Option<Reading<Entry<Board>>> {
        if self.format == Some(Format::Json) {
            return None;
        }
        let reading = match lines.peek()?.kind {
            Kind::Signature(index) => {
                let first = lines.next()?;
                let board = (SIGNATURES[index].read)(first, &mut lines, self);
                lines.reading(board)
            }
            Kind::Row | Kind::Frame => rows::read(lines, self)?,
            _ => return None,
        };
        Some(reading.and_then(|mut entry| {
            let stated: Option<Goal> = match headings.first() {
                Some(line) => Some(line.value().text.parse()?),
                None => None,
            };
            entry.puzzle = self.with_agreed_goal(entry.puzzle, stated.as_ref())?;
            Ok(entry)
        }))
    }

    fn refusal(&self, line: &Classified) -> Error {
        match self.format {
            Some(format) => line
                .content()
                .unexpected(&format!("a board in the {format} format")),
            None => line
                .content()
                .unexpected("a board")
                .with_hint("write its rows on lines, or as in \"1 2 3/4 8 5/7 0 6\""),
        }
    }
}
