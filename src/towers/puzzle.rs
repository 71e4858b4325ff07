//! A puzzle: any part of a grid and of its counts.

use super::{PARK, Rules, Side};
use crate::{Error, Result};
use std::fmt;
use std::ops::RangeInclusive;

/// One known fact of a puzzle. Rows, columns and places run from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// A number on the edge.
    Count {
        /// The edge.
        side: Side,
        /// The column or row that it looks along.
        index: usize,
        /// How many towers are seen, or with sums their total height.
        count: usize,
    },
    /// A given cell.
    Cell {
        /// The row, from the top.
        row: usize,
        /// The column, from the left.
        column: usize,
        /// The height, or [`PARK`].
        height: usize,
    },
}

/// In words, counting from 1: `the top count 3 of column 2`, `the 4 at r1c5`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count { side, index, count } => {
                write!(
                    f,
                    "the {side} count {count} of {} {}",
                    side.line(),
                    index + 1
                )
            }
            Self::Cell {
                row,
                column,
                height: PARK,
            } => write!(f, "the park at r{}c{}", row + 1, column + 1),
            Self::Cell {
                row,
                column,
                height,
            } => write!(f, "the {height} at r{}c{}", row + 1, column + 1),
        }
    }
}

/// A Towers puzzle. Every clue in it is within range; the clues may still contradict each other.
///
/// `parse` reads any detectable [`Format`](super::Format), and `Display` draws the text picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    size: usize,
    rules: Rules,
    /// Side by side in the order of [`Side::ALL`]; 0 is unknown.
    counts: Vec<u16>,
    cells: Vec<Option<u8>>,
}

/// A full grid as an engine gives it, row by row and not yet checked.
pub(crate) type Grid = Vec<u8>;

impl Puzzle {
    /// A grid under the plain rules, with nothing known.
    pub fn new(size: usize) -> Result<Self> {
        Self::with_rules(size, Rules::default())
    }

    /// A grid under the given rules, with nothing known.
    pub fn with_rules(size: usize, rules: Rules) -> Result<Self> {
        rules.validate(size)?;
        Ok(Self {
            size,
            rules,
            counts: vec![0; 4 * size],
            cells: vec![None; size * size],
        })
    }

    /// Cells along a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The variants in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The count at a place of a side, if there is such a place and its count is known.
    pub fn count(&self, side: Side, index: usize) -> Option<usize> {
        (index < self.size)
            .then(|| self.counts[side as usize * self.size + index].into())
            .filter(|&count| count > 0)
    }

    /// The height of a cell, if there is such a cell and it is known.
    pub fn cell(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.size && column < self.size)
            .then(|| self.cells[row * self.size + column])?
            .map(usize::from)
    }

    /// Everything that is known: the counts, then the cells.
    pub fn clues(&self) -> impl Iterator<Item = Clue> + '_ {
        let counts = self.places().filter_map(|(side, index)| {
            Some(Clue::Count {
                side,
                index,
                count: self.count(side, index)?,
            })
        });
        counts.chain(self.givens().map(|(cell, height)| self.given(cell, height)))
    }

    /// Adds a clue. It is an error if the clue is out of range, or its place holds another.
    pub fn add(&mut self, clue: Clue) -> Result<()> {
        let size = self.size;
        let known = match clue {
            Clue::Count { side, index, count } if index < size => {
                if !(1..=self.largest_count()).contains(&count) {
                    return Err(Error::input(format!(
                        "{side} count {count} is out of range for a {size}x{size} grid"
                    ))
                    .with_hint(format!(
                        "counts run from 1 to {}; write 0, _ or . for an unknown one",
                        self.largest_count()
                    )));
                }
                self.count(side, index)
                    .map(|count| Clue::Count { side, index, count })
            }
            Clue::Cell {
                row,
                column,
                height,
            } if row < size && column < size => {
                if height == PARK && self.rules.parks == 0 {
                    return Err(Error::input(format!("{clue} is in a puzzle without parks"))
                        .with_hint("say how many each line has with --parks"));
                }
                if height > self.tallest() {
                    return Err(Error::input(format!(
                        "{clue} is too tall for a {size}x{size} grid"
                    ))
                    .with_hint(format!("heights run from 1 to {}", self.tallest())));
                }
                self.cell(row, column).map(|height| Clue::Cell {
                    row,
                    column,
                    height,
                })
            }
            _ => {
                return Err(Error::input(format!(
                    "a clue lies outside the {size}x{size} grid"
                )));
            }
        };
        if let Some(known) = known.filter(|&known| known != clue) {
            return Err(Error::input(format!("{clue} contradicts {known}")));
        }
        self.put(clue, true);
        Ok(())
    }

    /// Makes the clue's place unknown.
    pub fn remove(&mut self, clue: Clue) {
        self.put(clue, false);
    }

    /// Sets or clears a clue that is known to be in range.
    pub(crate) fn put(&mut self, clue: Clue, known: bool) {
        match clue {
            Clue::Count { side, index, count } if index < self.size => {
                self.counts[side as usize * self.size + index] =
                    if known { count as u16 } else { 0 };
            }
            Clue::Cell {
                row,
                column,
                height,
            } if row < self.size && column < self.size => {
                self.cells[row * self.size + column] = known.then_some(height as u8);
            }
            _ => {}
        }
    }

    /// The same grid and rules with just these clues, which are in range.
    pub(crate) fn with_only(&self, clues: impl IntoIterator<Item = Clue>) -> Self {
        let mut puzzle = Self {
            counts: vec![0; self.counts.len()],
            cells: vec![None; self.cells.len()],
            ..*self
        };
        for clue in clues {
            puzzle.put(clue, true);
        }
        puzzle
    }

    /// The same puzzle with more cells given.
    pub(crate) fn with_cells(&self, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut puzzle = self.clone();
        for (cell, height) in cells {
            puzzle.cells[cell] = Some(height as u8);
        }
        puzzle
    }

    pub(crate) fn tallest(&self) -> usize {
        self.size - self.rules.parks
    }

    /// What a cell can hold.
    pub(crate) fn heights(&self) -> RangeInclusive<usize> {
        self.rules.lowest()..=self.tallest()
    }

    pub(crate) fn largest_count(&self) -> usize {
        (1..=self.tallest())
            .map(|height| self.rules.weight(height))
            .sum()
    }

    /// Every place for a count.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Side, usize)> + use<> {
        let size = self.size;
        Side::ALL
            .into_iter()
            .flat_map(move |side| (0..size).map(move |index| (side, index)))
    }

    /// The given cells, as cell number and height.
    pub(crate) fn givens(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.cells
            .iter()
            .enumerate()
            .filter_map(|(cell, height)| Some((cell, usize::from((*height)?))))
    }

    pub(crate) fn given(&self, cell: usize, height: usize) -> Clue {
        Clue::Cell {
            row: cell / self.size,
            column: cell % self.size,
            height,
        }
    }
}
