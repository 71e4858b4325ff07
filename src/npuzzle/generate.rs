//! Scrambled boards, at random or by given moves. A seed gives a series of solvable boards, each
//! independent of the others.

use super::arrangement::filled;
use super::board::Board;
use super::moves::Move;
use super::violation::Violation;
use crate::base::random;
use crate::{Budget, Error, Result, Stop, limits};
use rand::seq::{IteratorRandom, SliceRandom};

const MOVES_PER_BUDGET_CHECK: usize = 4096;

impl Board {
    /// Board number `index` of a seed's series: uniformly random among those that can reach this
    /// board's goal.
    #[must_use]
    pub fn shuffled(&self, seed: u64, index: u64) -> Self {
        let mut board = Self {
            tiles: filled(&self.goal),
            ..self.clone()
        };
        board.tiles.shuffle(&mut random::stream(seed, index));
        if !board.is_solvable() {
            // Swapping two tiles, neither of them the blank, pairs each unsolvable board with one
            // solvable board. So the result is still uniform.
            if board.blank() < 2 {
                board.tiles.swap(2, 3);
            } else {
                board.tiles.swap(0, 1);
            }
        }
        board
    }

    /// Board number `index` of a seed's series: this board after `moves` random moves, none of
    /// which undoes the one before.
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
        let budget = budget.started();
        let mut random = random::stream(seed, index);
        let mut board = self.clone();
        let mut blank = self.blank();
        let mut previous = blank;
        for made in 0..moves {
            if made % MOVES_PER_BUDGET_CHECK == 0
                && let Err(why) = budget.check()
            {
                return Ok(Err(why));
            }
            let next = self
                .shape
                .neighbours(blank)
                .filter(|&cell| cell != previous)
                .choose(&mut random)
                .expect("every cell has at least two neighbours");
            board.tiles.swap(blank, next);
            previous = blank;
            blank = next;
        }
        Ok(Ok(board))
    }

    /// This board after the moves, with the same goal. It is an error if one cannot be made.
    ///
    /// ```
    /// use ziggusat::npuzzle::{Board, Goal, Notation};
    ///
    /// let solved = Board::solved(3, 3, &Goal::BlankLast)?;
    /// let scramble = Notation::default().read(&solved, "D2R")?;
    /// assert_eq!(solved.scrambled_by(&scramble)?, "1 0 2/4 5 3/7 8 6".parse()?);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn scrambled_by(&self, moves: &[Move]) -> Result<Self> {
        let mut board = self.clone();
        let mut blank = self.blank();
        for (number, &step) in (1..).zip(moves) {
            let Some(source) = self.shape.source(blank, step) else {
                let violation = Violation::IllegalMove { number, step };
                return Err(Error::input(format!("in the scramble, {violation}")));
            };
            board.tiles.swap(blank, source);
            blank = source;
        }
        Ok(board)
    }
}
