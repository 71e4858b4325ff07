//! A list for each cell and each count of a grid.

use crate::towers::Side;
use serde::ser::{Serialize, SerializeMap, Serializer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByPlace<T> {
    pub size: usize,
    /// By cell number.
    pub cells: Vec<Vec<T>>,
    /// Side by side in the order of [`Side::ALL`].
    pub counts: Vec<Vec<T>>,
}

impl<T> ByPlace<T> {
    /// A cell's list, or nothing if it is outside the grid.
    pub fn cell(&self, row: usize, column: usize) -> &[T] {
        if row >= self.size || column >= self.size {
            return &[];
        }
        &self.cells[row * self.size + column]
    }

    /// A count's list, or nothing if it is outside the grid.
    pub fn count(&self, side: Side, index: usize) -> &[T] {
        if index >= self.size {
            return &[];
        }
        &self.counts[self.count_slot(side, index)]
    }

    pub fn count_slot(&self, side: Side, index: usize) -> usize {
        side as usize * self.size + index
    }

    pub fn lists(&self) -> impl Iterator<Item = &Vec<T>> {
        self.cells.iter().chain(&self.counts)
    }

    pub fn lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<T>> {
        self.cells.iter_mut().chain(&mut self.counts)
    }

    pub fn map<U>(&self, transform: impl Fn(&[T]) -> Vec<U>) -> ByPlace<U> {
        ByPlace {
            size: self.size,
            cells: self.cells.iter().map(|list| transform(list)).collect(),
            counts: self.counts.iter().map(|list| transform(list)).collect(),
        }
    }
}

/// The four sides, each with a list for each place, and `grid`, with rows of lists.
impl<T: Serialize> Serialize for ByPlace<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for side in Side::ALL {
            let along_side = &self.counts[self.count_slot(side, 0)..][..self.size];
            object.serialize_entry(side.name(), along_side)?;
        }
        let rows: Vec<_> = self.cells.chunks(self.size.max(1)).collect();
        object.serialize_entry("grid", &rows)?;
        object.end()
    }
}
