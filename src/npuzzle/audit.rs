//! What an audit finds out about each heuristic, and how states and moves add to it.
//!
//! States arrive in order of their true cost, so the first witness of anything is a cheapest one.

use super::board::Board;
use super::costs::{UNIT, in_units};
use super::heuristics::Heuristic;
use super::moves::Move;

/// What a sweep found out about one heuristic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The heuristic.
    pub heuristic: Heuristic,
    /// The states swept.
    pub states: u64,
    /// The states whose cost it overestimates. It is admissible if there are none.
    pub overestimates: u64,
    /// The cheapest such state, against its true cost.
    pub counterexample: Option<Witness>,
    /// Unless it is consistent: a move that lowers it by more than the move costs, and the board
    /// before the move, against that cost plus the estimate afterwards.
    pub inconsistency: Option<(Move, Witness)>,
    /// How it compares with each other heuristic.
    pub comparisons: Vec<Comparison>,
}

/// Where one heuristic falls below another. It dominates the other if that never happens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The other heuristic.
    pub other: Heuristic,
    /// The states in which the other is larger.
    pub below: u64,
    /// The cheapest such state, against the other's value.
    pub exception: Option<Witness>,
}

/// A board on which a heuristic's value is on the wrong side of another number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Witness {
    /// The board.
    pub board: Board,
    /// The heuristic's value.
    pub value: f64,
    /// The number that it is held against.
    pub against: f64,
}

/// The value of each of [`Heuristic::ALL`] in one state. A byte is enough on audited boards.
pub(super) type Estimates = [u8; Heuristic::ALL.len()];

pub(super) struct Auditor<'a> {
    /// Gives the witnesses their shape and goal.
    board: &'a Board,
    /// In the order of [`Heuristic::ALL`], as are the comparisons of each until `finish`.
    audits: Vec<Audit>,
}

impl<'a> Auditor<'a> {
    pub fn new(board: &'a Board) -> Self {
        let mut comparisons = Vec::new();
        for &other in Heuristic::ALL {
            comparisons.push(Comparison {
                other,
                below: 0,
                exception: None,
            });
        }
        let mut audits = Vec::new();
        for &heuristic in Heuristic::ALL {
            audits.push(Audit {
                heuristic,
                states: 0,
                overestimates: 0,
                counterexample: None,
                inconsistency: None,
                comparisons: comparisons.clone(),
            });
        }
        Self { board, audits }
    }

    /// Compares a state's estimates with the true price of solving it, and with each other.
    pub fn add_state(&mut self, homes: &[u16], estimates: Estimates, true_price: u64) {
        for (audit, value) in self.audits.iter_mut().zip(estimates) {
            audit.states += 1;
            if as_price(value) > true_price {
                audit.overestimates += 1;
                if audit.counterexample.is_none() {
                    audit.counterexample = Some(witness(self.board, homes, value, true_price));
                }
            }
            for (comparison, other) in audit.comparisons.iter_mut().zip(estimates) {
                // Counted without a branch, which would be hard to predict.
                comparison.below += u64::from(value < other);
                if comparison.exception.is_none() && value < other {
                    comparison.exception = Some(witness(self.board, homes, value, as_price(other)));
                }
            }
        }
    }

    /// Tests consistency on a move from the state `homes`, given the estimates on both sides of it.
    pub fn add_move(
        &mut self,
        homes: &[u16],
        step: Move,
        price: u64,
        before: Estimates,
        after: Estimates,
    ) {
        for (index, audit) in self.audits.iter_mut().enumerate() {
            if audit.inconsistency.is_some() {
                continue;
            }
            let allowed = price + as_price(after[index]);
            if as_price(before[index]) > allowed {
                let witness = witness(self.board, homes, before[index], allowed);
                audit.inconsistency = Some((step, witness));
            }
        }
    }

    /// The audits, without the comparison of each heuristic with itself.
    pub fn finish(mut self) -> Vec<Audit> {
        for (index, audit) in self.audits.iter_mut().enumerate() {
            audit.comparisons.remove(index);
        }
        self.audits
    }
}

fn as_price(estimate: u8) -> u64 {
    u64::from(estimate) * UNIT
}

/// `homes` has the home of each cell's tile, and may go on past the last cell.
#[cold]
fn witness(board: &Board, homes: &[u16], value: u8, against_price: u64) -> Witness {
    let goal = board.completed_goal();
    let tiles = homes[..board.shape.cells()]
        .iter()
        .map(|&home| goal[usize::from(home)])
        .collect();
    Witness {
        board: Board {
            tiles,
            ..board.clone()
        },
        value: value.into(),
        against: in_units(against_price),
    }
}
