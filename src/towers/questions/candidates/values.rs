//! The values that each cell and count takes in some solution.

use super::by_place::ByPlace;
use crate::towers::Side;
use crate::towers::serialize::json_height;
use serde::{Serialize, Serializer};

/// Exactly the heights and counts that some solution of a puzzle has.
///
/// Rows, columns and places run from 0. Each list is in rising order, and is empty only for a
/// place outside the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates(ByPlace<usize>);

impl Candidates {
    pub(super) fn new(values: ByPlace<usize>) -> Self {
        Self(values)
    }

    /// Cells along a side.
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// The heights that a cell can have, with [`PARK`](crate::towers::PARK) for a park.
    pub fn cell(&self, row: usize, column: usize) -> &[usize] {
        self.0.cell(row, column)
    }

    /// The counts that a place of a side can have.
    pub fn count(&self, side: Side, index: usize) -> &[usize] {
        self.0.count(side, index)
    }
}

/// The four sides, each with a list for each place, and `grid`, with rows of lists. A park is -1.
impl Serialize for Candidates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // No count is 0, so counts stay as they are.
        let spelled = |values: &[usize]| values.iter().copied().map(json_height).collect();
        self.0.map(spelled).serialize(serializer)
    }
}
