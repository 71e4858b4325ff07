//! M rows of M entries: the cells alone, or with unknown corners also a smaller grid inside its
//! counts. The rows may be lines, nested lists or those of a drawn table.

use super::candidate::{Arrangement, Candidate, Fit};
use super::draft::{Draft, height, is_unknown, known};
use super::row::Row;
use super::setup::Setup;
use crate::base::error::Result;
use crate::input::{Classified, Entry, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{PARK, Side};
use itertools::Itertools;

/// The readings of the rows, which take up these lines.
pub fn candidates(rows: &[Row<'_>], lines: &[&Classified], setup: &Setup<'_>) -> Vec<Candidate> {
    let side = rows.len();
    let mut cells = Candidate::new(side, lines, parse_cells(rows, setup));
    if rows.iter().any(|row| repeats_height(&row.entries)) {
        cells.fit = Fit::Poor;
    }
    let mut found = vec![cells];
    let is_square = rows.iter().all(|row| row.len() == side);
    if is_square && side > 2 && corners(rows).into_iter().all(is_unknown) {
        let bordered = Candidate::new(side - 2, lines, parse_bordered(rows, setup));
        found.push(bordered.with_layout(Arrangement::Bordered));
    }
    found
}

/// The corners of a square, which must have an entry.
pub fn corners<'a>(rows: &[Row<'a>]) -> [Token<'a>; 4] {
    let last = rows.len() - 1;
    [(0, 0), (0, last), (last, 0), (last, last)].map(|(row, column)| rows[row].entries[column])
}

fn repeats_height(cells: &[Token<'_>]) -> bool {
    let heights = cells.iter().filter_map(|&cell| height(cell).ok()?);
    !heights.filter(|&height| height != PARK).all_unique()
}

fn parse_cells(rows: &[Row<'_>], setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let mut draft = Draft::new(rows.len(), setup)?;
    draft.rows(rows)?;
    if setup.options.format.is_none() && !setup.names_grid && may_be_sides(rows) {
        draft.warn(
            rows[0].whole,
            "these four rows are read as the cells of a grid; if they are counts, put `top:`, \
             `bottom:`, `left:` and `right:` before them, and if not, say so with option \
             `from=text`",
        );
    }
    Ok(draft.finish())
}

/// Whether the rows of a 4x4 grid could as well be its four sides, in any order. Those of an empty
/// grid are the same puzzle either way, and no grid has the rows of a Latin square as its counts.
fn may_be_sides(rows: &[Row<'_>]) -> bool {
    if rows.len() != Side::ALL.len() {
        return false;
    }
    let entries = rows.iter().flat_map(|row| &row.entries);
    let Ok(counts) = entries
        .map(|&entry| known(entry))
        .collect::<Result<Vec<_>>>()
    else {
        return false;
    };
    let repeats_in_column = |at: usize| !counts[at..].iter().step_by(rows.len()).all_unique();
    let is_latin = counts.iter().all(Option::is_some)
        && !rows.iter().any(|row| repeats_height(&row.entries))
        && !(0..rows.len()).any(repeats_in_column);
    !is_latin && counts.iter().any(Option::is_some)
}

/// N + 2 rows whose outer entries are counts. The first and the last may leave out their corners.
pub fn parse_bordered(rows: &[Row<'_>], setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let mut draft = Draft::new(rows.len() - 2, setup)?;
    for (index, row) in rows.iter().enumerate() {
        let first_column = usize::from(row.len() == draft.size);
        for (column, &entry) in (first_column..).zip(&row.entries) {
            draft.bordered(index, column, entry)?;
        }
    }
    Ok(draft.finish())
}
