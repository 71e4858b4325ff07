//! From the lines ahead to the reader for the one board that they start with.

use super::format::Format;
use super::options::ReadOptions;
use super::{labels, lists, rows, saved_game, sized};
use crate::base::error::Result;
use crate::input::{Ahead, Classified, Entry, Kind, Reading};
use crate::npuzzle::board::Board;

/// A format that is known by its first line.
struct Signature {
    opens: fn(&Classified, &ReadOptions) -> bool,
    /// Takes the first line, and moves the cursor past the others that it uses.
    read: for<'a> fn(&'a Classified, &mut Ahead<'a>, &ReadOptions) -> Result<Entry<Board>>,
}

const SIGNATURES: &[Signature] = &[
    Signature {
        opens: saved_game::opens,
        read: saved_game::read,
    },
    Signature {
        opens: sized::is_game_id,
        read: sized::read_game_id,
    },
    Signature {
        opens: sized::is_hog2_state,
        read: sized::read_hog2_state,
    },
    Signature {
        opens: lists::is_hex,
        read: lists::read_hex,
    },
    Signature {
        opens: lists::opens_brackets,
        read: lists::read_brackets,
    },
    Signature {
        opens: lists::has_inline_rows,
        read: lists::read_inline_rows,
    },
];

pub fn signature(line: &Classified, options: &ReadOptions) -> Option<usize> {
    SIGNATURES
        .iter()
        .position(|signature| (signature.opens)(line, options))
}

/// Whether a board that starts on this line shows its own end, so that no later line is needed.
pub fn shows_its_end(line: &Classified, options: &ReadOptions) -> bool {
    matches!(line.kind, Kind::Signature(_))
        || matches!(options.format, Some(Format::Flat | Format::Positions))
}

/// The board that starts at the first line, whose label is passed over.
pub fn read(mut lines: Ahead<'_>, options: &ReadOptions) -> Option<Reading<Entry<Board>>> {
    let first = lines.peek()?;
    match first.kind {
        Kind::Signature(index) => {
            lines.next();
            let board = (SIGNATURES[index].read)(first, &mut lines, options);
            Some(lines.reading(board))
        }
        Kind::Row if !first.has_label() => rows::read(lines, options),
        _ if labels::has_labelled_tiles(first) => {
            let reading = rows::read(lines, options)?;
            // A few numbers that start no board, as in `Board: 3 x 3`, leave the line a title.
            if first.kind == Kind::Title && reading.result.is_err() {
                return None;
            }
            Some(reading)
        }
        _ => None,
    }
}
