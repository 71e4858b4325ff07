//! The text picture: counts around a drawn grid. The frame is its signature.
//!
//! An unknown may be left as a space. The entries that are written then go by their columns.

use super::draft::Draft;
use super::row::{self, Row};
use super::setup::Setup;
use super::walled::Walled;
use super::{candidate, square};
use crate::base::error::Result;
use crate::base::limits;
use crate::input::spellings::{CORNERS, WALLS};
use crate::input::{Ahead, Classified, Entry, Kind, Reading, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;
use std::ops::Range;

/// A table of the largest grid with its counts, and one more so that the error names the limit.
const MOST_ROWS: usize = limits::TOWERS_SIZE + 3;

/// The lines of a picture.
struct Picture<'a> {
    top: Option<&'a Classified>,
    rows: Vec<&'a Classified>,
    /// The last line of the drawn grid, which should close the frame.
    closing: &'a Classified,
    bottom: Option<&'a Classified>,
}

fn is_frame(line: &Classified) -> bool {
    line.kind == Kind::Frame
}

fn has_walls(line: &Classified) -> bool {
    // A row with a mistake in it may read as words. The `|` of a Prolog list is no wall.
    let may_be_row = matches!(line.kind, Kind::Row | Kind::Title | Kind::Damaged);
    may_be_row && line.content().text.contains(WALLS)
}

/// Whether the line has walls, and between them the counts of a grid of this size.
fn has_counts_between_walls(line: &Classified, size: usize) -> bool {
    Walled::of(line).is_ok_and(|counts| counts.cells.len() == size)
}

pub fn read(mut lines: Ahead<'_>, setup: &Setup<'_>) -> Option<Reading<Entry<Puzzle>>> {
    let top = lines.next_if(Classified::is_row);
    let opening = lines.next_if(is_frame)?;
    // A Markdown table has no line under its last row.
    let may_be_markdown = top.is_some_and(has_walls);
    let mut rows = Vec::new();
    let mut closing = opening;
    // A frame line with a row after it parts boxes, and the first without one closes the grid.
    loop {
        while rows.len() < MOST_ROWS
            && !(may_be_markdown && next_picture_follows(&lines, closing))
            && let Some(row) = lines.next_if(has_walls)
        {
            rows.push(row);
            closing = row;
        }
        let Some(frame) = lines.next_if(is_frame) else {
            break;
        };
        closing = frame;
        // Where the walls run on past the frame, they part the bottom counts as they do the top.
        let has_all_rows = top.is_some_and(|top| has_counts_between_walls(top, rows.len()));
        if rows.is_empty() || has_all_rows || !lines.filled().next().is_some_and(has_walls) {
            break;
        }
    }
    // Only an empty box is a grid without cells. Other lines with no rows may underline a title.
    let is_box = closing.number() > opening.number() && opening.content().text.starts_with(CORNERS);
    if rows.is_empty() && !is_box {
        return None;
    }
    let mut bottom = None;
    if !next_picture_follows(&lines, closing) {
        let is_counts =
            |line: &Classified| !line.opens_list() || line.number() == closing.number() + 1;
        bottom = lines.next_if(|line| line.is_row() && is_counts(line));
    }
    let picture = Picture {
        top,
        rows,
        closing,
        bottom,
    };
    let puzzle = match picture.table() {
        Some(table) => {
            let readings = square::candidates(&table, &picture.rows, setup);
            candidate::choose(readings, setup)?.result
        }
        None => picture.parse(setup),
    };
    Some(lines.reading(puzzle))
}

/// Whether the next line stands apart from this picture, and has a frame under it.
fn next_picture_follows(lines: &Ahead<'_>, closing: &Classified) -> bool {
    let mut following = lines.filled();
    following
        .next()
        .is_some_and(|line| line.number() > closing.number() + 1)
        && following.next().is_some_and(is_frame)
}

impl<'a> Picture<'a> {
    /// The rows, if the picture is a square table with empty corners and nothing around it, which
    /// may hold the counts too. Markdown has the first row above the frame.
    fn table(&self) -> Option<Vec<Row<'a>>> {
        if self.bottom.is_some() {
            return None;
        }
        let mut rows = Vec::new();
        for line in self.top.iter().chain(&self.rows) {
            let walled = Walled::of(line).ok()?;
            if !walled.is_bare() {
                return None;
            }
            rows.push(walled.cells);
        }
        // Markdown needs a row of headings, which may be left empty.
        if self.top.is_some() && rows[0].len() == self.rows.len() && rows[0].is_blank() {
            rows.remove(0);
        }
        let is_square = rows.len() > 2 && rows.iter().all(|row| row.len() == rows.len());
        if is_square
            && square::corners(&rows)
                .iter()
                .all(|corner| corner.text.is_empty())
        {
            Some(rows)
        } else {
            None
        }
    }

    fn parse(&self, setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
        let mut draft = Draft::new(self.rows.len(), setup)?;
        if !is_frame(self.closing) {
            return Err(self
                .closing
                .error("the picture ends here, before its frame is closed"));
        }
        let rows: Vec<Walled<'_>> = self
            .rows
            .iter()
            .map(|line| Walled::of(line))
            .try_collect()?;
        let mut ends = Vec::new();
        for (side, line) in [(Side::Top, self.top), (Side::Bottom, self.bottom)] {
            if let Some(line) = line {
                ends.push((side, counts(line, draft.size)));
            }
        }
        let columns = grid_columns(&rows, &ends);

        let has_straight_walls = rows.iter().map(|row| row.last_wall).all_equal();
        let has_spaces = has_straight_walls && !rows.iter().any(|row| row.cells.has_dots());
        for (index, row) in rows.iter().enumerate() {
            draft.count(Side::Left, index, row.left)?;
            match aligned(&row.cells, &columns) {
                Some(cells) if has_spaces => draft.row(index, &cells)?,
                _ if row.cells.is_blank() => {}
                _ => draft.row(index, &row.cells)?,
            }
            draft.count(Side::Right, index, row.right)?;
        }

        let has_spaces = !ends.iter().any(|(_, counts)| counts.has_dots());
        for (side, counts) in &ends {
            match aligned(counts, &columns) {
                Some(counts) if has_spaces => draft.side(*side, &counts)?,
                _ => draft.side(*side, counts)?,
            }
        }
        Ok(draft.finish())
    }
}

/// The top or the bottom counts, which may have walls between them.
fn counts(line: &Classified, size: usize) -> Row<'_> {
    match Walled::of(line) {
        Ok(walled) if walled.is_bare() && walled.cells.len() == size => walled.cells,
        _ => Row::of(line.content()),
    }
}

/// The columns of text that each column of the grid takes up, or none if no line shows them all.
fn grid_columns(rows: &[Walled<'_>], ends: &[(Side, Row<'_>)]) -> Vec<Range<usize>> {
    if let Some(row) = rows.iter().rfind(|row| row.cells.len() == rows.len()) {
        return row.columns.clone();
    }
    match ends.iter().find(|(_, counts)| counts.len() == rows.len()) {
        Some((_, counts)) => counts.entries.iter().copied().map(row::columns).collect(),
        None => Vec::new(),
    }
}

/// A short row with an empty entry in each column that it leaves out, if its own entries each end
/// in a column. Numbers are aligned to the right.
fn aligned<'a>(short: &Row<'a>, columns: &[Range<usize>]) -> Option<Row<'a>> {
    if short.len() >= columns.len() {
        return None;
    }
    let whole = short.whole;
    let mut entries: Vec<Token<'a>> = vec![whole.part(&whole.text[..0]); columns.len()];
    for &entry in &short.entries {
        let last = row::columns(entry).end.checked_sub(1)?;
        let index = columns.iter().position(|column| column.contains(&last))?;
        if !entries[index].text.is_empty() {
            return None;
        }
        entries[index] = entry;
    }
    Some(Row { whole, entries })
}
