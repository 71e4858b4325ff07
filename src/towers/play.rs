//! What a player has written into a grid: entries and pencil marks.
//!
//! They are no clues, so they may be wrong. The [`Puzzle`](super::Puzzle) that holds them checks
//! their ranges, and hides those that stand in a given cell.

use crate::Error;

/// Both lists go by cell number. Each is empty until something is written to it, so that a record
/// repeats just the keys that its puzzle came with.
#[derive(Clone, Debug, Default)]
pub(super) struct Play {
    entries: Vec<Option<u8>>,
    /// Bit `h` is the mark for height `h`, so bit 0 is a park. A cell that is not marked has none.
    marks: Vec<u64>,
    /// Why what the player wrote in a file could not be read, if it could not.
    fault: Option<Error>,
}

impl Play {
    /// No entries or marks, because of this fault in them.
    pub fn unreadable(fault: Error) -> Self {
        Self {
            fault: Some(fault),
            ..Self::default()
        }
    }

    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    pub fn lists_entries(&self) -> bool {
        !self.entries.is_empty()
    }

    pub fn lists_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn entry(&self, cell: usize) -> Option<usize> {
        let height = (*self.entries.get(cell)?)?;
        Some(usize::from(height))
    }

    pub fn marks(&self, cell: usize) -> u64 {
        self.marks.get(cell).copied().unwrap_or(0)
    }

    /// `cells` is the number of cells in the grid.
    pub fn set_entry(&mut self, cells: usize, cell: usize, height: Option<usize>) {
        self.entries.resize(cells, None);
        self.entries[cell] = height.map(|height| height as u8);
    }

    /// `cells` is the number of cells in the grid.
    pub fn set_marks(&mut self, cells: usize, cell: usize, marks: u64) {
        self.marks.resize(cells, 0);
        self.marks[cell] = marks;
    }
}
