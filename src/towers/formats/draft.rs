//! A puzzle while it is read: tokens become clues, and an error points at its token.

use super::row::Row;
use super::setup::Setup;
use crate::base::error::Result;
use crate::input::{Entry, Token, spellings};
use crate::towers::clue::Clue;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{PARK, Rules, Side};

/// What marks an unknown count, beside the words for nothing. In a cell these may be parks.
const NO_COUNT: &[&str] = &["*", "x", "-1"];

/// The count that a token holds, or `None` for any spelling of "unknown".
pub fn known(token: Token<'_>) -> Result<Option<usize>> {
    if token.is_any_of(spellings::NOTHING) || token.is_any_of(NO_COUNT) {
        return Ok(None);
    }
    match token.number() {
        Ok(0) => Ok(None),
        Ok(number) => Ok(Some(number)),
        Err(error) => Err(error.with_hint("write 0, _ or . for an unknown")),
    }
}

pub fn is_unknown(token: Token<'_>) -> bool {
    matches!(known(token), Ok(None))
}

/// The height that a token holds, or `None` for "unknown". A picture may mark a cell with `*`.
pub fn height(token: Token<'_>) -> Result<Option<usize>> {
    let token = token.part(token.text.trim_end_matches('*'));
    if token.is_any_of(spellings::PARK) {
        return Ok(Some(PARK));
    }
    known(token)
}

pub struct Draft {
    pub size: usize,
    puzzle: Puzzle,
    warnings: Vec<String>,
}

impl Draft {
    pub fn new(size: usize, setup: &Setup<'_>) -> Result<Self> {
        Ok(Self {
            size,
            puzzle: setup.empty_puzzle(size)?,
            warnings: Vec::new(),
        })
    }

    pub fn finish(self) -> Entry<Puzzle> {
        let mut entry = Entry::new(None, self.puzzle);
        entry.warnings = self.warnings;
        entry
    }

    /// Adds a warning about the token's line, unless an earlier line has given the same one.
    pub fn warn(&mut self, token: Token<'_>, sentence: &str) {
        if !self.warnings.iter().any(|given| given.ends_with(sentence)) {
            let number = token.line.number;
            self.warnings.push(format!("line {number}: {sentence}"));
        }
    }

    pub fn has_variants(&self) -> bool {
        self.puzzle.rules() != Rules::default()
    }

    pub fn add(&mut self, clue: Clue, token: Token<'_>) -> Result<()> {
        self.puzzle
            .add(clue)
            .map_err(|error| error.at(token.place()))
    }

    pub fn constrain(&mut self, text: &str) -> Result<()> {
        self.puzzle.constrain(text)
    }

    pub fn count(&mut self, side: Side, index: usize, token: Token<'_>) -> Result<()> {
        match known(token)? {
            Some(count) => self.add(Clue::Count { side, index, count }, token),
            None => Ok(()),
        }
    }

    pub fn cell(&mut self, row: usize, column: usize, token: Token<'_>) -> Result<()> {
        if token.text == "-1" && self.puzzle.rules().parks == 0 {
            self.warn(
                token,
                "-1 is read as an unknown cell; if it is a park, say how many each line has with \
                 option `parks`",
            );
            return Ok(());
        }
        match height(token)? {
            Some(height) => self.add(
                Clue::Cell {
                    row,
                    column,
                    height,
                },
                token,
            ),
            None => Ok(()),
        }
    }

    pub fn side(&mut self, side: Side, counts: &Row<'_>) -> Result<()> {
        self.check_length(&format!("{side} counts"), counts)?;
        for (index, &count) in counts.entries.iter().enumerate() {
            self.count(side, index, count)?;
        }
        Ok(())
    }

    pub fn row(&mut self, row: usize, cells: &Row<'_>) -> Result<()> {
        self.check_length(&format!("cells in row {}", row + 1), cells)?;
        for (column, &cell) in cells.entries.iter().enumerate() {
            self.cell(row, column, cell)?;
        }
        Ok(())
    }

    /// Takes the rows from the first on.
    pub fn rows(&mut self, rows: &[Row<'_>]) -> Result<()> {
        for (row, cells) in rows.iter().enumerate() {
            self.row(row, cells)?;
        }
        Ok(())
    }

    /// Takes one place of an (N + 2)² square whose border holds the counts.
    pub fn bordered(&mut self, row: usize, column: usize, token: Token<'_>) -> Result<()> {
        match (self.inner(row), self.inner(column)) {
            (Some(row), Some(column)) => self.cell(row, column, token),
            (None, Some(index)) if row == 0 => self.count(Side::Top, index, token),
            (None, Some(index)) => self.count(Side::Bottom, index, token),
            (Some(index), None) if column == 0 => self.count(Side::Left, index, token),
            (Some(index), None) => self.count(Side::Right, index, token),
            (None, None) if is_unknown(token) => Ok(()),
            (None, None) => Err(token.unexpected("an empty corner")),
        }
    }

    /// The grid's row or column for one of a bordered square, unless that is the border.
    pub fn inner(&self, index: usize) -> Option<usize> {
        if (1..=self.size).contains(&index) {
            Some(index - 1)
        } else {
            None
        }
    }

    /// The error is at the first entry too many, or else at the whole row.
    fn check_length(&self, what: &str, row: &Row<'_>) -> Result<()> {
        if row.len() == self.size {
            return Ok(());
        }
        let culprit = row.entries.get(self.size).unwrap_or(&row.whole);
        Err(culprit.error(format!(
            "expected {} {what}, found {}",
            self.size,
            row.len()
        )))
    }
}
