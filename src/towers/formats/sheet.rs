//! Spreadsheets: an (N + 2)² square with the counts around the grid.
//!
//! A row with no clue looks just like the empty rows that sheets gather around their content. So the square is
//! searched for, and the sheet is refused if it could lie in more than one place.

use super::ReadOptions;
use super::draft::{Draft, MOST_ITEMS, height};
use crate::Result;
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::towers::{PARK, Puzzle, Side};
use itertools::Itertools;

type Row<'a> = Vec<Token<'a>>;

/// The square's rows, and its first column.
type Square = (Vec<usize>, usize);

pub fn read(text: &mut dyn Text, options: &ReadOptions) -> Option<Result<Draft>> {
    let delimiter = text
        .peek(0)
        .filter(|line| !line.is_prose())?
        .delimiter()
        .or_else(|| text.peek(1)?.delimiter())?;
    let lines = block(text, delimiter);
    let rows = lines
        .iter()
        .map(|line| line.cells(delimiter).take(MOST_ITEMS).collect_vec())
        .collect_vec();
    // With no empty cell it is a plain grid of numbers, whatever parts them.
    if lines.iter().all(Line::is_void) || rows.iter().flatten().all(|cell| !cell.text.is_empty()) {
        return None;
    }
    let square = locate(&rows, options);
    let last = square
        .as_ref()
        .ok()
        .and_then(|(rows, _)| rows.last().copied())
        .unwrap_or(lines.len() - 1);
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
        let Some(line) = text.peek(ahead).filter(|line| !line.is_prose()) else {
            break;
        };
        if line.text.contains(delimiter) && line.delimiter().is_some()
            || !line.is_blank()
                && line.content().items().count() == 1
                && line.content().number().is_ok()
        {
            width = width.max(line.cells(delimiter).count());
            lines.push(line.clone());
        } else if !line.is_blank() || lines.len() >= width && !lines.iter().all(Line::is_void) {
            break;
        }
    }
    lines
}

fn locate(rows: &[Row<'_>], options: &ReadOptions) -> Result<Square> {
    let size = options.size;
    let filled = |row: usize, column: usize| {
        rows[row]
            .get(column)
            .is_some_and(|cell| !cell.text.is_empty())
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let used_rows = (0..rows.len())
        .filter(|&row| (0..width).any(|column| filled(row, column)))
        .collect_vec();
    let used_columns = (0..width)
        .filter(|&column| used_rows.iter().any(|&row| filled(row, column)))
        .collect_vec();
    let ((top, bottom), (left, right)) = (span(&used_rows), span(&used_columns));
    let has_bare_corners = |(rows, left): &Square| {
        rows.len() > 2
            && [rows[0], rows[rows.len() - 1]]
                .into_iter()
                .all(|row| !filled(row, *left) && !filled(row, left + rows.len() - 1))
    };

    let whole = ((0..rows.len()).collect_vec(), 0);
    let may_be_whole =
        rows.len() == width && has_bare_corners(&whole) && is_sensible(rows, &whole, options);
    let blame = rows[top][0].line;

    // A border that is mostly filled in shows where the square is, unless the sheet makes sense as it stands too.
    let side = right + 1 - left;
    for tight in [(top..=bottom).collect_vec(), used_rows.clone()] {
        let border = || {
            tight.iter().enumerate().flat_map(|(at, &row)| {
                [
                    (row, left),
                    (row, right),
                    (top, left + at),
                    (bottom, left + at),
                ]
            })
        };
        let square = (tight.clone(), left);
        if tight.len() != side
            || !has_bare_corners(&square)
            || size.is_some_and(|size| size != side - 2)
        {
            continue;
        }
        if may_be_whole && side < width && is_sensible(rows, &square, options) {
            let (outer, inner) = (width - 2, side - 2);
            let error = blame.error(format!(
                "this may be a {outer}x{outer} grid, or a {inner}x{inner} one with empty rows around it"
            ));
            return Err(error.with_hint(format!(
                "say which with --size {outer} or --size {inner}, and - for standard input"
            )));
        }
        if !may_be_whole
            && border()
                .filter(|&(row, column)| filled(row, column))
                .count()
                > 2 * (side - 2)
        {
            return Ok(square);
        }
    }
    let side = size.map_or(width, |size| size.saturating_add(2));
    let starts = |first: usize, last: usize, length: usize| {
        (0..=first).filter(move |start| {
            last < start.saturating_add(side) && start.saturating_add(side) <= length
        })
    };
    let placings = starts(top, bottom, rows.len())
        .cartesian_product(starts(left, right, width))
        .map(|(row, column)| ((row..row + side).collect_vec(), column));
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

/// Whether the square has the size that is asked for, its numbers are in range, and no height repeats in a line.
fn is_sensible(rows: &[Row<'_>], (chosen, left): &Square, options: &ReadOptions) -> bool {
    let size = chosen.len() - 2;
    let value = |row: usize, column: usize| {
        height(*rows[chosen[row]].get(left + column)?)
            .ok()?
            .filter(|&value| value != PARK)
    };
    let fits = |line: Vec<Option<usize>>| {
        let (cells, counts) = (&line[1..=size], [line[0], line[size + 1]]);
        cells.iter().flatten().all_unique()
            && cells
                .iter()
                .chain(counts.iter().filter(|_| !options.rules.sums))
                .flatten()
                .all(|&value| value <= size)
    };
    options.size.is_none_or(|asked| asked == size)
        && (1..=size).all(|line| {
            fits((0..size + 2).map(|at| value(line, at)).collect())
                && fits((0..size + 2).map(|at| value(at, line)).collect())
        })
}

fn span(indices: &[usize]) -> (usize, usize) {
    (
        indices.first().copied().unwrap_or(0),
        indices.last().copied().unwrap_or(0),
    )
}

pub fn write(puzzle: &Puzzle) -> String {
    let span = || 0..puzzle.size();
    let entry = |number: Option<usize>| number.map_or(String::new(), |number| number.to_string());
    // An empty side would look like padding, so it gets a 0.
    let count = |side: Side, index: usize| {
        puzzle
            .count(side, index)
            .or((index == 0 && span().all(|at| puzzle.count(side, at).is_none())).then_some(0))
    };
    let counts = |side: Side| {
        format!(
            ",{},",
            span().map(|index| entry(count(side, index))).join(",")
        )
    };
    let row = |row: usize| {
        let cells = span().map(|column| puzzle.cell(row, column));
        [count(Side::Left, row)]
            .into_iter()
            .chain(cells)
            .chain([count(Side::Right, row)])
            .map(entry)
            .join(",")
    };
    [counts(Side::Top)]
        .into_iter()
        .chain(span().map(row))
        .chain([counts(Side::Bottom)])
        .join("\n")
}
