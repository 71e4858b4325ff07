//! A file of boards, in JSON or in text.

use super::format::Format;
use super::options::ReadOptions;
use super::{json, layouts, pairing};
use crate::base::error::{Error, Result};
use crate::input::json::Object;
use crate::input::{self, Ahead, Classified, Entry, Formats, Key, Reading, Records};
use crate::npuzzle::board::{Board, Goal};
use std::io::Read;
use std::str::FromStr;

/// The boards of a file, one at a time. A bad board gives an error, and the rest still come.
pub fn read<R: Read>(
    source: R,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Entry<Board>>> {
    let mut first = None;
    let entries = Records::new(source, options).enumerate();
    entries.map(move |(index, entry)| {
        let mut entry = entry?;
        if index == 0 {
            first = Some(entry.puzzle.clone());
        } else if let Some(first) = first.take()
            && index == 1
        {
            warn_if_goal(&mut entry, &first);
        }
        Ok(entry)
    })
}

/// Two boards without labels are two puzzles, though many files hold a start and its goal so.
fn warn_if_goal(second: &mut Entry<Board>, first: &Board) {
    let board = &second.puzzle;
    let is_alike = second.id.is_none() && board.shape == first.shape && board.goal == first.goal;
    if is_alike
        && arrangement_name(first).is_none()
        && let Some(name) = arrangement_name(board)
    {
        let sentence = format!(
            "this board is read as a second puzzle, but it looks like the goal of the first; \
             if it is, label the two \"start:\" and \"goal:\", or give option `goal={name}`"
        );
        second.warn(second.line, sentence);
    }
}

/// The name of the goal that the tiles stand at, if they stand at one that has a name.
fn arrangement_name(board: &Board) -> Option<&'static str> {
    let solved = board.with_goal(&Goal::Board(board.clone())).ok()?;
    solved.goal().name()
}

/// Parses the one board of a text, in any format. Titles and keys that are passed over get no
/// warning here, so use [`read`] for text that people supply.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        input::only(read(text.as_bytes(), ReadOptions::default()))
    }
}

impl Formats for ReadOptions {
    type Puzzle = Board;

    // A goal may take several lines and may stand below its board, so `pairing` reads it.
    const HEADINGS: &[Key] = &[];

    fn signature(&self, line: &Classified) -> Option<usize> {
        layouts::signature(line, self)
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

    fn read_text(&self, _: &[Classified], lines: Ahead<'_>) -> Option<Reading<Entry<Board>>> {
        if self.format == Some(Format::Json) {
            return None;
        }
        pairing::read(lines, self)
    }

    fn refusal(&self, line: &Classified) -> Error {
        match self.format {
            Some(format) => line
                .content()
                .unexpected(&format!("a board in the {format} format")),
            None => line.content().unexpected("a board").with_hint(
                "write its rows on lines, or as in \"1 2 3/4 8 5/7 0 6\"; lists, JSON, \
                     Tatham's Fifteen, and Ruml's and HOG2's files are read too",
            ),
        }
    }
}
