//! The lines `entries:` and `marks:`, which may stand beside a puzzle in any format.
//!
//! They name cells, as in `r1c2=3 r2c1=4`, or list rows, each on a line or between slashes. Where
//! every height is one digit, a cell's marks may run together, as in `r1c1=124`.

use super::draft;
use super::player::cell_name;
use super::row::{Row, spread};
use crate::base::error::Result;
use crate::input::{Classified, Key, Kind, MOST_ITEMS, Token, spellings};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::PARK;
use itertools::{Itertools, iproduct};

const LARGEST_DIGIT: usize = 9;

/// What is written for one cell.
struct WrittenCell<'a> {
    row: usize,
    column: usize,
    values: Vec<Token<'a>>,
}

/// Adds what the lines hold. Each has `Kind::Play`, and those without a label go on with the one
/// above.
pub fn read(puzzle: &mut Puzzle, lines: &[&Classified]) -> Result<()> {
    for block in lines.chunk_by(|_, next| !next.has_label()) {
        let is_entries = block[0].kind == Kind::Play(Key::Entries);
        for cell in written_cells(block, puzzle.size())? {
            if is_entries {
                add_entry(puzzle, &cell)?;
            } else {
                add_marks(puzzle, &cell)?;
            }
        }
    }
    Ok(())
}

/// A line for the entries and one for the marks, if there are any.
pub fn write(puzzle: &Puzzle) -> Vec<String> {
    let mut entries = Vec::new();
    let mut marks = Vec::new();
    for (row, column) in iproduct!(0..puzzle.size(), 0..puzzle.size()) {
        let name = cell_name(row, column);
        if let Some(height) = puzzle.entry(row, column) {
            entries.push(format!("{name}={}", spell(height)));
        }
        let heights = puzzle.marks(row, column).into_iter().map(spell).join(",");
        if !heights.is_empty() {
            marks.push(format!("{name}={heights}"));
        }
    }
    let mut lines = Vec::new();
    for (key, cells) in [(Key::Entries, entries), (Key::Marks, marks)] {
        if !cells.is_empty() {
            lines.push(format!("{}: {}", key.name(), cells.join(" ")));
        }
    }
    lines
}

fn spell(height: usize) -> String {
    if height == PARK {
        "x".to_owned()
    } else {
        height.to_string()
    }
}

fn written_cells<'a>(block: &[&'a Classified], size: usize) -> Result<Vec<WrittenCell<'a>>> {
    let label = block[0].content();
    let Some(first) = words(block).next() else {
        return Err(label.error("nothing follows this label").with_hint(
            "name cells after it, as in r1c2=3, or put the grid's rows right under it",
        ));
    };
    if spellings::cell_name(first.text).is_some() {
        named_cells(block, size)
    } else {
        cells_in_rows(block, size)
    }
}

/// The names of cells and their values, in order.
fn words<'a>(block: &[&'a Classified]) -> impl Iterator<Item = Token<'a>> {
    let items = block.iter().flat_map(|line| line.value().items());
    let parts = items.flat_map(|item| item.split('=').flat_map(|part| part.split(':')));
    parts.filter(|word| !word.text.is_empty())
}

fn named_cells<'a>(block: &[&'a Classified], size: usize) -> Result<Vec<WrittenCell<'a>>> {
    let mut cells: Vec<WrittenCell<'a>> = Vec::new();
    let mut words = words(block).peekable();
    while let Some(name) = words.next() {
        let Some((row, column)) = spellings::cell_name(name.text) else {
            return Err(name.unexpected("a cell such as r1c2"));
        };
        if !(1..=size).contains(&row) || !(1..=size).contains(&column) {
            let message = format!("{} lies outside the {size}x{size} grid", name.excerpt());
            return Err(name.error(message));
        }
        let is_value = |word: &Token<'_>| spellings::cell_name(word.text).is_none();
        let values = words.peeking_take_while(is_value);
        let values = values.take(MOST_ITEMS).collect_vec();
        if values.is_empty() {
            let error = name.error(format!("no height follows {}", name.excerpt()));
            return Err(error.with_hint("write it as in r1c2=3"));
        }
        cells.push(WrittenCell {
            row: row - 1,
            column: column - 1,
            values,
        });
    }
    Ok(cells)
}

fn cells_in_rows<'a>(block: &[&'a Classified], size: usize) -> Result<Vec<WrittenCell<'a>>> {
    let rows = rows(block);
    if rows.len() != size {
        let message = format!("expected {size} rows for this label, found {}", rows.len());
        return Err(block[0].error(message).with_hint(
            "name cells as in r1c2=3, or write the rows without the counts, with . for an empty \
             cell, and then an empty line",
        ));
    }
    let mut cells = Vec::new();
    for (row, written) in rows.into_iter().enumerate() {
        if written.len() != size {
            let found = written.len();
            let message = format!("expected {size} cells in row {}, found {found}", row + 1);
            let error = written.whole.error(message);
            return Err(error.with_hint("write . for an empty cell"));
        }
        for (column, value) in written.entries.into_iter().enumerate() {
            cells.push(WrittenCell {
                row,
                column,
                values: vec![value],
            });
        }
    }
    Ok(cells)
}

/// A row ends with its line, at a slash or at a closing bracket. The lines of a frame are no rows.
fn rows<'a>(block: &[&'a Classified]) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for line in block {
        let pieces = line.value().split('/').flat_map(|piece| piece.split(']'));
        for piece in pieces.take(MOST_ITEMS) {
            let mut entries = piece.item_list();
            entries.retain(|entry| !entry.text.starts_with(spellings::WALLS));
            if let [only] = entries[..] {
                entries = spread(only);
            }
            if !entries.is_empty() {
                rows.push(Row {
                    whole: piece,
                    entries,
                });
            }
        }
    }
    rows
}

fn add_entry(puzzle: &mut Puzzle, cell: &WrittenCell<'_>) -> Result<()> {
    for &value in &cell.values {
        let Some(height) = draft::height(value)? else {
            continue;
        };
        if let Some(earlier) = puzzle.entry(cell.row, cell.column)
            && earlier != height
        {
            let name = cell_name(cell.row, cell.column);
            let error = value.error(format!("{name} has the entry {} already", spell(earlier)));
            return Err(error.with_hint("pencil marks go on a line \"marks: ...\""));
        }
        puzzle
            .set_entry(cell.row, cell.column, Some(height))
            .map_err(|error| error.at(value.place()))?;
    }
    Ok(())
}

fn add_marks(puzzle: &mut Puzzle, cell: &WrittenCell<'_>) -> Result<()> {
    let mut heights = puzzle.marks(cell.row, cell.column);
    for &value in &cell.values {
        for mark in single_marks(value, puzzle.tallest()) {
            if let Some(height) = draft::height(mark)?
                && !heights.contains(&height)
            {
                heights.push(height);
                puzzle
                    .set_marks(cell.row, cell.column, &heights)
                    .map_err(|error| error.at(mark.place()))?;
            }
        }
    }
    Ok(())
}

/// Each mark of a run such as `124` or `x13`, or else the value as it is.
fn single_marks(value: Token<'_>, tallest: usize) -> Vec<Token<'_>> {
    let is_mark = |c: char| matches!(c, '1'..='9' | 'x' | 'X');
    if tallest > LARGEST_DIGIT || !value.text.chars().all(is_mark) {
        return vec![value];
    }
    let marks = value.text.matches(is_mark).take(MOST_ITEMS);
    marks.map(|mark| value.part(mark)).collect()
}
