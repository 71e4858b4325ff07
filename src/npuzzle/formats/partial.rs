//! A partial goal: rows of tiles in which a wildcard, such as `*`, stands for anything.
//!
//! On a board a wildcard is one more spelling of the blank, and so it is in a goal that has only
//! one and no other blank. Such a goal is whole, and is left to the readers of boards. They find
//! the end of bare rows from the tiles, which a partial goal lacks, so it has its own rule here.

use super::tiles::{as_tile, blank_the_highest, is_permutation};
use crate::base::limits::BOARD_SIDE;
use crate::input::spellings::{OPENING_BRACKETS, WALLS, WILDCARD};
use crate::input::{Ahead, Line, MOST_ITEMS, Token};
use crate::npuzzle::board::Goal;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// What ends a row inside a line.
const ROW_ENDS: [char; 5] = ['/', ';', ']', ')', '}'];

/// Tiles, and `None` for each wildcard.
type Entries = Vec<Option<usize>>;

/// The goal with these rows, if it is partial. A single row takes the shape of its board.
pub fn from_rows(mut rows: Vec<Entries>) -> Option<Goal> {
    let entries = rows.concat();
    let wildcards = entries.iter().filter(|entry| entry.is_none()).count();
    let has_blank = entries.contains(&Some(0));
    if wildcards == 0 || (wildcards == 1 && !has_blank) {
        return None;
    }
    // As on a board, the number of cells may stand for the blank.
    for entry in rows.iter_mut().flatten() {
        if !has_blank && *entry == Some(entries.len()) {
            *entry = Some(0);
        }
    }
    if rows.len() == 1 {
        return Some(Goal::Partial(rows.concat()));
    }
    Some(Goal::PartialRows(rows))
}

/// The partial goal that fills these lines, if one does.
pub fn from_lines(lines: &[Line]) -> Option<Goal> {
    let mut rows = Vec::new();
    for line in lines {
        rows.extend(rows_in(line.content())?);
    }
    from_rows(rows)
}

/// The partial goal that begins with `first`, if one does, and the lines after it. `rest` are the
/// lines after that of `first`.
///
/// A goal with a row on each line ends at an empty line, at one that is no such row, or where a
/// board of its own shape follows.
pub fn read<'a>(first: Token<'_>, mut rest: Ahead<'a>) -> Option<(Goal, Ahead<'a>)> {
    let mut rows = rows_in(first)?;
    if rows.len() > 1 {
        return Some((from_rows(rows)?, rest));
    }
    // Item `i` has the lines after the first `i` rows and any frame under them.
    let mut rest_after = vec![rest.clone(); rows.len() + 1];
    while rows.len() < 2 * BOARD_SIDE
        && let Some(line) = rest.next()
        && !line.is_empty()
        && let Some(in_line) = rows_in(line.content())
    {
        let may_open_board = !rows.is_empty() && line.content().text.starts_with(OPENING_BRACKETS);
        match &in_line[..] {
            [] if !may_open_board => rest_after[rows.len()] = rest.clone(),
            [row] if carries_on(&rows, row) => {
                rows.push(row.clone());
                rest_after.push(rest.clone());
            }
            _ => break,
        }
        if is_goal_and_board(&rows) {
            rows.truncate(rows.len() / 2);
            break;
        }
    }
    let rest = rest_after.swap_remove(rows.len());
    Some((from_rows(rows)?, rest))
}

/// Whether a row can be the next of a goal. One entry may be missing or extra, so that the mistake
/// is named.
fn carries_on(rows: &[Entries], next: &Entries) -> bool {
    let Some(first) = rows.first() else {
        return true;
    };
    let is_after_whole_goal = is_board(rows) && share_a_tile(rows, std::slice::from_ref(next));
    first.len().abs_diff(next.len()) < 2 && !is_after_whole_goal
}

/// Whether the lower half of the rows is a board, and cannot be of one goal with the upper half.
fn is_goal_and_board(rows: &[Entries]) -> bool {
    let (upper, lower) = rows.split_at(rows.len() / 2);
    upper.len() == lower.len() && is_board(lower) && share_a_tile(upper, lower)
}

/// Whether the rows have each tile once, if a wildcard is taken for the blank.
fn is_board(rows: &[Entries]) -> bool {
    let mut tiles = rows
        .iter()
        .flatten()
        .map(|entry| entry.unwrap_or(0))
        .collect_vec();
    blank_the_highest(&mut tiles);
    is_permutation(&tiles)
}

fn share_a_tile(some: &[Entries], others: &[Entries]) -> bool {
    let tiles: FxHashSet<usize> = some.iter().flatten().flatten().copied().collect();
    others
        .iter()
        .flatten()
        .flatten()
        .any(|tile| tiles.contains(tile))
}

/// The rows in a line, unless it holds words. A line of a frame or of brackets has none.
fn rows_in(text: Token<'_>) -> Option<Vec<Entries>> {
    let mut rows = Vec::new();
    for row in text.text.split(ROW_ENDS).take(MOST_ITEMS) {
        let Some(entries) = entries_in(text.part(row)) else {
            let is_frame = !text.text.contains(char::is_alphanumeric);
            return if is_frame { Some(Vec::new()) } else { None };
        };
        if !entries.is_empty() {
            rows.push(entries);
        }
    }
    // In `[1][2][*]` the brackets part cells.
    if rows.len() > 1 && rows.iter().all(|row| row.len() == 1) {
        return Some(vec![rows.concat()]);
    }
    Some(rows)
}

fn entries_in(row: Token<'_>) -> Option<Entries> {
    let cells = row.text.split(WALLS).map(|cell| row.part(cell));
    let mut entries = Vec::new();
    for item in cells.flat_map(Token::items).take(MOST_ITEMS) {
        if item.is_any_of(WILDCARD) {
            entries.push(None);
        } else {
            entries.push(Some(as_tile(item)?));
        }
    }
    Some(entries)
}
