//! What the boards that can share tables have in common.

use crate::npuzzle::metric::Metric;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;

/// A goal and a metric. It leaves out the homes that a [`Position`] gives to free tiles, which
/// differ from board to board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchTarget {
    pub shape: Shape,
    pub metric: Metric,
    /// The cells that must get a certain tile, in rising order.
    pub required: Vec<usize>,
    /// The cell in which the blank must end, unless it is free.
    pub blank_home: Option<usize>,
}

impl SearchTarget {
    pub fn of(position: &Position, metric: Metric) -> Self {
        let mut required: Vec<usize> = position.required_tiles().map(|(_, home)| home).collect();
        required.sort_unstable();
        let blank_home = if position.free[position.blank_home] {
            None
        } else {
            Some(position.blank_home)
        };
        Self {
            shape: position.shape,
            metric,
            required,
            blank_home,
        }
    }

    /// The cells in which the blank may end, in rising order.
    pub fn blank_cells(&self) -> Vec<usize> {
        match self.blank_home {
            Some(home) => vec![home],
            None => (0..self.shape.cells())
                .filter(|cell| self.required.binary_search(cell).is_err())
                .collect(),
        }
    }
}
