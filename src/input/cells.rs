//! The cells of a spreadsheet's row.
//!
//! The `csv` crate's parser finds them. It is used through `csv_core`, which tells where each cell
//! ends in the line, so that an error can point at the cell.

use super::line::{MOST_ITEMS, Token};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::collections::BTreeMap;

/// A parser for each delimiter that has been met, since making one costs more than a row does.
#[derive(Default)]
pub(super) struct CellParser(BTreeMap<char, Reader>);

impl CellParser {
    /// The cells without their quotes, empty ones included.
    pub fn cells<'a>(&mut self, row: Token<'a>, delimiter: char) -> Vec<Token<'a>> {
        let reader = self
            .0
            .entry(delimiter)
            .or_insert_with(|| ReaderBuilder::new().delimiter(delimiter as u8).build());
        let cells = split(reader, row);
        if cells.len() > 1 {
            return cells;
        }
        // A sheet that holds each row in one cell saves the whole row in quotes.
        split(reader, row.part(row.text.trim_matches(['"', ' '])))
    }
}

fn split<'a>(reader: &mut Reader, row: Token<'a>) -> Vec<Token<'a>> {
    let cell = |text: &'a str| row.part(text.trim().trim_matches(['"', '\'']).trim());
    let mut cells = Vec::new();
    // Cells are slices of the line, so the copy that the parser writes is not needed.
    let mut copy = [0; 64];
    let mut start = 0;
    let mut end = 0;
    reader.reset();
    while cells.len() < MOST_ITEMS {
        let (result, read, _) = reader.read_field(&row.text.as_bytes()[end..], &mut copy);
        end += read;
        match result {
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            ReadFieldResult::Field { record_end: false } => {
                cells.push(cell(&row.text[start..end - 1]));
                start = end;
            }
            ReadFieldResult::Field { record_end: true } | ReadFieldResult::End => {
                cells.push(cell(&row.text[start..]));
                break;
            }
        }
    }
    cells
}
