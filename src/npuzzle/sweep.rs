//! A sweep of every board that can reach a goal, with each heuristic's value on it.
//!
//! The sweep is Dijkstra's algorithm, backwards from all the boards that meet the goal. A visitor
//! sees each board when its cost is settled, so in order of cost, and each move once the boards at
//! both of its ends are.

use super::board::Board;
use super::costs::{Costs, UNIT};
use super::estimator::Estimator;
use super::heuristics::Heuristic;
use super::metric::Metric;
use super::own_heuristic::OwnHeuristic;
use super::pdb::PdbLookup;
use super::position::Position;
use super::solver::Solver;
use super::tile_names::TileNames;
use super::tile_run::TileRun;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Result, limits};
use itertools::Itertools;
use std::collections::BTreeMap;

const BUILT_IN: usize = Heuristic::ALL.len();
const _: () = assert!(Heuristic::Own as usize == BUILT_IN);

const STATES_BETWEEN_BUDGET_CHECKS: u64 = 1024;

/// By `Heuristic as usize`, the estimate as a price. The own heuristic's is 0 if there is none.
pub(super) type Estimates = [u64; BUILT_IN + 1];

/// In both methods, `homes` has the home of each cell's tile.
pub(super) trait SweepVisitor {
    fn visit_state(&mut self, homes: &[u16], estimates: &Estimates, true_price: u64);

    /// A move from the state `homes`, with the estimates before and after it.
    fn visit_move(&mut self, _homes: &[u16], _run: TileRun, _sides: [&Estimates; 2]) {}
}

/// A state that waits in the queue.
struct QueuedState {
    /// By cell, the home of its tile. The entries past the board's last cell are unused.
    homes: [u16; limits::AUDIT_CELLS],
    blank: usize,
    rank: usize,
}

/// By rank, the estimates of each state whose cost is settled.
struct Settled {
    /// In moves, for which a byte is enough on these boards.
    built_in: Vec<Option<[u8; BUILT_IN]>>,
    /// As prices. It is empty without an own heuristic.
    own: Vec<u64>,
}

impl Settled {
    #[inline]
    fn get(&self, rank: usize) -> Option<Estimates> {
        let mut estimates = Estimates::default();
        for (price, moves) in estimates.iter_mut().zip(self.built_in[rank]?) {
            *price = UNIT * u64::from(moves);
        }
        if let Some(&price) = self.own.get(rank) {
            estimates[Heuristic::Own as usize] = price;
        }
        Some(estimates)
    }
}

pub(super) struct Sweep<'a> {
    pub names: TileNames<'a>,
    pub costs: Costs,
    pub own: Option<&'a OwnHeuristic>,
    metric: Metric,
    /// Gives the shape and the goal.
    position: Position,
    estimator: Estimator,
    lookup: Option<PdbLookup>,
    budget: Budget,
}

impl<'a> Sweep<'a> {
    /// For the board's shape and goal, and the solver's metric, costs and budget.
    pub fn new(solver: &'a Solver, board: &'a Board) -> Stoppable<Self> {
        check_size(board)?;
        solver.costs.require_fit(solver.metric)?;
        let budget = solver.budget.started();
        let position = Position::of(board);
        let mut lookup = None;
        if !position.is_partial() {
            let goal = Position::solved(position.shape, position.blank_home);
            let patterns = solver.tables.get(&goal, &budget)?;
            lookup = patterns.map(|set| PdbLookup::new(set, &goal));
        }
        Ok(Self {
            names: TileNames::new(board, &position),
            costs: solver.costs,
            own: solver.own_heuristic.as_ref(),
            metric: solver.metric,
            estimator: Estimator::new(&position),
            position,
            lookup,
            budget,
        })
    }

    pub fn run(&self, visitor: &mut impl SweepVisitor) -> Stoppable<()> {
        let shape = self.position.shape;
        let cells = shape.cells();
        let runs_by_blank: Vec<Vec<TileRun>> = (0..cells)
            .map(|blank| TileRun::all(shape, self.metric, blank).collect())
            .collect();
        let permutations = (1..=cells).product();
        let mut settled = Settled {
            built_in: vec![None; permutations],
            own: vec![0; if self.own.is_some() { permutations } else { 0 }],
        };
        let mut visited: u64 = 0;
        let mut queue_by_price = BTreeMap::from([(0, self.goal_states())]);
        while let Some((price, states)) = queue_by_price.pop_first() {
            for QueuedState { homes, blank, rank } in states {
                if settled.built_in[rank].is_some() {
                    continue;
                }
                if visited.is_multiple_of(STATES_BETWEEN_BUDGET_CHECKS) {
                    self.budget.check()?;
                }
                visited += 1;
                let estimates = self.settle(&homes[..cells], rank, &mut settled)?;
                visitor.visit_state(&homes[..cells], &estimates, price);
                for &run in &runs_by_blank[blank] {
                    let mut next = homes;
                    let next_blank = run.play(shape, &mut next, blank);
                    let next_rank = lexicographic_rank(&next[..cells]);
                    let back = run.opposite();
                    if let Some(next_estimates) = settled.get(next_rank) {
                        visitor.visit_move(&homes[..cells], run, [&estimates, &next_estimates]);
                        visitor.visit_move(&next[..cells], back, [&next_estimates, &estimates]);
                    } else {
                        let next_price = price + self.costs.price(back.step);
                        let bucket = queue_by_price.entry(next_price).or_default();
                        bucket.push(QueuedState {
                            homes: next,
                            blank: next_blank,
                            rank: next_rank,
                        });
                    }
                }
            }
        }
        Ok(())
    }

    /// One state for each order of the free tiles in the open cells.
    fn goal_states(&self) -> Vec<QueuedState> {
        let cells = self.position.shape.cells();
        let open_cells = (0..cells)
            .filter(|&cell| self.position.free[cell])
            .collect_vec();
        let mut states = Vec::new();
        for free_homes in open_cells.iter().permutations(open_cells.len()) {
            let mut homes = std::array::from_fn(|cell| cell as u16);
            for (&cell, &home) in open_cells.iter().zip(free_homes) {
                homes[cell] = home as u16;
            }
            states.push(QueuedState {
                homes,
                blank: self.estimator.blank(&homes[..cells]),
                rank: lexicographic_rank(&homes[..cells]),
            });
        }
        states
    }

    /// Computes a state's estimates, and stores them.
    #[inline]
    fn settle(&self, homes: &[u16], rank: usize, settled: &mut Settled) -> Result<Estimates> {
        let lookup = self.lookup.as_ref();
        settled.built_in[rank] = Some(std::array::from_fn(|index| {
            let moves = self
                .estimator
                .estimate(Heuristic::ALL[index], homes, lookup);
            debug_assert!(moves <= u64::from(u8::MAX));
            moves as u8
        }));
        if let Some(own) = self.own {
            settled.own[rank] = own.price(&self.names.board(homes))?;
        }
        Ok(settled.get(rank).expect("the state has just been settled"))
    }
}

fn check_size(board: &Board) -> Result<()> {
    if board.shape.cells() > limits::AUDIT_CELLS {
        let message = format!("a {} board has too many states to sweep", board.shape);
        let hint = format!(
            "an audit takes up to {} cells, such as 3x3 or 5x2",
            limits::AUDIT_CELLS
        );
        return Err(Error::out_of_reach(message).with_hint(hint));
    }
    Ok(())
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
