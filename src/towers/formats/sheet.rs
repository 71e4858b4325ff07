//! Spreadsheets: an (N + 2)² square with the counts around the grid.
//!
//! A row with no clue looks just like the empty rows that sheets gather around their content. So the square is
//! searched for, and the sheet is refused if it could lie in more than one place.

use super::ReadOptions;
use super::draft::{Draft, MOST_ITEMS};
use crate::Result;
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::towers::{Puzzle, Side};
use itertools::Itertools;

type Row<'a> = Vec<Token<'a>>;

/// The square's rows, and its first column.
type Square = (Vec<usize>, usize);

pub fn read(text: &mut dyn Text, options: &ReadOptions) -> Option<Result<Draft>> {
    let delimiter = text.peek(0).filter(|line| !line.is_prose())?.delimiter().or_else(|| text.peek(1)?.delimiter())?;
    let lines = block(text, delimiter);
    let rows = lines.iter().map(|line| line.cells(delimiter).take(MOST_ITEMS).collect_vec()).collect_vec();
    // With no empty cell it is a plain grid of numbers, whatever parts them.
    if lines.iter().all(Line::is_void) || rows.iter().flatten().all(|cell| !cell.text.is_empty()) {
        return None;
    }
    let square = locate(&rows, options.size);
    let last = square.as_ref().ok().and_then(|(rows, _)| rows.last().copied()).unwrap_or(lines.len() - 1);
    text.skip_through(&lines[last]);
    Some(square.and_then(|(chosen, left)| {
        let mut draft = Draft::new(chosen.len() - 2)?;
        for (row, &index) in chosen.iter().enumerate() {
            rows[index]
                .iter()
                .skip(left)
                .take(chosen.len())
                .enumerate()
                .try_for_each(|(column, &cell)| draft.bordered(row, column, cell))?;
        }
        Ok(draft)
    }))
}

/// The rows ahead. A blank line ends them only once they are enough for a square.
fn block(text: &mut dyn Text, delimiter: char) -> Vec<Line> {
    let (mut lines, mut width) = (Vec::<Line>::new(), 0);
    for ahead in 0..MOST_ITEMS {
        let Some(line) = text.peek(ahead).filter(|line| !line.is_prose()) else { break };
        if line.text.contains(delimiter) && line.delimiter().is_some()
            || !line.is_blank() && line.content().items().count() == 1 && line.content().number().is_ok()
        {
            width = width.max(line.cells(delimiter).count());
            lines.push(line.clone());
        } else if !line.is_blank() || lines.len() >= width && !lines.iter().all(Line::is_void) {
            break;
        }
    }
    lines
}

fn locate(rows: &[Row<'_>], size: Option<usize>) -> Result<Square> {
    let filled = |row: usize, column: usize| rows[row].get(column).is_some_and(|cell| !cell.text.is_empty());
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let used_rows = (0..rows.len()).filter(|&row| (0..width).any(|column| filled(row, column))).collect_vec();
    let used_columns = (0..width).filter(|&column| used_rows.iter().any(|&row| filled(row, column))).collect_vec();
    let ((top, bottom), (left, right)) = (span(&used_rows), span(&used_columns));
    let has_bare_corners = |(rows, left): &Square| {
        rows.len() > 2
            && [rows[0], rows[rows.len() - 1]]
                .into_iter()
                .all(|row| !filled(row, *left) && !filled(row, left + rows.len() - 1))
    };

    // A border that is mostly filled in shows where the square is, whatever lies around it.
    let side = right + 1 - left;
    for tight in [(top..=bottom).collect_vec(), used_rows.clone()] {
        let border = || {
            tight
                .iter()
                .enumerate()
                .flat_map(|(at, &row)| [(row, left), (row, right), (top, left + at), (bottom, left + at)])
        };
        let square = (tight.clone(), left);
        if tight.len() == side
            && has_bare_corners(&square)
            && border().filter(|&(row, column)| filled(row, column)).count() > 2 * (side - 2)
        {
            return Ok(square);
        }
    }
    let side = size.map_or(width, |size| size.saturating_add(2));
    let starts = |first: usize, last: usize, length: usize| {
        (0..=first).filter(move |start| last < start.saturating_add(side) && start.saturating_add(side) <= length)
    };
    let placings = starts(top, bottom, rows.len())
        .cartesian_product(starts(left, right, width))
        .map(|(row, column)| ((row..row + side).collect_vec(), column));
    let blame = rows[top][0].line;
    match placings.filter(has_bare_corners).at_most_one() {
        Ok(Some(square)) => Ok(square),
        // Several sheets in a row, or one whose corner is at fault.
        Ok(None) if side == width && side > 2 && rows.len().is_multiple_of(side) => Ok(((0..side).collect(), 0)),
        Ok(None) => Err(blame
            .error(format!(
                "expected a square sheet with the counts around the grid, found {} rows of {width} cells",
                rows.len()
            ))
            .with_hint("an N by N puzzle takes N + 2 rows and columns, with empty corners")),
        Err(_) => Err(blame
            .error("empty rows or columns leave it unclear where the grid's edges are")
            .with_hint("delete the spare ones, or write 0 for an unknown count")),
    }
}

fn span(indices: &[usize]) -> (usize, usize) {
    (indices.first().copied().unwrap_or(0), indices.last().copied().unwrap_or(0))
}

pub fn write(puzzle: &Puzzle) -> String {
    let span = || 0..puzzle.size();
    let entry = |number: Option<usize>| number.map_or(String::new(), |number| number.to_string());
    // A sheet with no clue at all would be nothing but empty rows.
    let filler = puzzle.clues().next().is_none().then_some(0);
    let counts =
        |side: Side| format!(",{},", span().map(|index| entry(puzzle.count(side, index).or(filler))).join(","));
    let row = |row: usize| {
        let cells = span().map(|column| puzzle.cell(row, column));
        [puzzle.count(Side::Left, row)]
            .into_iter()
            .chain(cells)
            .chain([puzzle.count(Side::Right, row)])
            .map(entry)
            .join(",")
    };
    [counts(Side::Top)].into_iter().chain(span().map(row)).chain([counts(Side::Bottom)]).join("\n")
}
