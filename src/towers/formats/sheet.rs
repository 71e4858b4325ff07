//! Spreadsheets: an (N + 2)² square with the counts around the grid, or the cells alone.
//!
//! A row with no clue looks just like the empty rows that sheets gather around their content. So
//! each place where the square could lie is a candidate.

use super::candidate::{Arrangement, Candidate};
use super::draft::{Draft, height};
use super::row::Row;
use super::setup::Setup;
use super::square;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::words::counted;
use crate::input::{Ahead, Classified, Entry, Kind, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::PARK;
use itertools::{Itertools, iproduct};
use std::ops::RangeInclusive;

/// The rows and the columns that are looked at, which leaves room for much padding.
const MOST_LINES: usize = 8 * limits::TOWERS_SIZE;

pub struct Spreadsheet<'a> {
    lines: Vec<&'a Classified>,
    cells: Vec<Vec<Token<'a>>>,
    width: usize,
    /// The rows that hold something. There is at least one.
    used_rows: Vec<usize>,
    /// From the first column that holds something to the last.
    used_columns: RangeInclusive<usize>,
}

/// A place for the square. It has as many columns as rows.
struct Square {
    rows: Vec<usize>,
    left: usize,
}

impl Square {
    fn at(top: usize, left: usize, side: usize) -> Self {
        let rows = (top..top + side).collect();
        Self { rows, left }
    }

    fn side(&self) -> usize {
        self.rows.len()
    }
}

/// The rows ahead that have one delimiter. A blank line ends them once they can hold a square.
fn rows_ahead<'a>(ahead: &Ahead<'a>) -> Option<Vec<&'a Classified>> {
    let delimiter = ahead.clone().take(2).find_map(|line| line.delimiter)?;
    let mut lines: Vec<&Classified> = Vec::new();
    let mut width = 0;
    for line in ahead.clone().take(MOST_LINES) {
        let has_cells = line.delimiter == Some(delimiter) && (line.is_row() || line.is_empty());
        // Some programs leave out the delimiters after a row's last entry.
        let is_one_cell = line.delimiter.is_none() && line.content().as_number().is_some();
        if has_cells || is_one_cell {
            width = width.max(line.cells().len());
            lines.push(line);
            continue;
        }
        let is_complete = lines.len() >= width && lines.iter().any(|line| line.is_row());
        if !line.is_blank() || is_complete {
            break;
        }
    }
    Some(lines)
}

impl<'a> Spreadsheet<'a> {
    /// The sheet that starts here. Rows with no empty cell are none, whatever parts their entries.
    pub fn ahead(ahead: &Ahead<'a>) -> Option<Self> {
        if !matches!(ahead.peek()?.kind, Kind::Row | Kind::EmptyRow) {
            return None;
        }
        let lines = rows_ahead(ahead)?;
        let cells_of =
            |line: &&'a Classified| line.cells().into_iter().take(MOST_LINES).collect_vec();
        let cells = lines.iter().map(cells_of).collect_vec();
        let is_filled = |cell: &Token<'_>| !cell.text.is_empty();
        if cells.iter().flatten().all(is_filled) {
            return None;
        }
        let filled_columns = cells.iter().flat_map(|row| row.iter().positions(is_filled));
        let (left, right) = filled_columns.minmax().into_option()?;
        Some(Self {
            width: cells.iter().map(Vec::len).max()?,
            used_rows: cells
                .iter()
                .positions(|row| row.iter().any(is_filled))
                .collect(),
            used_columns: left..=right,
            lines,
            cells,
        })
    }

    pub fn candidates(&self, setup: &Setup<'_>) -> Vec<Candidate> {
        let whole = Square::at(0, 0, self.width);
        let may_be_whole = self.cells.len() == self.width
            && self.has_empty_corners(&whole)
            && self.is_sensible(&whole, setup);
        let mut found = Vec::new();
        for square in self.placings(setup) {
            found.push(self.candidate(&square, setup));
        }
        for square in self.tight_squares(setup) {
            if !may_be_whole && self.has_dense_border(&square) {
                return vec![self.candidate(&square, setup)];
            }
            if may_be_whole && self.is_sensible(&square, setup) {
                found.push(
                    self.candidate(&square, setup)
                        .with_layout(Arrangement::Padded),
                );
            }
        }
        if found.is_empty()
            && let Some(square) = self.cells_alone()
        {
            let lines = square.rows.iter().map(|&row| self.lines[row]).collect_vec();
            found = square::candidates(&self.rows(&square), &lines, setup);
        }
        if found.is_empty() {
            found.push(self.without_placing(setup));
        }
        found
    }

    fn used_row_span(&self) -> RangeInclusive<usize> {
        self.used_rows[0]..=self.used_rows[self.used_rows.len() - 1]
    }

    /// The squares of the sheet's width, or of the size that is asked for, that cover every entry.
    fn placings(&self, setup: &Setup<'_>) -> Vec<Square> {
        let side = setup
            .known_size()
            .map_or(self.width, |size| size.saturating_add(2));
        let starts = |used: &RangeInclusive<usize>, length: usize| {
            let first = (used.end() + 1).saturating_sub(side);
            first..(length + 1).saturating_sub(side).min(used.start() + 1)
        };
        let tops = starts(&self.used_row_span(), self.cells.len());
        iproduct!(tops, starts(&self.used_columns, self.width))
            .map(|(top, left)| Square::at(top, left, side))
            .filter(|square| self.has_empty_corners(square))
            .collect()
    }

    /// The square that just covers the entries, with and without the empty rows between them.
    fn tight_squares(&self, setup: &Setup<'_>) -> Vec<Square> {
        let left = *self.used_columns.start();
        let side = self.used_columns.clone().count();
        [self.used_row_span().collect(), self.used_rows.clone()]
            .into_iter()
            .map(|rows| Square { rows, left })
            .filter(|square| square.side() == side && self.has_empty_corners(square))
            .filter(|square| setup.allows_size(square.side() - 2))
            .collect()
    }

    /// The square of a grid without counts: the entries if they fill one, or else the whole sheet
    /// if it has more corners written than a slip would explain.
    fn cells_alone(&self) -> Option<Square> {
        let tight = Square {
            rows: self.used_rows.clone(),
            left: *self.used_columns.start(),
        };
        let side = self.used_columns.clone().count();
        let is_written = |square: &Square, (row, column)| self.entry(square, row, column).is_some();
        if side > 2
            && tight.side() == side
            && iproduct!(0..side, 0..side).all(|at| is_written(&tight, at))
        {
            return Some(tight);
        }
        let whole = Square::at(0, 0, self.width);
        let ends = [0, self.width - 1];
        if self.cells.len() == self.width
            && iproduct!(ends, ends)
                .filter(|&at| is_written(&whole, at))
                .count()
                > 1
        {
            return Some(whole);
        }
        None
    }

    fn rows(&self, square: &Square) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        for (row, &line) in square.rows.iter().enumerate() {
            let whole = self.lines[line].content();
            let entry = |column| {
                self.entry(square, row, column)
                    .unwrap_or(whole.part(&whole.text[..0]))
            };
            let entries = (0..square.side()).map(entry).collect();
            rows.push(Row { whole, entries });
        }
        rows
    }

    /// The first of several sheets in a row, or one whose corner is at fault, or else an error.
    fn without_placing(&self, setup: &Setup<'_>) -> Candidate {
        let (height, width) = (self.cells.len(), self.width);
        if width > 2 && height.is_multiple_of(width) && setup.allows_size(width - 2) {
            return self.candidate(&Square::at(0, 0, width), setup);
        }
        let error = self.lines[self.used_rows[0]]
            .error(format!(
                "expected a square sheet with the counts around the grid, \
                 found {} of {}",
                counted(height, "row"),
                counted(width, "cell")
            ))
            .with_hint("an N by N puzzle takes N + 2 rows and columns, with empty corners");
        Candidate::new(width.saturating_sub(2), &self.lines, Err(error))
    }

    /// The cell at a row and a column of the square, unless it is empty.
    fn entry(&self, square: &Square, row: usize, column: usize) -> Option<Token<'a>> {
        let cell = *self.cells[square.rows[row]].get(square.left + column)?;
        if cell.text.is_empty() {
            None
        } else {
            Some(cell)
        }
    }

    fn has_empty_corners(&self, square: &Square) -> bool {
        if square.side() <= 2 {
            return false;
        }
        let ends = [0, square.side() - 1];
        iproduct!(ends, ends).all(|(row, column)| self.entry(square, row, column).is_none())
    }

    /// Whether more than half of the counts are written, which shows where the square is.
    fn has_dense_border(&self, square: &Square) -> bool {
        let last = square.side() - 1;
        let border = (1..last).flat_map(|at| [(0, at), (last, at), (at, 0), (at, last)]);
        let written = border.filter_map(|(row, column)| self.entry(square, row, column));
        written.count() > 2 * (square.side() - 2)
    }

    /// Whether the square has the size that is asked for, and each row and column could be right.
    fn is_sensible(&self, square: &Square, setup: &Setup<'_>) -> bool {
        let size = square.side() - 2;
        let value = |row: usize, column: usize| match height(self.entry(square, row, column)?) {
            Ok(Some(PARK)) | Err(_) => None,
            Ok(value) => value,
        };
        setup.allows_size(size)
            && (1..=size).all(|index| {
                let row = (0..size + 2).map(|at| value(index, at)).collect_vec();
                let column = (0..size + 2).map(|at| value(at, index)).collect_vec();
                is_sensible_line(&row, setup) && is_sensible_line(&column, setup)
            })
    }

    fn candidate(&self, square: &Square, setup: &Setup<'_>) -> Candidate {
        let used = &self.lines[..=square.rows[square.side() - 1]];
        Candidate::new(square.side() - 2, used, self.parse(square, setup))
    }

    fn parse(&self, square: &Square, setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
        let mut draft = Draft::new(square.side() - 2, setup)?;
        for (row, column) in iproduct!(0..square.side(), 0..square.side()) {
            if let Some(entry) = self.entry(square, row, column) {
                draft.bordered(row, column, entry)?;
            }
        }
        Ok(draft.finish())
    }
}

/// Whether the numbers of a count, the cells and a count are in range, and no height repeats.
fn is_sensible_line(line: &[Option<usize>], setup: &Setup<'_>) -> bool {
    let size = line.len() - 2;
    let cells = &line[1..=size];
    let bounded = if setup.has_sums() { cells } else { line };
    cells.iter().flatten().all_unique() && bounded.iter().flatten().all(|&value| value <= size)
}
