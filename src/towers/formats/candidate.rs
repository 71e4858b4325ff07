//! Choosing among the ways to read bare rows.
//!
//! The best candidates are those that have the size which is asked for, then fit their layout
//! best, then account for the most rows, and then are valid. If they are all one puzzle, it is
//! accepted. Otherwise the error names the option that decides.

use super::format::Format;
use super::setup::Setup;
use crate::base::error::{Error, Result};
use crate::input::{Classified, Entry, Reading};
use crate::towers::puzzle::Puzzle;
use itertools::Itertools;

/// How strongly the lines suggest a layout.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// They have its shape, but make no sense in it. This is a mistake in the puzzle only if no
    /// other layout explains them.
    Poor,
    Fair,
    /// They have details that only this layout explains.
    Exact,
}

/// How the counts are laid out, as far as that matters for telling candidates apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// The grid takes up the lines as they stand.
    Plain,
    /// The outer entries of a square of numbers are counts.
    Bordered,
    /// The outer rows of a sheet are no part of the puzzle.
    Padded,
    Flat(Format),
}

pub struct Candidate {
    pub layout: Arrangement,
    pub fit: Fit,
    size: usize,
    /// How many of its lines hold entries.
    pub rows: usize,
    reading: Reading<Entry<Puzzle>>,
}

impl Candidate {
    /// A plain candidate that uses these lines. Its fit is fair, or poor if it is invalid.
    pub fn new(size: usize, lines: &[&Classified], puzzle: Result<Entry<Puzzle>>) -> Self {
        Self {
            layout: Arrangement::Plain,
            fit: if puzzle.is_ok() { Fit::Fair } else { Fit::Poor },
            size,
            rows: lines.iter().filter(|line| !line.is_empty()).count(),
            reading: Reading {
                result: puzzle,
                last_line: lines.last().map_or(0, |line| line.number()),
            },
        }
    }

    /// The same candidate with an exact fit, unless it is invalid.
    pub fn exact(mut self) -> Self {
        if self.reading.result.is_ok() {
            self.fit = Fit::Exact;
        }
        self
    }

    pub fn with_layout(mut self, layout: Arrangement) -> Self {
        self.layout = layout;
        self
    }

    fn rank(&self, setup: &Setup<'_>) -> impl Ord + use<> {
        (
            setup.allows_size(self.size),
            self.fit,
            self.rows,
            self.reading.result.is_ok(),
        )
    }

    fn is_flat(&self) -> bool {
        matches!(self.layout, Arrangement::Flat(_))
    }

    /// The two orders of a flat list never agree, so that the need for an option does not depend on
    /// whether the counts happen to be symmetric.
    fn agrees_with(&self, other: &Self) -> bool {
        match (&self.reading.result, &other.reading.result) {
            (Ok(own), Ok(others)) => own.puzzle == others.puzzle && !self.is_flat(),
            _ => true,
        }
    }
}

/// The reading of the best candidates. Of equally good invalid ones, the first gives the error.
pub fn choose(candidates: Vec<Candidate>, setup: &Setup<'_>) -> Option<Reading<Entry<Puzzle>>> {
    let best = candidates
        .into_iter()
        .max_set_by_key(|candidate| candidate.rank(setup));
    let last_line = best
        .iter()
        .map(|candidate| candidate.reading.last_line)
        .max()?;
    let mut best = best.into_iter();
    let first = best.next()?;
    let result = match best.find(|other| !first.agrees_with(other)) {
        Some(rival) => Err(ambiguity(&first, &rival)),
        None => first.reading.result,
    };
    Some(Reading { result, last_line })
}

/// The error for a list of counts whose order no option names.
pub fn unknown_order() -> Error {
    Error::input("a flat list of counts can run in two orders").with_hint(
        "say which with option `from=clockwise` (top, right, bottom, left, round the grid) \
         or option `from=sides` (top, bottom, left, right)",
    )
}

fn ambiguity(first: &Candidate, second: &Candidate) -> Error {
    if first.is_flat() || second.is_flat() {
        return unknown_order();
    }
    let (one, other) = (first.size, second.size);
    if one == other {
        return Error::input("empty rows or columns leave it unclear where the grid's edges are")
            .with_hint(
                "delete the spare ones, write 0 for an unknown count, or copy the game's ID",
            );
    }
    let remark = match second.layout {
        Arrangement::Bordered => " with its counts around it",
        Arrangement::Padded => " with empty rows around it",
        Arrangement::Plain | Arrangement::Flat(_) => "",
    };
    Error::input(format!(
        "this may be a {one}x{one} grid, or a {other}x{other} one{remark}"
    ))
    .with_hint(format!(
        "say which with option `size={one}` or option `size={other}`"
    ))
}
