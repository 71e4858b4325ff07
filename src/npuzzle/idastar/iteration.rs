//! One iteration of IDA*: a search of every path whose cost plus estimate is within a bound.
//!
//! This is what the threads of an iteration share, and what they hand back.

use super::automaton::{Automaton, History, MoveSet};
use crate::npuzzle::Move;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use crate::{Budget, Stats, Stop};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Iteration<'a> {
    pub start: &'a Position,
    pub budget: &'a Budget,
    /// In the unit of [`Prices`](super::prices::Prices).
    pub bound: u64,
    /// A task that has generated more nodes than this abandons the iteration.
    pub node_limit: u64,
    /// The nodes that the iteration before generated. This one generates several times as many.
    pub previous_nodes: u64,
    pub automaton: Arc<Automaton>,
    /// By the blank's cell.
    pub legal_moves: Vec<MoveSet>,
    /// Raised by the thread that finds a solution, so that the others stop.
    pub is_solved: AtomicBool,
}

impl Iteration<'_> {
    /// By the blank's cell: the moves that keep it on the board.
    pub fn legal_moves_of(shape: Shape) -> Vec<MoveSet> {
        let mut legal_moves = vec![0; shape.cells()];
        for (blank, moves) in legal_moves.iter_mut().enumerate() {
            for (step, _) in shape.moves(blank) {
                *moves |= 1 << (step as u8);
            }
        }
        legal_moves
    }

    /// The moves to try from a node: those that are legal and end no redundant sequence.
    #[inline(always)]
    pub fn moves_to_try(&self, blank: usize, history: History) -> MoveSet {
        self.legal_moves[blank] & history.allowed_moves()
    }

    /// A search calls this now and then, to learn whether it must stop.
    #[cold]
    pub fn poll(&self, generated: u64) -> Result<(), EarlyExit> {
        self.budget.check().map_err(EarlyExit::Stopped)?;
        if self.is_solved.load(Relaxed) || generated > self.node_limit {
            return Err(EarlyExit::Abandoned);
        }
        Ok(())
    }
}

/// Which of an iteration's solutions are wanted.
pub enum Wanted<'a> {
    First,
    /// Each, until the function breaks off. The bound must be the cost of a cheapest solution, so
    /// that no path within it leads on from the goal.
    Each(&'a mut dyn FnMut(&[Move]) -> ControlFlow<()>),
}

impl Wanted<'_> {
    /// Takes a solution, and says whether the search is to go on.
    #[cold]
    pub fn take(&mut self, moves: Vec<Move>) -> Result<(), EarlyExit> {
        if let Self::Each(visit) = self
            && visit(&moves).is_continue()
        {
            return Ok(());
        }
        Err(EarlyExit::Solved(moves))
    }
}

/// A way to search parts of an iteration's tree. Each thread has a clone.
pub trait SubtreeSearch: Clone + Sync {
    /// Searches all paths within the bound that begin with `prefix`, which must itself be within
    /// the bound.
    fn search_below(&mut self, prefix: &[Move], wanted: &mut Wanted<'_>) -> Result<(), EarlyExit>;

    /// The work done since the last call.
    fn take_counts(&mut self) -> IterationCounts;
}

/// Why a search ended before it had covered its tree.
#[derive(Debug)]
pub enum EarlyExit {
    /// The last solution that was wanted.
    Solved(Vec<Move>),
    Stopped(Stop),
    /// The node limit was passed, or another thread has a solution.
    Abandoned,
}

pub struct IterationResult {
    pub counts: IterationCounts,
    /// `None` if the whole tree was searched.
    pub exit: Option<EarlyExit>,
}

#[derive(Clone, Copy)]
pub struct IterationCounts {
    pub expanded: u64,
    pub generated: u64,
    /// The least cost plus estimate that exceeded the bound.
    pub next_bound: u64,
}

impl Default for IterationCounts {
    fn default() -> Self {
        Self {
            expanded: 0,
            generated: 0,
            next_bound: u64::MAX,
        }
    }
}

impl IterationCounts {
    pub fn add_to(self, stats: &mut Stats) {
        stats.expanded += self.expanded;
        stats.generated += self.generated;
    }

    pub fn merge(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.next_bound = self.next_bound.min(other.next_bound);
    }
}
