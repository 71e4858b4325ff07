//! Flat lists of 4N counts: in brackets, on one line, or with a side on each of four lines.
//!
//! Their two orders look alike, so each is a candidate until option `from` names one.

use super::candidate::{Arrangement, Candidate};
use super::draft::{Draft, known};
use super::format::Format;
use super::row::{self, Row};
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::limits;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;

pub const ORDERS: [Format; 2] = [Format::Sides, Format::Clockwise];

/// A line of up to this many items, with others under it, is more likely a row of a grid than a
/// list for a grid of size 1 or 2.
const LIKELY_ROW: usize = 8;

/// The order that option `from` names, if it names one.
pub fn named_order(setup: &Setup<'_>) -> Option<Format> {
    ORDERS
        .into_iter()
        .find(|&order| setup.options.format == Some(order))
}

/// The side and the index of item `at` of a list for a grid of this size.
pub fn place(order: Format, size: usize, at: usize) -> (Side, usize) {
    let index = at % size;
    match (order, at / size) {
        (Format::Clockwise, 0) => (Side::Top, index),
        (Format::Clockwise, 1) => (Side::Right, index),
        (Format::Clockwise, 2) => (Side::Bottom, size - 1 - index),
        (Format::Clockwise, _) => (Side::Left, size - 1 - index),
        (_, quarter) => (Side::ALL[quarter], index),
    }
}

/// The readings of the rows ahead as a list, unless they look like a grid's and no order is named.
pub fn candidates(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    let is_named = setup.options.format.is_some();
    let Some(list) = list_lines(lines, is_named) else {
        return Vec::new();
    };
    let rows = Row::each(&list);
    let found = in_each_order(&rows, &list, setup);
    // Four lines that stand together and apart from the rest are not the top of a larger square.
    if is_block(&list) && (is_named || could_be_sides(&rows)) {
        return found.into_iter().map(Candidate::exact).collect();
    }
    found
}

/// The readings of the counts in these rows, which take up these lines.
pub fn in_each_order(rows: &[Row<'_>], lines: &[&Classified], setup: &Setup<'_>) -> Vec<Candidate> {
    let size = counts(rows).len() / 4;
    let mut found = Vec::new();
    for order in ORDERS {
        if setup.allows(&[order]) {
            let candidate = Candidate::new(size, lines, parse(rows, order, setup));
            found.push(candidate.with_layout(Arrangement::Flat(order)));
        }
    }
    found
}

/// The counts in the rows. Four long numbers in one row are a run of digits for each side.
fn counts<'a>(rows: &[Row<'a>]) -> Vec<Token<'a>> {
    let entries = rows.iter().flat_map(|row| row.entries.iter().copied());
    let entries = entries.collect_vec();
    if entries.len() == 4 && entries.iter().map(|entry| entry.text.len()).all_equal() {
        return entries.into_iter().flat_map(row::spread).collect();
    }
    entries
}

/// Whether there are four lines with nothing between them.
fn is_block(lines: &[&Classified]) -> bool {
    lines.len() == 4 && lines[3].number() == lines[0].number() + 3
}

/// The one line of the list, or the four of its sides.
fn list_lines<'a>(lines: &Ahead<'a>, is_named: bool) -> Option<Vec<&'a Classified>> {
    let mut rest = lines.clone();
    let first = rest.next()?;
    if !first.is_row() {
        return None;
    }
    if is_named && first.opens_list() && could_be_whole_list(first) {
        return Some(vec![first]);
    }
    let length = row::length(first);
    let alike = lines
        .rows()
        .take_while(|line| row::length(line) == length)
        .take(4)
        .collect_vec();
    let are_whole_lists = alike.iter().all(|line| could_be_whole_list(line));
    // Four rows of 1, 2 or 4 entries also make whole grids.
    let makes_no_grid = is_block(&alike) && !matches!(length, 1 | 2 | 4);
    if alike.len() == 4
        && !are_whole_lists
        && length <= limits::TOWERS_SIZE
        && (is_named || makes_no_grid || could_be_sides(&Row::each(&alike)))
        && ends_paragraph(lines, alike[3])
    {
        return Some(alike);
    }
    if is_named {
        return Some(vec![first]);
    }
    let opens_sheet = first.cells()[0].text.is_empty();
    let is_alone = length >= 4 && rest.filled().next().is_none();
    let is_batch = length > LIKELY_ROW
        && could_be_whole_list(first)
        && (are_whole_lists || first.opens_list());
    if !opens_sheet && (is_alone || is_batch) {
        return Some(vec![first]);
    }
    None
}

/// The values of counts, unless one cannot be read.
fn values(counts: &[Token<'_>]) -> Option<Vec<Option<usize>>> {
    counts.iter().copied().map(known).try_collect().ok()
}

fn could_be_whole_list(line: &Classified) -> bool {
    values(&counts(&Row::each(&[line]))).is_some_and(|counts| {
        let size = counts.len() / 4;
        counts.len() == 4 * size && counts.iter().flatten().all(|&count| count <= size)
    })
}

/// Whether four rows repeat a number, as no grid's do, and have facing counts that a grid can show.
pub fn could_be_sides(rows: &[Row<'_>]) -> bool {
    let sides: Option<Vec<_>> = rows.iter().map(|row| values(&row.entries)).collect();
    let Some(sides) = sides else {
        return false;
    };
    let repeats = sides.iter().any(|side| !side.iter().flatten().all_unique());
    repeats && can_face(&sides[0], &sides[1]) && can_face(&sides[2], &sides[3])
}

fn can_face(near: &[Option<usize>], far: &[Option<usize>]) -> bool {
    let totals = 3..=near.len() + 1;
    near.iter().zip(far).all(|pair| match pair {
        (Some(near), Some(far)) => totals.contains(&near.saturating_add(*far)),
        _ => true,
    })
}

fn ends_paragraph(lines: &Ahead<'_>, last: &Classified) -> bool {
    let next = lines.clone().find(|line| line.number() > last.number());
    next.is_none_or(Classified::is_blank)
}

fn parse(rows: &[Row<'_>], order: Format, setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    Ok(draft(rows, order, setup)?.finish())
}

/// The puzzle with the counts of one row, or of four that are a side each.
pub fn draft(rows: &[Row<'_>], order: Format, setup: &Setup<'_>) -> Result<Draft> {
    let start = rows[0].whole;
    if !matches!(rows.len(), 1 | 4) || !rows.iter().map(Row::len).all_equal() {
        return Err(start.error(format!(
            "expected one list of counts or four of one length, found lists of {}",
            rows.iter()
                .map(Row::len)
                .take(limits::TOWERS_SIZE)
                .join(", ")
        )));
    }
    let counts = counts(rows);
    if counts.is_empty() || !counts.len().is_multiple_of(4) {
        let hint = "write a grid with a row on each line, or as a list of rows";
        return Err(start
            .error(format!("expected 4N counts, found {}", counts.len()))
            .with_hint(hint));
    }
    let mut draft = Draft::new(counts.len() / 4, setup)?;
    for (at, &count) in counts.iter().enumerate() {
        let (side, index) = place(order, draft.size, at);
        draft.count(side, index, count)?;
    }
    Ok(draft)
}
