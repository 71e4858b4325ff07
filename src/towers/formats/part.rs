//! One named part of a puzzle: which part a line opens, and its value.

use super::draft::known;
use super::list::{self, List};
use super::row::{self, Row};
use super::setup::Setup;
use super::{flat, prolog};
use crate::base::error::Result;
use crate::base::limits;
use crate::input::spellings::{CLOSING_BRACKETS, OPENING_BRACKETS};
use crate::input::{Ahead, Classified, Key, Token};
use crate::towers::rules::Side;
use itertools::Itertools;

/// The key of each side, in the order of [`Side::ALL`].
pub const SIDE_KEYS: [Key; 4] = [Key::Top, Key::Bottom, Key::Left, Key::Right];

/// With fewer numbers after it, the name of a side may be a title, as in `Top 10`.
const FEWEST_COUNTS: usize = 3;

/// The number of counts around a 2x2 grid.
const SHORTEST_LIST: usize = 8;

/// What a line gives of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Side(Side),
    AllCounts,
    Grid,
}

pub fn side_of(key: Option<Key>) -> Option<Side> {
    let index = SIDE_KEYS.iter().position(|&side| Some(side) == key)?;
    Some(Side::ALL[index])
}

/// The name and the value of a line. A name needs no colon if counts follow it, of which one may be
/// damaged.
pub fn name_and_value(line: &Classified) -> Option<(Token<'_>, Token<'_>)> {
    if let Some(label) = line.label() {
        return Some((label, line.value()));
    }
    let content = line.content();
    let (name, next) = content.items().next_tuple()?;
    if !name.text.contains(char::is_alphabetic) || known(name).is_ok() || line.opens_list() {
        return None;
    }
    let value = content.part(&content.text[next.start() - content.start()..]);
    let items = value.item_list();
    let counts = items.iter().filter(|&&item| known(item).is_ok()).count();
    if counts < FEWEST_COUNTS || counts + 1 < items.len() {
        return None;
    }
    Some((name, value))
}

/// The side that a line names, and its value.
fn named_side(line: &Classified) -> Option<(Side, Token<'_>)> {
    let (name, value) = name_and_value(line)?;
    let key = if line.has_label() {
        line.key
    } else {
        Key::from_spelling(name.text)
    };
    Some((side_of(key)?, value))
}

pub fn is_side(line: &Classified) -> bool {
    named_side(line).is_some()
}

/// Whether the line has a name such as `clues`, and too many entries to be a title.
pub fn names_all_counts(line: &Classified) -> bool {
    line.key == Some(Key::Clues)
        && (line.opens_list() || Row::of(line.value()).len() >= SHORTEST_LIST)
}

/// The part that the line names. A list under a name of the writer's own is the counts if their
/// order is given, and otherwise the grid if it is nested.
pub fn part_of(line: &Classified, setup: &Setup<'_>) -> Option<Part> {
    if let Some((side, _)) = named_side(line) {
        return Some(Part::Side(side));
    }
    if prolog::binds_counts(line) {
        return Some(Part::AllCounts);
    }
    match line.key {
        Some(Key::Clues) if names_all_counts(line) => Some(Part::AllCounts),
        Some(Key::Grid | Key::Tiles) => Some(Part::Grid),
        None | Some(Key::Goal) if line.has_label() && line.opens_list() => {
            if flat::named_order(setup).is_some() {
                Some(Part::AllCounts)
            } else if list::is_one_row(line) {
                None
            } else {
                Some(Part::Grid)
            }
        }
        _ => None,
    }
}

/// Whether a `?` or a `.` follows the list that the line opens.
pub fn closes_answer<'a>(line: &'a Classified, rest: &Ahead<'a>) -> bool {
    if is_side(line) || !line.opens_list() {
        return false;
    }
    let lines = list::lines(line, rest);
    let last = lines[lines.len() - 1].content().text;
    last.rsplit_once(CLOSING_BRACKETS)
        .is_some_and(|(_, after)| after.trim_start().starts_with(['?', '.']))
}

/// The line with a part's value: the label's own, or else the row under it.
fn value_line<'a>(line: &'a Classified, rest: &mut Ahead<'a>) -> &'a Classified {
    if !line.value().text.is_empty() {
        return line;
    }
    rest.next_if(Classified::is_row).unwrap_or(line)
}

/// Whether a side's list is left open, although nothing under it carries it on.
fn lacks_closing_bracket(line: &Classified, rest: &Ahead<'_>) -> bool {
    let value = line.value().text;
    value.starts_with(OPENING_BRACKETS)
        && !value.contains(CLOSING_BRACKETS)
        && rest.filled().next().is_none_or(is_side)
}

pub fn read_side<'a>(side: Side, line: &'a Classified, rest: &mut Ahead<'a>) -> Result<Row<'a>> {
    let list = match named_side(line) {
        Some((_, counts)) if !line.has_label() => List::Flat(Row::of(counts)),
        Some((_, counts)) if lacks_closing_bracket(line, rest) => List::Flat(Row::of(counts)),
        _ => List::read(value_line(line, rest), rest)?,
    };
    let counts = match list {
        List::Flat(counts) if counts.len() > 0 => counts,
        _ => return Err(line.value().unexpected(&format!("the {side} counts"))),
    };
    // A spreadsheet's empty cell is no entry, so the counts after it would move up.
    let cells = line.cells();
    let mut from_first_gap = cells
        .iter()
        .skip_while(|cell| cell.text.is_empty())
        .skip_while(|cell| !cell.text.is_empty());
    if line.delimiter != Some('\t')
        && let Some(gap) = from_first_gap.next()
        && from_first_gap.any(|cell| !cell.text.is_empty())
    {
        let error = gap.unexpected(&format!("a {side} count"));
        return Err(error.with_hint("write 0, _ or . for an unknown"));
    }
    Ok(counts)
}

/// The cells in one list, or on as many lines as the first has entries.
pub fn read_grid<'a>(line: &'a Classified, rest: &mut Ahead<'a>) -> Result<List<'a>> {
    let first = value_line(line, rest);
    let first_row = match List::read(first, rest)? {
        List::Flat(row) if !first.has_label() => row,
        list => return Ok(list),
    };
    let size = first_row.len();
    let mut rows = vec![first_row];
    while rows.len() < size.min(limits::TOWERS_SIZE)
        && let Some(row) = rest.next_if(|line| line.is_row() && row::length(line) == size)
    {
        rows.push(Row::of(row.content()));
    }
    Ok(List::Nested(rows))
}
