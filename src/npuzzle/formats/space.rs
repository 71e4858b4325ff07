//! A blank that is left as a space, so that one row is a tile short.
//!
//! The blank stands before the short row's first tile if that is indented past the first tile of
//! every other row. Otherwise it is in the one gap that is wider than all others, and if no gap
//! stands out, at the row's end. This holds for tiles aligned left, right or not at all.

use super::tiles::is_blank_tile;
use crate::input::Token;
use itertools::Itertools;

/// Gives the short row an empty token for its blank, if the rows lack just that and show its place.
/// Returns the row's line if nothing there marks the place, so that a tile may just be missing.
pub fn insert_blank(rows: &mut [Vec<Token<'_>>]) -> Option<usize> {
    let width = rows.iter().map(Vec::len).max()?;
    let short = rows.iter().positions(|row| row.len() < width);
    let short = short.exactly_one().ok()?;
    if rows[short].len() + 1 != width || rows.iter().flatten().any(is_blank_tile) {
        return None;
    }
    let full_rows = rows.iter().filter(|row| row.len() == width).collect_vec();
    let last = *rows[short].last()?;
    let column = blank_column(&rows[short], &full_rows)?;
    rows[short].insert(column, last.part(&last.text[..0]));
    let is_unmarked = column + 1 == width && end(last) == last.line.text.len();
    if is_unmarked {
        Some(last.line.number)
    } else {
        None
    }
}

fn blank_column(short: &[Token<'_>], full_rows: &[&Vec<Token<'_>>]) -> Option<usize> {
    if full_rows.iter().all(|row| short[0].start() >= end(row[0])) {
        return Some(0);
    }
    let usual_gap = full_rows.iter().flat_map(|row| gaps(row)).max()?;
    let widest_gap = gaps(short).max().unwrap_or(0);
    let widest = gaps(short).positions(|gap| gap == widest_gap).collect_vec();
    match widest[..] {
        [gap] if widest_gap > usual_gap => Some(gap + 1),
        // Numbers with a digit less than the others widen their gaps by one.
        _ if widest_gap <= usual_gap + 1 => Some(short.len()),
        _ => None,
    }
}

/// The bytes between each tile and the next.
fn gaps(row: &[Token<'_>]) -> impl Iterator<Item = usize> {
    row.windows(2).map(|pair| pair[1].start() - end(pair[0]))
}

fn end(token: Token<'_>) -> usize {
    token.start() + token.text.len()
}
