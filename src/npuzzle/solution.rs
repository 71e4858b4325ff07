//! An engine's answer. The only way to make one is through the checker.

use super::board::Board;
use super::check::violations;
use super::costs::Costs;
use super::metric::Metric;
use super::moves::Move;
use crate::{Error, Result};
use std::fmt;

/// Moves that are checked to solve their board.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    moves: Vec<Move>,
    cost: f64,
    metric: Metric,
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
        if let Some(violation) = violations(board, &moves).first() {
            return Err(Error::self_check(format!(
                "an engine gave moves in which {violation}"
            )));
        }
        Ok(Self {
            cost: costs.total(&moves),
            moves,
            metric: Metric::Single,
            optimal,
        })
    }

    /// The same moves, as an answer in this metric.
    pub(super) fn in_metric(mut self, metric: Metric) -> Self {
        if metric != Metric::Single {
            self.cost = metric.count(&self.moves) as f64;
        }
        self.metric = metric;
        self
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Their total cost, which at unit cost is their number in the [`metric`](Self::metric).
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The metric of the cost. There is one [`Move`] for each tile that slides, in any metric.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether no solution is cheaper. It is true only where that is proved.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

/// One letter a move.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String = self.moves.iter().map(|step| step.letter()).collect();
        f.write_str(&letters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn wrong_moves_from_an_engine_are_a_failed_self_check() {
        let board = Board::new(2, 2, &[1, 2, 0, 3]).unwrap();
        let checked = |moves| Solution::checked(&board, moves, Costs::default(), true);
        assert!(checked(vec![Move::Left]).is_ok());
        for wrong in [vec![], vec![Move::Right], vec![Move::Left, Move::Down]] {
            assert_eq!(checked(wrong).unwrap_err().kind(), ErrorKind::SelfCheck);
        }
    }
}
