//! Which of several errors in a row are reported, so that one bad puzzle gives one error.

use super::classify::{Classified, Kind};
use super::line::Token;
use super::spellings::NOTHING;
use crate::base::error::Error;

/// After this many errors with no puzzle between them, bare lines are taken for other data.
const MOST_ERRORS_IN_A_ROW: usize = 10;

/// What a result was made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// JSON or a format with a signature. Such a puzzle, good or bad, stands by itself.
    Marked,
    /// Lines that a reader took without a signature.
    Bare,
    /// A line that no reader took, or one without a single entry.
    Stray,
}

/// The origin of a result that a reader made from this line on.
pub(super) fn origin_of(first: &Classified) -> Origin {
    if matches!(first.kind, Kind::Signature(_)) {
        return Origin::Marked;
    }
    let is_entry = |item: Token<'_>| item.is_any_of(NOTHING) || item.as_number().is_some();
    if first.is_row() && !first.opens_list() && !first.content().items().any(is_entry) {
        Origin::Stray
    } else {
        Origin::Bare
    }
}

/// The errors that have been reported since the last puzzle.
#[derive(Default)]
pub(super) struct ErrorRun {
    count: usize,
    last_origin: Option<Origin>,
}

impl ErrorRun {
    /// The error to report, unless it only carries on the one before it. `after_gap` says whether
    /// an empty line has come since the last result.
    pub fn admit(&mut self, error: Error, origin: Origin, after_gap: bool) -> Option<Error> {
        if self.belongs_to_last_error(origin, after_gap) {
            return None;
        }
        self.last_origin = Some(origin);
        self.count += 1;
        if origin != Origin::Marked && self.count >= MOST_ERRORS_IN_A_ROW {
            return Some(as_last_error(error));
        }
        Some(error)
    }

    fn belongs_to_last_error(&self, origin: Origin, after_gap: bool) -> bool {
        let is_past_limit = self.count >= MOST_ERRORS_IN_A_ROW;
        match (self.last_origin, origin) {
            (None | Some(Origin::Marked), _) | (_, Origin::Marked) => false,
            _ if is_past_limit => true,
            (Some(Origin::Stray), Origin::Stray) => true,
            (Some(Origin::Stray), Origin::Bare) | (Some(Origin::Bare), Origin::Stray) => !after_gap,
            (Some(Origin::Bare), Origin::Bare) => false,
        }
    }
}

fn as_last_error(error: Error) -> Error {
    const REMARK: &str = "the lines from here to the next puzzle get no errors of their own";
    let hint = match error.hint() {
        Some(own) => format!("{own}; {REMARK}"),
        None => REMARK.to_owned(),
    };
    error.with_hint(hint)
}
