//! A row of entries, whether it is a line, a list in brackets or a run of digits.

use crate::input::{Classified, MOST_ITEMS, Token};
use std::ops::Range;

/// What stands for an unknown or a park in a run of digits.
const MARKS: [char; 6] = ['.', '_', '-', '?', '*', 'x'];

/// A shorter run is a number, as it is on the larger grids.
const SHORTEST_RUN: usize = 3;

/// The counts of a side, or the entries of a row of a grid.
#[derive(Clone)]
pub struct Row<'a> {
    /// Where an error about the whole row points.
    pub whole: Token<'a>,
    pub entries: Vec<Token<'a>>,
}

impl<'a> Row<'a> {
    /// The items of a list. If it is one run of digits, each of them is an entry.
    pub fn of(whole: Token<'a>) -> Self {
        let mut entries = whole.item_list();
        if let [only] = entries[..] {
            entries = spread(only);
        }
        Self { whole, entries }
    }

    /// A row for each line.
    pub fn each(lines: &[&'a Classified]) -> Vec<Self> {
        lines.iter().map(|line| Self::of(line.content())).collect()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether nothing is written in the row.
    pub fn is_blank(&self) -> bool {
        self.entries.iter().all(|entry| entry.text.is_empty())
    }

    /// Whether unknowns are written as dots, so that one that is missing is a mistake.
    pub fn has_dots(&self) -> bool {
        self.entries.iter().any(|entry| entry.text == ".")
    }
}

/// The number of entries on a line.
pub fn length(line: &Classified) -> usize {
    Row::of(line.content()).len()
}

/// The columns that an entry takes up in its line.
pub fn columns(entry: Token<'_>) -> Range<usize> {
    let start = entry.line.text[..entry.start()].chars().count();
    start..start + entry.text.chars().count()
}

/// The characters of a run of digits such as `3.21`, or else the item as it is.
pub fn spread(item: Token<'_>) -> Vec<Token<'_>> {
    let is_entry = |c: char| c.is_ascii_digit() || MARKS.contains(&c.to_ascii_lowercase());
    let is_decimal = item.text.contains('.') && item.as_number().is_some();
    if item.text.len() < SHORTEST_RUN || is_decimal || !item.text.chars().all(is_entry) {
        return vec![item];
    }
    (0..item.text.len().min(MOST_ITEMS))
        .map(|at| item.part(&item.text[at..=at]))
        .collect()
}
