//! Which puzzle an attached line belongs to: a line `where: EXPR`, or one of a player's entries or
//! pencil marks.
//!
//! Such a line belongs to the puzzle that it stands in or touches, above or below. One that empty
//! lines set apart belongs to the first puzzle if it comes before all, and to the last if it comes
//! after all. One that touches two puzzles, or stands apart between two, is an error for both.

use super::classify::{Classified, Kind};
use super::entry::Entry;
use super::formats::Formats;
use super::keys::Key;
use super::spellings;
use super::window::Ahead;
use crate::base::error::{Error, Result};
use crate::base::limits;

/// The attached lines between the end of a puzzle and whatever comes next.
#[derive(Default)]
pub(super) struct Between {
    /// The number of the last line that is clearly the upper puzzle's.
    upper_end: Option<usize>,
    /// The number of the last attached line.
    end: Option<usize>,
    /// The error for the first of them that may be either puzzle's.
    unclear: Option<Error>,
    /// Whether a line follows that is not empty.
    has_more: bool,
}

impl Between {
    /// Looks at the lines after a puzzle, up to the first that is not empty.
    pub fn of(lines: Ahead<'_>) -> Self {
        let mut between = Self::default();
        // The first attached line since the last empty line.
        let mut first = None;
        let mut touches_upper = true;
        for line in lines {
            match line.kind {
                Kind::Comment => {}
                Kind::Constraint | Kind::Play(_) => {
                    first.get_or_insert(line);
                    between.end = Some(line.number());
                }
                Kind::Blank | Kind::EmptyRow => {
                    let block = first.take();
                    if touches_upper {
                        between.upper_end = between.end;
                    } else if between.unclear.is_none() {
                        between.unclear = block.map(unclear);
                    }
                    touches_upper = false;
                }
                _ => {
                    between.has_more = true;
                    break;
                }
            }
        }
        if touches_upper {
            between.unclear = first.map(unclear);
        }
        between
    }

    /// The number of the upper puzzle's last line here, and the error for an unclear one.
    /// `is_exhausted` says that no JSON or other input comes after the lines.
    pub fn settle(self, is_exhausted: bool) -> (Option<usize>, Option<Error>) {
        if is_exhausted && !self.has_more {
            (self.end, None)
        } else {
            (self.upper_end, self.unclear)
        }
    }
}

/// What a message calls the line.
fn name_of(line: &Classified) -> &'static str {
    match line.kind {
        Kind::Play(Key::Entries) => "this list of entries",
        Kind::Play(_) => "this list of pencil marks",
        _ => "this constraint",
    }
}

fn unclear(line: &Classified) -> Error {
    let name = name_of(line);
    line.error(format!(
        "{name} may belong to the puzzle above it or to the one below"
    ))
    .with_hint("put it right above its puzzle, after an empty line")
}

/// The attached lines of the puzzle that is being read.
#[derive(Default)]
pub(super) struct Attached {
    lines: Vec<Classified>,
    /// The memory of the lines.
    bytes: usize,
    /// Why the puzzle cannot be answered, although its own lines may be sound.
    error: Option<Error>,
}

impl Attached {
    pub fn first(&self) -> Option<&Classified> {
        self.lines.first()
    }

    pub fn first_constraint(&self) -> Option<&Classified> {
        self.lines.iter().find(|line| line.kind == Kind::Constraint)
    }

    pub fn push(&mut self, line: &Classified) {
        self.bytes += line.memory();
        if self.bytes <= limits::RECORD_BYTES {
            self.lines.push(line.clone());
        } else if self.error.is_none() {
            self.error = Some(line.error(format!(
                "the lines beside the puzzle take more than the limit of {} bytes",
                limits::RECORD_BYTES
            )));
        }
    }

    /// Notes an error for the puzzle, unless it has one already.
    pub fn refuse(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    pub fn add_to<F: Formats>(&self, entry: &mut Entry<F::Puzzle>) -> Result<()> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let mut play_lines = Vec::new();
        for line in &self.lines {
            if line.kind == Kind::Constraint {
                let expression = line.value();
                F::constrain(&mut entry.puzzle, expression.text)
                    .map_err(|error| expression.locate(&error))?;
            } else {
                play_lines.push(line);
            }
        }
        F::add_play(entry, &play_lines);
        Ok(())
    }
}

/// The error for an attached line under a puzzle that has been answered without it.
pub(super) fn too_late(line: &Classified) -> Error {
    let name = name_of(line);
    line.error(format!("the puzzle above has been read without {name}"))
        .with_hint("put it above the puzzle")
}

pub(super) fn without_puzzle(line: &Classified) -> Error {
    let hint = if line.kind == Kind::Constraint {
        "a grid without clues is written as in \"top: . . . .\""
    } else {
        "its rows end at an empty line, so put one above the puzzle"
    };
    line.error(format!("no puzzle follows {}", name_of(line)))
        .with_hint(hint)
}

/// Whether a line that has been taken for a row is more likely a constraint, or a part of one.
pub(super) fn lacks_label(line: &Classified) -> bool {
    line.is_row() && !line.opens_list() && spellings::looks_like_constraint(line.content().text)
}
