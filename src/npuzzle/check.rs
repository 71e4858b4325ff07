//! The checker, through which every move list passes before anyone sees it. It shares nothing with the engines.

use super::{Board, Costs, Move};
use crate::{Error, Result};
use std::fmt;

/// Moves that are checked to solve their board.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    moves: Vec<Move>,
    cost: f64,
    optimal: bool,
}

impl Solution {
    /// Checks what an engine claims to be a solution.
    pub(super) fn checked(
        board: &Board,
        moves: Vec<Move>,
        costs: Costs,
        optimal: bool,
    ) -> Result<Self> {
        match check(board, &moves).first() {
            Some(fault) => Err(Error::self_check(format!(
                "an engine gave moves in which {fault}"
            ))),
            None => Ok(Self {
                cost: costs.total(&moves),
                moves,
                optimal,
            }),
        }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Their total cost, which at unit cost is their number.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether no solution is cheaper. It is true only where that is proved.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

/// One letter a move.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .moves
                .iter()
                .map(|step| step.letter())
                .collect::<String>(),
        )
    }
}

/// What is wrong with these moves as a solution, a sentence for each fault. An empty list means that they solve the board.
pub fn check(board: &Board, moves: &[Move]) -> Vec<String> {
    let (width, height) = (board.width(), board.height());
    let mut tiles = board.tiles.clone();
    let mut blank = tiles.iter().position(|&tile| tile == 0).unwrap_or_default();
    for (number, step) in (1..).zip(moves) {
        let source = match step {
            Move::Up if blank / width + 1 < height => blank + width,
            Move::Down if blank / width > 0 => blank - width,
            Move::Left if blank % width + 1 < width => blank + 1,
            Move::Right if blank % width > 0 => blank - 1,
            _ => {
                return vec![format!(
                    "move {number} is impossible: no tile can slide {} into the blank",
                    step.name()
                )];
            }
        };
        tiles.swap(blank, source);
        blank = source;
    }
    match tiles
        .iter()
        .zip(&board.goal)
        .filter(|&(&tile, &wanted)| tile != 0 && tile != wanted)
        .count()
    {
        0 => Vec::new(),
        1 => vec!["the moves leave 1 tile out of place".to_owned()],
        misplaced => vec![format!("the moves leave {misplaced} tiles out of place")],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn wrong_moves_from_an_engine_are_a_failed_self_check() {
        let board: Board = "1 2/0 3".parse().unwrap();
        assert!(Solution::checked(&board, vec![Move::Left], Costs::default(), true).is_ok());
        for wrong in [vec![], vec![Move::Right], vec![Move::Left, Move::Down]] {
            assert_eq!(
                Solution::checked(&board, wrong, Costs::default(), true)
                    .unwrap_err()
                    .kind(),
                ErrorKind::SelfCheck
            );
        }
    }
}
