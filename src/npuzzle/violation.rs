//! The ways in which moves can fail to solve a board.

use super::moves::Move;
use std::fmt;

/// A reason why moves do not solve a board. `Display` gives it as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Violation {
    /// The blank is at an edge, so no tile can slide that way.
    #[non_exhaustive]
    IllegalMove {
        /// Which move, from 1.
        number: usize,
        /// The way that a tile was to slide.
        step: Move,
    },
    /// A move names a tile that is not next to the blank, or not on the board.
    #[non_exhaustive]
    IllegalTile {
        /// Which move, from 1.
        number: usize,
        /// The tile that was to slide.
        tile: usize,
    },
    /// Every move is legal, but they do not end at the goal.
    #[non_exhaustive]
    Unsolved {
        /// How many tiles are left out of place. The blank is not counted.
        misplaced: usize,
    },
    /// The tiles that a partial goal names end in place, but the blank, which it also names, does
    /// not.
    MisplacedBlank,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IllegalMove { number, step } => write!(
                f,
                "move {number} is impossible: no tile can slide {} into the blank",
                step.name()
            ),
            Self::IllegalTile { number, tile } => write!(
                f,
                "move {number} is impossible: tile {tile} is not next to the blank"
            ),
            Self::Unsolved { misplaced: 1 } => write!(f, "the moves leave 1 tile out of place"),
            Self::Unsolved { misplaced } => {
                write!(f, "the moves leave {misplaced} tiles out of place")
            }
            Self::MisplacedBlank => write!(f, "the moves leave the blank out of place"),
        }
    }
}
