//! Asking for and changing what a player has written in a puzzle.
//!
//! Whatever is written is within range, and a given cell shows no entry and no marks.

use super::puzzle::Puzzle;
use crate::base::bits;
use crate::{Error, Result};

/// A player's entries and pencil marks. Rows and columns run from 0, and [`PARK`](super::PARK) is a
/// park.
impl Puzzle {
    /// The height that the player has entered in a cell. A given cell has none.
    pub fn entry(&self, row: usize, column: usize) -> Option<usize> {
        self.play()?.entry(self.open_cell(row, column)?)
    }

    /// The player's pencil marks in a cell, lowest first. The list is empty if the cell is given,
    /// or not marked yet.
    pub fn marks(&self, row: usize, column: usize) -> Vec<usize> {
        bits::members(self.mark_bits(row, column)).collect()
    }

    /// Enters a height for the player, or with `None` erases the entry. The height may be wrong,
    /// but it is an error if it is out of range, or the cell is given with another.
    ///
    /// ```
    /// use ziggusat::towers::Puzzle;
    ///
    /// let mut game = Puzzle::new(4)?;
    /// game.set_entry(0, 1, Some(3))?;
    /// assert_eq!((game.entry(0, 1), game.cell(0, 1)), (Some(3), None));
    /// assert!(game.set_entry(0, 1, Some(5)).is_err());
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn set_entry(&mut self, row: usize, column: usize, height: Option<usize>) -> Result<()> {
        let cell = self.cell_to_write("an entry", row, column)?;
        if let Some(height) = height {
            let entered = self.given(cell, height);
            self.validate_height(height, format_args!("{entered} in the entries"))?;
            if let Some(given) = self.clue_in_place_of(entered)
                && given != entered
            {
                return Err(Error::input(format!(
                    "{entered} in the entries contradicts {given}, which is given"
                )));
            }
        }
        let cells = self.size().pow(2);
        self.play_mut().set_entry(cells, cell, height);
        Ok(())
    }

    /// Replaces the player's pencil marks in a cell. It is an error if one is out of range.
    pub fn set_marks(&mut self, row: usize, column: usize, heights: &[usize]) -> Result<()> {
        let cell = self.cell_to_write("a pencil mark", row, column)?;
        let mut marks = 0;
        for &height in heights {
            let marked = self.given(cell, height);
            self.validate_height(height, format_args!("{marked} in the pencil marks"))?;
            marks |= 1 << height;
        }
        let cells = self.size().pow(2);
        self.play_mut().set_marks(cells, cell, marks);
        Ok(())
    }

    /// Whether the player has written any entry or pencil mark.
    pub fn has_play(&self) -> bool {
        self.has_entries() || self.has_marks()
    }

    /// The puzzle in which the player's entries are given cells. It has no pencil marks.
    #[must_use]
    pub fn with_entries_given(&self) -> Self {
        self.with_cells(self.entries())
    }

    /// The entries, as cell number and height.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let size = self.size();
        (0..size * size).filter_map(move |cell| Some((cell, self.entry(cell / size, cell % size)?)))
    }

    /// A cell's pencil marks, with bit `h` for height `h`. It is 0 if the cell is not marked.
    pub(crate) fn mark_bits(&self, row: usize, column: usize) -> u64 {
        match (self.play(), self.open_cell(row, column)) {
            (Some(play), Some(cell)) => play.marks(cell),
            _ => 0,
        }
    }

    fn has_entries(&self) -> bool {
        self.entries().next().is_some()
    }

    pub(crate) fn has_marks(&self) -> bool {
        let size = self.size();
        (0..size * size).any(|cell| self.mark_bits(cell / size, cell % size) != 0)
    }

    /// The number of a cell, if there is such a cell and it is not given.
    fn open_cell(&self, row: usize, column: usize) -> Option<usize> {
        let is_inside = row < self.size() && column < self.size();
        if is_inside && self.cell(row, column).is_none() {
            Some(row * self.size() + column)
        } else {
            None
        }
    }

    /// The number of a cell, or the error that `what` has no such cell to stand in.
    fn cell_to_write(&self, what: &str, row: usize, column: usize) -> Result<usize> {
        let size = self.size();
        if row >= size || column >= size {
            return Err(Error::input(format!(
                "{what} lies outside the {size}x{size} grid"
            )));
        }
        Ok(row * size + column)
    }
}
