//! The text picture: counts around a drawn grid. The frame is its signature.

use super::draft::Draft;
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::limits;
use crate::input::spellings::{CORNERS, WALLS};
use crate::input::{Ahead, Classified, Entry, Kind, MOST_ITEMS, Reading, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;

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

pub fn read(mut lines: Ahead<'_>, setup: &Setup<'_>) -> Option<Reading<Entry<Puzzle>>> {
    let top = lines.next_if(Classified::is_row);
    let opening = lines.next_if(is_frame)?;
    let mut rows = Vec::new();
    let mut closing = opening;
    // A frame line with a row after it parts boxes, and the first without one closes the grid.
    loop {
        while rows.len() <= limits::TOWERS_SIZE
            && let Some(row) = lines.next_if(has_walls)
        {
            rows.push(row);
            closing = row;
        }
        let Some(frame) = lines.next_if(is_frame) else {
            break;
        };
        closing = frame;
        if rows.is_empty() || !lines.filled().next().is_some_and(has_walls) {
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
        bottom = lines.next_if(|line| line.is_row() && !line.opens_list());
    }
    let picture = Picture {
        top,
        rows,
        closing,
        bottom,
    };
    Some(lines.reading(picture.parse(setup)))
}

/// Whether the next line stands apart from this picture, and has a frame under it.
fn next_picture_follows(lines: &Ahead<'_>, closing: &Classified) -> bool {
    let mut following = lines.filled();
    following
        .next()
        .is_some_and(|line| line.number() > closing.number() + 1)
        && following.next().is_some_and(is_frame)
}

impl Picture<'_> {
    fn parse(&self, setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
        let mut draft = Draft::new(self.rows.len(), setup)?;
        if !is_frame(self.closing) {
            return Err(self
                .closing
                .error("the picture ends here, before its frame is closed"));
        }
        let mut columns = Vec::new();
        for (row, line) in self.rows.iter().enumerate() {
            let cells = read_row(&mut draft, row, line)?;
            columns = cells.into_iter().map(end_column).collect();
        }
        for (side, line) in [(Side::Top, self.top), (Side::Bottom, self.bottom)] {
            let Some(line) = line else { continue };
            match self.aligned_counts(line, &columns) {
                Some(counts) => {
                    for (index, count) in counts {
                        draft.count(side, index, count)?;
                    }
                }
                None => draft.side(side, line.content())?,
            }
        }
        Ok(draft.finish())
    }

    /// Where spaces stand for unknown counts, each count with the index of the cell in its column.
    fn aligned_counts<'a>(
        &self,
        line: &'a Classified,
        columns: &[usize],
    ) -> Option<Vec<(usize, Token<'a>)>> {
        let counts = line.items();
        let has_dots = self
            .top
            .iter()
            .chain(&self.bottom)
            .any(|end| end.line.text.contains('.'));
        if has_dots || counts.len() >= columns.len() {
            return None;
        }
        let mut aligned = Vec::new();
        for count in counts {
            let index = columns
                .iter()
                .position(|&column| column == end_column(count))?;
            aligned.push((index, count));
        }
        Some(aligned)
    }
}

/// Takes a row's counts and cells, and gives the cells.
fn read_row<'a>(draft: &mut Draft, row: usize, line: &'a Classified) -> Result<Vec<Token<'a>>> {
    let whole = line.content();
    let pieces = whole
        .text
        .split(WALLS)
        .map(|piece| whole.part(piece.trim()));
    let pieces = pieces.take(MOST_ITEMS).collect_vec();
    let [left, inside @ .., right] = &pieces[..] else {
        return Err(whole.unexpected("a row between walls"));
    };
    let cells = inside
        .iter()
        .flat_map(|piece| piece.items())
        .take(MOST_ITEMS)
        .collect_vec();
    draft.count(Side::Left, row, *left)?;
    draft.row(row, line, &cells)?;
    draft.count(Side::Right, row, *right)?;
    Ok(cells)
}

/// The column in which an entry ends, since numbers are aligned to the right.
fn end_column(token: Token<'_>) -> usize {
    let end = token.start() + token.text.trim_end_matches('*').len();
    token.line.text[..end].chars().count()
}
