//! Flat lists of 4N counts: in brackets, on one line, or with a side on each of four lines.
//!
//! Their two orders look alike, so each is a candidate until option `from` names one.

use super::candidate::{Candidate, Layout};
use super::draft::{Draft, known};
use super::format::Format;
use super::row;
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::limits;
use crate::input::{Ahead, Classified, Entry, Token, term};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;

pub const ORDERS: [Format; 2] = [Format::Sides, Format::Clockwise];

/// A line of up to this many items, with others under it, is more likely a row of a grid than a
/// list for a grid of size 1 or 2.
const LIKELY_ROW: usize = 8;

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

pub fn candidates(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    let is_named = setup.options.format.is_some();
    let Some(list) = list_lines(lines, is_named) else {
        return Vec::new();
    };
    let counts = counts_in(&list);
    // Four lines that stand together and apart from the rest are not the top of a larger square.
    let is_block_of_sides = is_block(&list) && (is_named || could_be_sides(&list));
    let mut found = Vec::new();
    for order in ORDERS {
        if setup.allows(&[order]) {
            let puzzle = parse(list[0], &counts, order, setup);
            let mut candidate = Candidate::new(counts.len() / 4, &list, puzzle);
            if is_block_of_sides {
                candidate = candidate.exact();
            }
            found.push(candidate.with_layout(Layout::Flat(order)));
        }
    }
    found
}

/// The counts on the lines. The whole list, or each of its four sides, may be a run of digits.
fn counts_in<'a>(lines: &[&'a Classified]) -> Vec<Token<'a>> {
    let most = 8 * limits::TOWERS_SIZE;
    let items = lines
        .iter()
        .flat_map(|line| line.value().items().take(most))
        .collect_vec();
    let may_be_runs = matches!(items.len(), 1 | 4);
    if may_be_runs && items.iter().map(|item| item.text.len()).all_equal() {
        return items.into_iter().flat_map(row::spread).collect();
    }
    items
}

/// Whether there are four lines with nothing between them.
fn is_block(lines: &[&Classified]) -> bool {
    lines.len() == 4 && lines[3].number() == lines[0].number() + 3
}

/// The lines of the list. Unless the format is named, rows that look like a grid's are no list.
fn list_lines<'a>(lines: &Ahead<'a>, is_named: bool) -> Option<Vec<&'a Classified>> {
    let mut rest = lines.clone();
    let first = rest.next()?;
    if first.opens_list() {
        return Some(term::take_lines(first, &mut rest, |_| false));
    }
    if !first.is_row() {
        return None;
    }
    let length = counts_in(&[first]).len();
    let alike = lines
        .rows()
        .take_while(|line| counts_in(&[line]).len() == length)
        .take(4)
        .collect_vec();
    let are_whole_lists = alike.iter().all(|line| could_be_whole_list(line));
    // Four rows of 1, 2 or 4 entries also make whole grids.
    let makes_no_grid = is_block(&alike) && !matches!(length, 1 | 2 | 4);
    if alike.len() == 4
        && !are_whole_lists
        && length <= limits::TOWERS_SIZE
        && (is_named || makes_no_grid || could_be_sides(&alike))
        && ends_paragraph(lines, alike[3])
    {
        return Some(alike);
    }
    if is_named {
        return Some(vec![first]);
    }
    let opens_sheet = first.cells()[0].text.is_empty();
    let is_alone = length >= 4 && rest.filled().next().is_none();
    let is_batch = length > LIKELY_ROW && are_whole_lists;
    if !opens_sheet && (is_alone || is_batch) {
        return Some(vec![first]);
    }
    None
}

/// A line's counts, unless one cannot be read.
fn counts_of(line: &Classified) -> Option<Vec<Option<usize>>> {
    counts_in(&[line]).into_iter().map(known).try_collect().ok()
}

fn could_be_whole_list(line: &Classified) -> bool {
    counts_of(line).is_some_and(|counts| {
        let size = counts.len() / 4;
        counts.len() == 4 * size && counts.iter().flatten().all(|&count| count <= size)
    })
}

/// Whether four lines repeat a number, as no rows do, and have facing counts that a grid can show.
fn could_be_sides(lines: &[&Classified]) -> bool {
    let sides: Option<Vec<_>> = lines.iter().map(|line| counts_of(line)).collect();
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

fn parse(
    first: &Classified,
    counts: &[Token<'_>],
    order: Format,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    term::check_depth(first.content().text.matches('[').count(), first.content())?;
    if counts.is_empty() || !counts.len().is_multiple_of(4) {
        let hint = "write a grid with a row on each line, or as the \"grid\" of a JSON object";
        return Err(first
            .error(format!("expected 4N counts, found {}", counts.len()))
            .with_hint(hint));
    }
    let mut draft = Draft::new(counts.len() / 4, setup)?;
    for (at, &count) in counts.iter().enumerate() {
        let (side, index) = place(order, draft.size, at);
        draft.count(side, index, count)?;
    }
    Ok(draft.finish())
}
