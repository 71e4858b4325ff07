//! The truth about heuristics, by a sweep of every state that can reach the goal.

use super::costs::{UNIT, in_units};
use super::heuristics::Estimator;
use super::pdb::PdbLookup;
use super::position::Position;
use super::{Board, Heuristic, Move, Solver};
use crate::base::outcome::{Stoppable, separate_stop};
use crate::{Budget, Error, Result, Stop, limits};
use std::collections::BTreeMap;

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
    /// Unless it is consistent: a move that lowers it by more than the move costs, and the board before the move,
    /// against that cost plus the estimate afterwards.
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

const HEURISTICS: usize = Heuristic::ALL.len();
type Values = [u8; HEURISTICS];
type Homes = [u16; limits::AUDIT_CELLS];

impl Solver {
    /// Audits every heuristic over all boards of this one's shape and goal, under the solver's costs.
    pub fn audit(&self, board: &Board) -> Result<Result<Vec<Audit>, Stop>> {
        if board.shape.cells() > limits::AUDIT_CELLS {
            return Err(Error::input(format!(
                "a {} board has too many states to sweep",
                board.shape
            ))
            .with_hint(format!(
                "an audit takes up to {} cells, such as 3x3 or 5x2",
                limits::AUDIT_CELLS
            )));
        }
        separate_stop(self.sweep(board, &self.budget.started()))
    }

    /// Dijkstra's algorithm, backwards from the goal. States are judged in order of cost, so the first witness
    /// of anything is a cheapest one.
    fn sweep(&self, board: &Board, budget: &Budget) -> Stoppable<Vec<Audit>> {
        let (shape, cells) = (board.shape, board.shape.cells());
        let goal = Position::solved(shape, Position::of(board).blank_home);
        let (estimator, lookup) = (
            Estimator::new(&goal),
            self.tables
                .get(&goal, budget)?
                .map(|set| PdbLookup::new(set, &goal)),
        );
        let moves: Vec<Vec<(Move, usize)>> = (0..cells)
            .map(|blank| shape.moves(blank).collect())
            .collect();
        let mut findings = Findings::new(board);
        let mut settled: Vec<Option<Values>> = vec![None; (1..=cells).product()];
        let solved: Homes = std::array::from_fn(|cell| cell as u16);
        let mut queue = BTreeMap::from([(0, vec![(solved, goal.blank, 0)])]);
        while let Some((cost, states)) = queue.pop_first() {
            budget.check()?;
            for (homes, blank, rank) in states {
                if settled[rank].is_some() {
                    continue;
                }
                let values = std::array::from_fn(|at| {
                    estimator.estimate(Heuristic::ALL[at], &homes[..cells], lookup.as_ref()) as u8
                });
                settled[rank] = Some(values);
                findings.judge_state(&homes, values, cost);
                for &(step, source) in &moves[blank] {
                    let mut next = homes;
                    next.swap(blank, source);
                    let (next_rank, back) = (self::rank(&next[..cells]), step.opposite());
                    match settled[next_rank] {
                        None => queue
                            .entry(cost + self.costs.price(back))
                            .or_default()
                            .push((next, source, next_rank)),
                        Some(others) => {
                            findings.judge_move(
                                &homes,
                                step,
                                self.costs.price(step),
                                [values, others],
                            );
                            findings.judge_move(
                                &next,
                                back,
                                self.costs.price(back),
                                [others, values],
                            );
                        }
                    }
                }
            }
        }
        Ok(findings.finish())
    }
}

/// A permutation's place in lexicographic order.
fn rank(homes: &[u16]) -> usize {
    // Nibble `h` counts the homes below `h` that are still to come.
    let mut smaller = 0xfedc_ba98_7654_3210_u64;
    homes
        .iter()
        .zip((1..=homes.len()).rev())
        .fold(0, |rank, (&home, radix)| {
            let digit = smaller >> (4 * home) & 15;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << (4 * home));
            rank * radix + digit as usize
        })
}

struct Findings<'a> {
    board: &'a Board,
    audits: Vec<Audit>,
}

impl<'a> Findings<'a> {
    fn new(board: &'a Board) -> Self {
        let comparisons: Vec<_> = Heuristic::ALL
            .iter()
            .map(|&other| Comparison {
                other,
                below: 0,
                exception: None,
            })
            .collect();
        let audit = |&heuristic| Audit {
            heuristic,
            states: 0,
            overestimates: 0,
            counterexample: None,
            inconsistency: None,
            comparisons: comparisons.clone(),
        };
        Self {
            board,
            audits: Heuristic::ALL.iter().map(audit).collect(),
        }
    }

    fn judge_state(&mut self, homes: &Homes, values: Values, cost: u64) {
        for (audit, value) in self.audits.iter_mut().zip(values) {
            audit.states += 1;
            if u64::from(value) * UNIT > cost {
                audit.overestimates += 1;
                audit
                    .counterexample
                    .get_or_insert_with(|| witness(self.board, homes, value, cost));
            }
            for (comparison, other) in audit.comparisons.iter_mut().zip(values) {
                comparison.below += u64::from(value < other);
                if comparison.exception.is_none() && value < other {
                    comparison.exception =
                        Some(witness(self.board, homes, value, u64::from(other) * UNIT));
                }
            }
        }
    }

    fn judge_move(&mut self, homes: &Homes, step: Move, price: u64, [before, after]: [Values; 2]) {
        for (at, audit) in self
            .audits
            .iter_mut()
            .enumerate()
            .filter(|(_, audit)| audit.inconsistency.is_none())
        {
            let allowed = price + u64::from(after[at]) * UNIT;
            if u64::from(before[at]) * UNIT > allowed {
                audit.inconsistency = Some((step, witness(self.board, homes, before[at], allowed)));
            }
        }
    }

    fn finish(mut self) -> Vec<Audit> {
        self.audits.iter_mut().for_each(|audit| {
            audit
                .comparisons
                .retain(|comparison| comparison.other != audit.heuristic)
        });
        self.audits
    }
}

#[cold]
fn witness(board: &Board, homes: &Homes, value: u8, against: u64) -> Witness {
    let tiles = homes[..board.shape.cells()]
        .iter()
        .map(|&home| board.goal[usize::from(home)])
        .collect();
    Witness {
        board: Board {
            tiles,
            ..board.clone()
        },
        value: value.into(),
        against: in_units(against),
    }
}
