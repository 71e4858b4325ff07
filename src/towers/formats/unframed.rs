//! Layouts of bare rows in which every unknown is written, so that the rows' lengths tell.

use super::candidate::{Candidate, Fit, Layout};
use super::draft::{Draft, height, is_unknown};
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::limits;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;

/// The length of the first row, if it has entries and a puzzle could be about that wide.
fn first_length(lines: &Ahead<'_>) -> Option<usize> {
    let length = lines.rows().next()?.items().len();
    // One more than fits, so that the error for a grid just too large names the limit.
    if (1..=limits::TOWERS_SIZE + 3).contains(&length) {
        Some(length)
    } else {
        None
    }
}

/// The rows ahead, if they have these lengths.
fn rows_of<'a>(lines: &Ahead<'a>, lengths: &[usize]) -> Option<Vec<&'a Classified>> {
    let mut ahead = lines.rows();
    let mut rows = Vec::new();
    for &length in lengths {
        let row = ahead.next()?;
        if row.items().len() != length {
            return None;
        }
        rows.push(row);
    }
    Some(rows)
}

/// N top counts, N rows between their two counts, and N bottom counts.
pub fn without_corners(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    let Some(size) = first_length(lines) else {
        return Vec::new();
    };
    let lengths = [vec![size], vec![size + 2; size], vec![size]].concat();
    let Some(rows) = rows_of(lines, &lengths) else {
        return Vec::new();
    };
    let mut candidate = Candidate::new(size, &rows, parse_bordered(&rows, setup));
    // Rows rarely have these lengths by chance, so the fit is fair even with a mistake in them.
    candidate.fit = Fit::Fair;
    vec![candidate.exact()]
}

/// M rows of M: the cells alone, or with unknown corners also a smaller grid inside its counts.
pub fn square(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    let Some(rows) = first_length(lines).and_then(|side| rows_of(lines, &vec![side; side])) else {
        return Vec::new();
    };
    let side = rows.len();
    let mut cells = Candidate::new(side, &rows, parse_cells(&rows, setup));
    if rows.iter().any(|row| repeats_height(row)) {
        cells.fit = Fit::Poor;
    }
    let mut found = vec![cells];
    if side > 2 && has_unknown_ends(rows[0]) && has_unknown_ends(rows[side - 1]) {
        let bordered = Candidate::new(side - 2, &rows, parse_bordered(&rows, setup));
        found.push(bordered.with_layout(Layout::Bordered));
    }
    found
}

fn repeats_height(row: &Classified) -> bool {
    let mut heights = row
        .items()
        .into_iter()
        .filter_map(|cell| height(cell).ok()?);
    !heights.all_unique()
}

fn has_unknown_ends(row: &Classified) -> bool {
    matches!(row.items()[..], [first, .., last] if is_unknown(first) && is_unknown(last))
}

fn parse_cells(rows: &[&Classified], setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let mut draft = Draft::new(rows.len(), setup)?;
    draft.rows(rows)?;
    Ok(draft.finish())
}

fn parse_bordered(rows: &[&Classified], setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let mut draft = Draft::new(rows.len() - 2, setup)?;
    for (row, line) in rows.iter().enumerate() {
        let entries = line.items();
        // A line of counts may leave out its corners.
        let first_column = usize::from(entries.len() == draft.size);
        for (column, entry) in (first_column..).zip(entries) {
            draft.bordered(row, column, entry)?;
        }
    }
    Ok(draft.finish())
}

/// The puzzlekit data set: `N N TALLEST`, the four sides a line each, and perhaps the rows.
pub fn puzzlekit(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    let Some((size, tallest)) = lines.rows().next().and_then(puzzlekit_header) else {
        return Vec::new();
    };
    let block = lines
        .rows()
        .take(size.min(limits::TOWERS_SIZE) + 5)
        .collect_vec();
    if block.len() < 5 || block[1].items().len() != size {
        return Vec::new();
    }
    let puzzle = parse_puzzlekit(size, tallest, &block, *setup);
    vec![Candidate::new(size, &block, puzzle).exact()]
}

fn puzzlekit_header(line: &Classified) -> Option<(usize, Option<Token<'_>>)> {
    let (width, height, tallest) = match line.items()[..] {
        [width, height] => (width, height, None),
        [width, height, tallest] => (width, height, Some(tallest)),
        _ => return None,
    };
    let size = width.number().ok()?;
    if height.number().ok()? != size || matches!(line.delimiter, Some(',' | ';')) {
        return None;
    }
    Some((size, tallest))
}

fn parse_puzzlekit(
    size: usize,
    tallest: Option<Token<'_>>,
    block: &[&Classified],
    mut setup: Setup<'_>,
) -> Result<Entry<Puzzle>> {
    if let Some(tallest) = tallest {
        setup.read_tallest(size, tallest)?;
    }
    let mut draft = Draft::new(size, &setup)?;
    let (sides, rows) = block[1..].split_at(4);
    for (side, line) in Side::ALL.into_iter().zip(sides) {
        draft.side(side, line.content())?;
    }
    if !rows.is_empty() && rows.len() != size {
        return Err(block[0].error(format!(
            "expected {size} rows under the four sides, found {}",
            rows.len()
        )));
    }
    draft.rows(rows)?;
    Ok(draft.finish())
}
