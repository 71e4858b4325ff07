//! Auditing the heuristics by a sweep of every state that can reach the goal.
//!
//! The sweep is Dijkstra's algorithm, backwards from the goal. The auditor sees each state when its
//! cost is settled, and each move once the states at both of its ends are.

use super::audit::{Audit, Auditor, Estimates};
use super::board::Board;
use super::heuristics::{Estimator, Heuristic};
use super::pdb::PdbLookup;
use super::position::Position;
use super::solver::Solver;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::{Budget, Error, Result, Stop, limits};
use std::collections::BTreeMap;

/// A state that waits in the queue.
struct QueuedState {
    /// By cell, the home of its tile. The entries past the board's last cell are unused.
    homes: [u16; limits::AUDIT_CELLS],
    blank: usize,
    rank: usize,
}

impl Solver {
    /// Audits every heuristic over all boards of this one's shape and goal, under the solver's
    /// costs.
    pub fn audit(&self, board: &Board) -> Result<Result<Vec<Audit>, Stop>> {
        if board.shape.cells() > limits::AUDIT_CELLS {
            let message = format!("a {} board has too many states to sweep", board.shape);
            let hint = format!(
                "an audit takes up to {} cells, such as 3x3 or 5x2",
                limits::AUDIT_CELLS
            );
            return Err(Error::out_of_reach(message).with_hint(hint));
        }
        separate_stop(self.sweep(board, &self.budget.started()))
    }

    fn sweep(&self, board: &Board, budget: &Budget) -> Stoppable<Vec<Audit>> {
        let shape = board.shape;
        let cells = shape.cells();
        let goal = Position::solved(shape, Position::of(board).blank_home);
        let estimator = Estimator::new(&goal);
        let patterns = self.tables.get(&goal, budget)?;
        let lookup = patterns.map(|set| PdbLookup::new(set, &goal));
        let moves_by_blank = shape.move_table();

        let mut auditor = Auditor::new(board);
        // By rank, the estimates of each state whose cost is settled.
        let mut settled: Vec<Option<Estimates>> = vec![None; (1..=cells).product()];
        let solved = QueuedState {
            homes: std::array::from_fn(|cell| cell as u16),
            blank: goal.blank,
            rank: 0,
        };
        let mut queue_by_price = BTreeMap::from([(0, vec![solved])]);
        while let Some((price, states)) = queue_by_price.pop_first() {
            budget.check()?;
            for QueuedState { homes, blank, rank } in states {
                if settled[rank].is_some() {
                    continue;
                }
                let estimates = estimate_all(&estimator, &homes[..cells], lookup.as_ref());
                settled[rank] = Some(estimates);
                auditor.add_state(&homes, estimates, price);
                for &(step, source) in &moves_by_blank[blank] {
                    let mut next = homes;
                    next.swap(blank, source);
                    let next_rank = lexicographic_rank(&next[..cells]);
                    let back = step.opposite();
                    let back_price = self.costs.price(back);
                    if let Some(next_estimates) = settled[next_rank] {
                        let step_price = self.costs.price(step);
                        auditor.add_move(&homes, step, step_price, estimates, next_estimates);
                        auditor.add_move(&next, back, back_price, next_estimates, estimates);
                    } else {
                        let bucket = queue_by_price.entry(price + back_price).or_default();
                        bucket.push(QueuedState {
                            homes: next,
                            blank: source,
                            rank: next_rank,
                        });
                    }
                }
            }
        }
        Ok(auditor.finish())
    }
}

#[inline]
fn estimate_all(estimator: &Estimator, homes: &[u16], lookup: Option<&PdbLookup>) -> Estimates {
    std::array::from_fn(|index| {
        let value = estimator.estimate(Heuristic::ALL[index], homes, lookup);
        debug_assert!(value <= u64::from(u8::MAX));
        value as u8
    })
}

/// The place of a permutation of up to 16 items in lexicographic order, from its Lehmer code.
fn lexicographic_rank(homes: &[u16]) -> usize {
    const ONE_IN_EACH_HIGHER_NIBBLE: u64 = 0x1111_1111_1111_1110;
    debug_assert!(homes.len() <= 16);
    // Nibble `h` counts the homes below `h` that are still to come.
    let mut smaller_to_come: u64 = 0xfedc_ba98_7654_3210;
    let mut rank = 0;
    for (cell, &home) in homes.iter().enumerate() {
        let shift = 4 * home;
        let digit = (smaller_to_come >> shift) & 0xf;
        smaller_to_come = smaller_to_come.wrapping_sub(ONE_IN_EACH_HIGHER_NIBBLE << shift);
        rank = rank * (homes.len() - cell) + digit as usize;
    }
    rank
}
