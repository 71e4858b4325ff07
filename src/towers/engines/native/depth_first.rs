//! A depth-first search that pauses at each solution, and after as many branches as it is told.
//!
//! Until the first solution it restarts now and then, keeping what it has learnt about which lines
//! fail. The run that finds a solution goes on to the end, so every grid comes exactly once.

use super::propagator::Propagator;
use super::state::{Choice, GridState};
use super::width::{Width, by_width};
use crate::base::bits::members;
use crate::base::random::Random;
use crate::towers::Puzzle;
use crate::towers::puzzle::Grid;
use rand::seq::IteratorRandom;

/// Failures before the first restart. Each run is a quarter longer than the last.
const FIRST_RESTART: u64 = 100;

/// Why a search has paused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    /// It has written out a solution.
    Solution,
    /// It has tried the branches that it was allowed.
    Branches,
    /// No solution is left.
    Finished,
}

/// A search of any width.
pub trait DepthFirst: Send {
    /// Searches on for at most this many branches, which is 1 or more. With `random`, heights are
    /// tried in random order instead of tallest first.
    fn advance(&mut self, branches: u64, random: Option<&mut Random>, grid: &mut Grid) -> Pause;

    /// Branches tried so far.
    fn branches(&self) -> u64;
}

/// A search for the solutions that do not have the `barred` cell at that height.
pub fn start(puzzle: &Puzzle, barred: Option<(usize, usize)>) -> Box<dyn DepthFirst> {
    by_width!(puzzle, start_at_width(puzzle, barred))
}

fn start_at_width<L: Width<W> + Send, const W: usize>(
    puzzle: &Puzzle,
    barred: Option<(usize, usize)>,
) -> Box<dyn DepthFirst> {
    let mut propagator = Propagator::<L, W>::new(puzzle);
    let mut root = propagator.start(puzzle);
    if let Some((cell, height)) = barred {
        root.exclude(propagator.choice(cell, height));
    }
    let is_dead_end = !propagator.propagate(&mut root);
    Box::new(Stack {
        propagator,
        root,
        state: root,
        is_dead_end,
        alternatives: Vec::new(),
        branches: 0,
        failures: 0,
        restart_at: FIRST_RESTART,
    })
}

/// The solutions not yet given are shared out between `state` and the `alternatives`.
struct Stack<L: Width<W>, const W: usize> {
    propagator: Propagator<L, W>,
    root: GridState<L, W>,
    state: GridState<L, W>,
    /// Whether `state` has nothing more to give.
    is_dead_end: bool,
    alternatives: Vec<GridState<L, W>>,
    branches: u64,
    /// Those since the last restart.
    failures: u64,
    restart_at: u64,
}

impl<L: Width<W>, const W: usize> Stack<L, W> {
    /// Moves on to the last alternative, or restarts; false if there is none.
    #[inline(always)]
    fn backtrack(&mut self) -> bool {
        let Some(next) = self.alternatives.pop() else {
            return false;
        };
        self.state = next;
        self.is_dead_end = false;
        if self.failures >= self.restart_at {
            self.state = self.root;
            self.alternatives.clear();
            self.failures = 0;
            self.restart_at += self.restart_at / 4;
            self.propagator.decay_failures();
        }
        true
    }
}

impl<L: Width<W> + Send, const W: usize> DepthFirst for Stack<L, W> {
    fn advance(
        &mut self,
        branches: u64,
        mut random: Option<&mut Random>,
        grid: &mut Grid,
    ) -> Pause {
        let pause_at = self.branches + branches;
        while self.branches < pause_at {
            if self.is_dead_end && !self.backtrack() {
                return Pause::Finished;
            }
            if !self.propagator.propagate(&mut self.state) {
                self.failures += 1;
                self.is_dead_end = true;
            } else if let Some(cell) = self.propagator.choose(&self.state) {
                self.branches += 1;
                let choice = first_to_try(cell, random.as_deref_mut());
                let mut otherwise = self.state;
                otherwise.exclude(choice);
                self.alternatives.push(otherwise);
                self.state.keep(choice);
            } else {
                // A restart would find this solution again.
                self.restart_at = u64::MAX;
                self.is_dead_end = true;
                self.propagator.read(&self.state, grid);
                return Pause::Solution;
            }
        }
        Pause::Branches
    }

    fn branches(&self) -> u64 {
        self.branches
    }
}

/// The symbol of an open cell that is to be tried first.
#[inline(always)]
fn first_to_try(cell: Choice, random: Option<&mut Random>) -> Choice {
    if let Some(random) = random
        && let Some(symbol) = members(cell.symbols).choose(random)
    {
        return cell.only(symbol);
    }
    cell.tallest()
}
