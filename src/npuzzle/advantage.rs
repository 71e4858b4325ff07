//! The boards on which one heuristic is larger than each of several others.
//!
//! On such a board it adds something even to the maximum of the others, which no comparison of two
//! heuristics can show.

use super::board::Board;
use super::costs::in_units;
use super::heuristics::Heuristic;
use super::own_heuristic::OwnHeuristic;
use super::solver::Solver;
use super::sweep::{Estimates, Sweep, SweepVisitor};
use super::tile_names::TileNames;
use crate::base::outcome::Stoppable;
use crate::{Error, Outcome, Result};

/// Where one heuristic beats several others at once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advantage {
    /// The states swept.
    pub states: u64,
    /// Those in which it is larger than all of the others.
    pub wins: u64,
    /// Some of them, the cheapest first.
    pub examples: Vec<Win>,
}

/// A board on which one heuristic is larger than all of several others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Win {
    /// The board.
    pub board: Board,
    /// The true cost of solving it.
    pub cost: f64,
    /// The heuristic's value.
    pub value: f64,
    /// The others' values, in the order in which they were given.
    pub others: Vec<f64>,
}

impl Solver {
    /// Sweeps the same boards as [`audit`](Self::audit), counts those on which `heuristic` is
    /// larger than each of `others`, and keeps up to `limit` of them. [`Outcome::Impossible`] says
    /// that there are none.
    pub fn advantage(
        &self,
        board: &Board,
        heuristic: Heuristic,
        others: &[Heuristic],
        limit: usize,
    ) -> Result<Outcome<Advantage>> {
        if others.is_empty() {
            return Err(Error::input("no heuristic is named that is to be beaten"));
        }
        if others.contains(&heuristic) {
            return Err(Error::input(format!("{heuristic} cannot beat itself")));
        }
        if heuristic == Heuristic::Own || others.contains(&Heuristic::Own) {
            OwnHeuristic::required(self.own_heuristic.as_ref())?;
        }
        Outcome::of(self.count_wins(board, heuristic, others, limit))
    }

    fn count_wins(
        &self,
        board: &Board,
        heuristic: Heuristic,
        others: &[Heuristic],
        limit: usize,
    ) -> Stoppable<Option<Advantage>> {
        let sweep = Sweep::new(self, board)?;
        let mut counter = WinCounter {
            names: &sweep.names,
            heuristic,
            others,
            limit,
            advantage: Advantage {
                states: 0,
                wins: 0,
                examples: Vec::new(),
            },
        };
        sweep.run(&mut counter)?;
        if counter.advantage.wins == 0 {
            return Ok(None);
        }
        Ok(Some(counter.advantage))
    }
}

struct WinCounter<'a> {
    names: &'a TileNames<'a>,
    heuristic: Heuristic,
    others: &'a [Heuristic],
    limit: usize,
    advantage: Advantage,
}

impl SweepVisitor for WinCounter<'_> {
    fn visit_state(&mut self, homes: &[u16], estimates: &Estimates, true_price: u64) {
        self.advantage.states += 1;
        let value = estimates[self.heuristic as usize];
        let others = self.others.iter().map(|&other| estimates[other as usize]);
        if others.clone().any(|other| other >= value) {
            return;
        }
        self.advantage.wins += 1;
        if self.advantage.examples.len() < self.limit {
            self.advantage.examples.push(Win {
                board: self.names.board(homes),
                cost: in_units(true_price),
                value: in_units(value),
                others: others.map(in_units).collect(),
            });
        }
    }
}
