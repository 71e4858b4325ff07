//! What an audit finds out about each heuristic, and how states and moves add to it.
//!
//! States arrive in order of their true cost, so the first witness of anything is a cheapest one.

use super::board::Board;
use super::costs::{Costs, in_units};
use super::heuristics::Heuristic;
use super::moves::Move;
use super::solver::Solver;
use super::sweep::{Estimates, Sweep, SweepVisitor};
use super::tile_names::TileNames;
use super::tile_run::TileRun;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::{Result, Stop};

/// What a sweep found out about one heuristic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The heuristic.
    pub heuristic: Heuristic,
    /// Its name, which for [`Heuristic::Own`] is the one that it was given.
    pub name: String,
    /// The states swept.
    pub states: u64,
    /// The states whose cost it overestimates. It is admissible if there are none.
    pub overestimates: u64,
    /// The cheapest such state, against its true cost.
    pub counterexample: Option<Witness>,
    /// If there is one, a move that lowers it by more than the move costs, and the board before the
    /// move, against that cost plus the estimate afterwards.
    pub inconsistency: Option<(Move, Witness)>,
    /// How many tiles that move slides, which only the multi-tile metric lets be more than 1. It is
    /// 0 if there is no such move.
    pub inconsistent_tiles: usize,
    /// How it compares with each other heuristic.
    pub comparisons: Vec<Comparison>,
}

impl Audit {
    /// Whether it is 0 at the goal, and no move lowers it by more than the move costs.
    pub fn is_consistent(&self) -> bool {
        // Without such a move, it can overestimate only by being above 0 at the goal.
        self.inconsistency.is_none() && self.overestimates == 0
    }
}

/// Where one heuristic falls below another. It dominates the other if that never happens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The other heuristic.
    pub other: Heuristic,
    /// Its name, as in [`Audit::name`].
    pub other_name: String,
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

impl Solver {
    /// Audits every heuristic over all boards of this one's shape and goal, under the solver's
    /// metric and costs. The solver's own heuristic, if it has one, comes last.
    pub fn audit(&self, board: &Board) -> Result<Result<Vec<Audit>, Stop>> {
        separate_stop(self.audit_all(board))
    }

    fn audit_all(&self, board: &Board) -> Stoppable<Vec<Audit>> {
        let sweep = Sweep::new(self, board)?;
        let mut auditor = Auditor::new(&sweep);
        sweep.run(&mut auditor)?;
        Ok(auditor.finish())
    }
}

struct Auditor<'a> {
    names: &'a TileNames<'a>,
    costs: Costs,
    /// In the order of [`Estimates`], as are the comparisons of each until `finish`.
    audits: Vec<Audit>,
}

impl<'a> Auditor<'a> {
    fn new(sweep: &'a Sweep<'a>) -> Self {
        let mut heuristics = Vec::new();
        for &heuristic in Heuristic::ALL {
            heuristics.push((heuristic, heuristic.name()));
        }
        if let Some(own) = sweep.own {
            heuristics.push((Heuristic::Own, own.name()));
        }
        let mut comparisons = Vec::new();
        for &(other, name) in &heuristics {
            comparisons.push(Comparison {
                other,
                other_name: name.to_owned(),
                below: 0,
                exception: None,
            });
        }
        let mut audits = Vec::new();
        for (heuristic, name) in heuristics {
            audits.push(Audit {
                heuristic,
                name: name.to_owned(),
                states: 0,
                overestimates: 0,
                counterexample: None,
                inconsistency: None,
                inconsistent_tiles: 0,
                comparisons: comparisons.clone(),
            });
        }
        Self {
            names: &sweep.names,
            costs: sweep.costs,
            audits,
        }
    }

    /// The audits, without the comparison of each heuristic with itself.
    fn finish(mut self) -> Vec<Audit> {
        for (index, audit) in self.audits.iter_mut().enumerate() {
            audit.comparisons.remove(index);
        }
        self.audits
    }
}

impl SweepVisitor for Auditor<'_> {
    /// Compares a state's estimates with the true price of solving it, and with each other.
    fn visit_state(&mut self, homes: &[u16], estimates: &Estimates, true_price: u64) {
        for (audit, &value) in self.audits.iter_mut().zip(estimates) {
            audit.states += 1;
            if value > true_price {
                audit.overestimates += 1;
                if audit.counterexample.is_none() {
                    audit.counterexample = Some(witness(self.names, homes, value, true_price));
                }
            }
            for (comparison, &other) in audit.comparisons.iter_mut().zip(estimates) {
                // Counted without a branch, which would be hard to predict.
                comparison.below += u64::from(value < other);
                if comparison.exception.is_none() && value < other {
                    comparison.exception = Some(witness(self.names, homes, value, other));
                }
            }
        }
    }

    /// Tests consistency.
    fn visit_move(&mut self, homes: &[u16], run: TileRun, [before, after]: [&Estimates; 2]) {
        let price = self.costs.price(run.step);
        for (index, audit) in self.audits.iter_mut().enumerate() {
            if audit.inconsistency.is_some() {
                continue;
            }
            let allowed = price + after[index];
            if before[index] > allowed {
                let witness = witness(self.names, homes, before[index], allowed);
                audit.inconsistency = Some((run.step, witness));
                audit.inconsistent_tiles = run.length.into();
            }
        }
    }
}

#[cold]
fn witness(names: &TileNames<'_>, homes: &[u16], price: u64, against_price: u64) -> Witness {
    Witness {
        board: names.board(homes),
        value: in_units(price),
        against: in_units(against_price),
    }
}
