//! A line that states a puzzle's size: `5`, `5x5`, `n = 5` or `size: 5x5`.

use crate::input::{Classified, Key};

/// A lone 1 is a grid, or the top count of one.
const SMALLEST: usize = 2;

pub fn stated(line: &Classified) -> Option<usize> {
    if line.key != Some(Key::Size) && (!line.is_row() || line.delimiter.is_some()) {
        return None;
    }
    let value = line.value();
    // A Prolog answer may end here.
    let value = value.part(value.text.trim_end_matches([' ', '?', '.']));
    let (width, height) = value.split_once(&['x', 'X', '×']).unwrap_or((value, value));
    let size = width.as_number()?;
    // Three digits or more are a run of entries.
    if size < SMALLEST || width.text.len() > 2 || height.as_number()? != size {
        return None;
    }
    Some(size)
}
