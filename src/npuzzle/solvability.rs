//! Whether a board can reach its goal.
//!
//! Each move is one swap, and takes the blank one step nearer to its home or further from it. So
//! the swaps that sort the board and the blank's distance from home change parity together. Both
//! are 0 at the goal, and a board is solvable exactly when their parities agree.
//!
//! A partial goal can be reached if one of its completions can, and [`Position::of`] takes such a
//! one if there is any.

use super::board::Board;
use super::position::Position;

impl Board {
    /// Whether the goal can be reached.
    pub fn is_solvable(&self) -> bool {
        self.obstacle().is_none()
    }

    /// Why the goal cannot be reached, if it cannot.
    pub fn obstacle(&self) -> Option<String> {
        let position = Position::of(self);
        if position.is_solvable() {
            return None;
        }
        if position.is_partial() {
            return Some(
                "the goal can be completed in two ways, and for each, the number of swaps that \
                 sort the tiles differs in parity from the number of moves that the blank needs \
                 to get home, but each move is one swap"
                    .to_owned(),
            );
        }
        let of_swaps = parity(position.swaps());
        let of_distance = parity(self.shape.distance(position.blank, position.blank_home));
        Some(format!(
            "sorting the tiles takes an {of_swaps} number of swaps, but the blank needs an \
             {of_distance} number of moves to get home, and each move is one swap"
        ))
    }
}

fn parity(number: usize) -> &'static str {
    if number.is_multiple_of(2) {
        "even"
    } else {
        "odd"
    }
}
