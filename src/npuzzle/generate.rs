//! Random solvable boards.

use super::Board;
use crate::base::random;
use crate::{Budget, Error, Result, Stop, limits};
use rand::seq::{IteratorRandom, SliceRandom};

impl Board {
    /// Board number `index` of a seed's series: uniformly random among those that can reach this board's goal.
    #[must_use]
    pub fn shuffled(&self, seed: u64, index: u64) -> Self {
        let mut board = Self {
            tiles: self.goal.clone(),
            ..self.clone()
        };
        board.tiles.shuffle(&mut random::stream(seed, index));
        if !board.is_solvable() {
            // Swapping two tiles pairs each unsolvable board with one solvable one, so uniformity is kept.
            let first = if board.blank() < 2 { 2 } else { 0 };
            board.tiles.swap(first, first + 1);
        }
        board
    }

    /// Board number `index` of a seed's series: this board after `moves` random moves, none undoing the last.
    pub fn walked(
        &self,
        moves: usize,
        seed: u64,
        index: u64,
        budget: &Budget,
    ) -> Result<Result<Self, Stop>> {
        if moves > limits::MOVES {
            return Err(Error::input(format!(
                "a walk of {moves} moves is past the limit of {}",
                limits::MOVES
            )));
        }
        let (mut board, mut random) = (self.clone(), random::stream(seed, index));
        let (mut previous, mut blank) = (self.blank(), self.blank());
        let budget = budget.started();
        for made in 0..moves {
            if made % 4096 == 0
                && let Err(why) = budget.check()
            {
                return Ok(Err(why));
            }
            let next = self
                .shape
                .neighbours(blank)
                .filter(|&cell| cell != previous)
                .choose(&mut random)
                .unwrap_or(previous);
            board.tiles.swap(blank, next);
            (previous, blank) = (blank, next);
        }
        Ok(Ok(board))
    }
}
