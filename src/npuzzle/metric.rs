//! The two ways to count moves.

use super::moves::Move;
use crate::base::named::named_enum;

named_enum! {
    /// What counts as one move.
    #[derive(Default)]
    Metric, "metric" {
        /// Each tile that slides.
        #[default]
        Single = "single",
        /// Each run of tiles that slide the same way, as when a finger pushes them together.
        Multi = "multi",
    }
}

impl Metric {
    /// How many moves these are in the metric.
    ///
    /// ```
    /// use ziggusat::npuzzle::{Metric, Move};
    ///
    /// let moves = [Move::Left, Move::Left, Move::Up];
    /// assert_eq!(Metric::Single.count(&moves), 3);
    /// assert_eq!(Metric::Multi.count(&moves), 2);
    /// ```
    pub fn count(self, moves: &[Move]) -> usize {
        match self {
            Self::Single => moves.len(),
            Self::Multi => moves.chunk_by(Move::eq).count(),
        }
    }
}
