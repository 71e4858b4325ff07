//! Which puzzle a line `where: EXPR` belongs to.
//!
//! A constraint belongs to the puzzle that it stands in or touches, above or below. One that empty
//! lines set apart belongs to the first puzzle if it comes before all, and to the last if it comes
//! after all. One that touches two puzzles, or stands apart between two, is an error for both.

use super::classify::{Classified, Kind};
use super::formats::Formats;
use super::spellings;
use super::window::Ahead;
use crate::base::error::{Error, Result};
use crate::base::limits;

/// The constraints between the end of a puzzle and whatever comes next.
#[derive(Default)]
pub(super) struct Between {
    /// The number of the last line that is clearly the upper puzzle's.
    upper_end: Option<usize>,
    /// The number of the last constraint.
    end: Option<usize>,
    /// The error for the first constraint that may be either puzzle's.
    unclear: Option<Error>,
    /// Whether a line follows that is not empty.
    has_more: bool,
}

impl Between {
    /// Looks at the lines after a puzzle, up to the first that is not empty.
    pub fn of(lines: Ahead<'_>) -> Self {
        let mut between = Self::default();
        // The first constraint since the last empty line.
        let mut first = None;
        let mut touches_upper = true;
        for line in lines {
            match line.kind {
                Kind::Comment => {}
                Kind::Constraint => {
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

    /// The number of the upper puzzle's last constraint here, and the error for an unclear one.
    /// `is_exhausted` says that no JSON or other input comes after the lines.
    pub fn settle(self, is_exhausted: bool) -> (Option<usize>, Option<Error>) {
        if is_exhausted && !self.has_more {
            (self.end, None)
        } else {
            (self.upper_end, self.unclear)
        }
    }
}

fn unclear(line: &Classified) -> Error {
    line.error("this constraint may belong to the puzzle above it or to the one below")
        .with_hint("put it right above its puzzle, after an empty line")
}

/// The constraints of the puzzle that is being read.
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

    pub fn push(&mut self, line: &Classified) {
        self.bytes += line.memory();
        if self.bytes <= limits::RECORD_BYTES {
            self.lines.push(line.clone());
        } else if self.error.is_none() {
            self.error = Some(line.error(format!(
                "the constraints take more than the limit of {} bytes",
                limits::RECORD_BYTES
            )));
        }
    }

    /// Notes an error for the puzzle, unless it has one already.
    pub fn refuse(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    pub fn add_to<F: Formats>(&self, puzzle: &mut F::Puzzle) -> Result<()> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        for line in &self.lines {
            let expression = line.value();
            F::constrain(puzzle, expression.text).map_err(|error| expression.locate(&error))?;
        }
        Ok(())
    }
}

/// The error for a constraint under a puzzle that has been answered without it.
pub(super) fn too_late(line: &Classified) -> Error {
    line.error("the puzzle above has been read without this constraint")
        .with_hint("put it above the puzzle")
}

pub(super) fn without_puzzle(line: &Classified) -> Error {
    line.error("no puzzle follows this constraint")
        .with_hint("a grid without clues is written as in \"top: . . . .\"")
}

/// Whether a line that has been taken for a row is more likely a constraint, or a part of one.
pub(super) fn lacks_label(line: &Classified) -> bool {
    line.is_row() && !line.opens_list() && spellings::looks_like_constraint(line.content().text)
}
