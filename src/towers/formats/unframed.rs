//! Layouts of bare rows in which every unknown count is written, so that the rows' lengths tell.

use super::candidate::{Candidate, Fit};
use super::draft::{Draft, height};
use super::row::{self, Row};
use super::setup::Setup;
use super::square;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::input::{Ahead, Classified, Entry, Kind};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;

/// One more than fits with its counts, so that the error for a grid just too large names the limit.
const WIDEST: usize = limits::TOWERS_SIZE + 3;

/// Below this size, a hollow picture has the shape of other layouts.
const SMALLEST_HOLLOW: usize = 3;

pub fn candidates(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    let mut found = Vec::new();
    let width = lines.rows().next().map_or(0, row::length);
    if !(1..=WIDEST).contains(&width) {
        return found;
    }
    if let Some(used) = between_counts(lines, width, width + 2) {
        let puzzle = square::parse_bordered(&Row::each(&used), setup);
        let mut candidate = Candidate::new(width, &used, puzzle);
        // Rows rarely have these lengths by chance, so the fit is fair even with a mistake in them.
        candidate.fit = Fit::Fair;
        found.push(candidate.exact());
    }
    if width >= SMALLEST_HOLLOW
        && let Some(used) = between_counts(lines, width, 2)
    {
        let rows = Row::each(&used);
        if rows[1..=width].iter().all(|row| is_hollow(row, &rows[0])) {
            found.push(Candidate::new(width, &used, parse_hollow(&rows, setup)));
        }
    }
    if let Some(used) = with_lengths(lines.rows(), &vec![width; width])
        && !is_start_of_more(lines, width)
    {
        found.extend(square::candidates(&Row::each(&used), &used, setup));
    }
    found
}

/// The error for rows that fit no layout. It names what is no entry, or else the rows' lengths.
pub fn refusal(first: &Classified, lines: &Ahead<'_>) -> Error {
    let paragraph = lines.clone().take_while(|line| !line.is_blank());
    let rows = paragraph
        .filter(|line| line.kind != Kind::Frame)
        .take(WIDEST)
        .collect_vec();
    let rows = Row::each(&rows);
    for &entry in rows.iter().flat_map(|row| &row.entries) {
        if let Err(error) = height(entry) {
            return error;
        }
    }
    let lengths = rows.iter().map(Row::len).join(", ");
    first.error(format!("these rows make no grid: their lengths are {lengths}")).with_hint(
        "expected N rows of N cells, alone or with the counts around them; write . for an unknown",
    )
}

/// Whether a line of one entry has a row right under it, so that it is no grid of its own.
fn is_start_of_more(lines: &Ahead<'_>, width: usize) -> bool {
    width == 1 && lines.clone().nth(1).is_some_and(Classified::is_row)
}

/// The first of the lines, if they are rows of these lengths.
fn with_lengths<'a>(
    mut lines: impl Iterator<Item = &'a Classified>,
    lengths: &[usize],
) -> Option<Vec<&'a Classified>> {
    let mut rows = Vec::new();
    for &length in lengths {
        let line = lines.next()?;
        if !line.is_row() || row::length(line) != length {
            return None;
        }
        rows.push(line);
    }
    Some(rows)
}

/// The top counts, `size` rows of this length and the bottom counts. Lines may be drawn between.
fn between_counts<'a>(
    lines: &Ahead<'a>,
    size: usize,
    length: usize,
) -> Option<Vec<&'a Classified>> {
    let lengths = [vec![size], vec![length; size], vec![size]].concat();
    let undrawn = lines.filled().filter(|line| line.kind != Kind::Frame);
    with_lengths(undrawn, &lengths)
}

/// Whether a row's two entries are its counts. Where space is left for the cells, an entry that
/// stands under the top counts is a cell instead.
fn is_hollow(pair: &Row<'_>, top: &Row<'_>) -> bool {
    let left = row::columns(pair.entries[0]);
    let right = row::columns(pair.entries[1]);
    let first = row::columns(top.entries[0]);
    let last = row::columns(top.entries[top.len() - 1]);
    let is_indented = first.start > left.start;
    let is_outside = if is_indented {
        right.end > last.end
    } else {
        left.start == first.start && right.end >= last.end
    };
    let gap = &pair.whole.line.text[pair.entries[0].start()..pair.entries[1].start()];
    is_outside || gap.matches(' ').count() <= 1
}

/// The top counts, a left and a right count for each row, and the bottom counts.
fn parse_hollow(rows: &[Row<'_>], setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let size = rows.len() - 2;
    let mut draft = Draft::new(size, setup)?;
    draft.side(Side::Top, &rows[0])?;
    for (index, pair) in rows[1..=size].iter().enumerate() {
        draft.count(Side::Left, index, pair.entries[0])?;
        draft.count(Side::Right, index, pair.entries[1])?;
    }
    draft.side(Side::Bottom, &rows[size + 1])?;
    Ok(draft.finish())
}
