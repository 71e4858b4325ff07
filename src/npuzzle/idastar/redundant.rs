//! Finding the sequences of moves that only lead to duplicates (Taylor and Korf, 1993).
//!
//! A sequence is *redundant* if an earlier one, shorter or as long and first in the alphabet, has
//! the same effect and keeps the blank within the same rectangle. The earliest of a board's
//! shortest solutions contains no redundant sequence, so a search may refuse them all. A search for
//! every shortest solution may refuse only those that have a shorter twin.

use super::automaton::{Automaton, History};
use crate::base::bits::members;
use crate::base::locks::lock;
use crate::npuzzle::shape::Shape;
use crate::{Budget, Stop};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::{Arc, Mutex};
use xxhash_rust::xxh3::xxh3_128;

/// The only redundant sequences of this length are a move and its reversal.
pub const REVERSAL_LENGTH: usize = 2;

/// A sequence in which the blank visits more rows or columns than this is never refused.
const MAX_SPAN: usize = 5;
/// Sequences are played from the middle of a square board of this side, which holds any of them.
const SIDE: usize = 2 * MAX_SPAN - 1;
const MIDDLE: usize = MAX_SPAN - 1;

/// The budget is checked this many moves before a sequence ends: once in some hundred sequences.
const MOVES_LEFT_AT_CHECK: usize = 6;

/// Which sequences are refused, of those that have an earlier one with the same effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Redundancy {
    /// All, which leaves at least one shortest solution.
    NoShorter,
    /// Those that are longer than it, which leaves every shortest solution.
    Longer,
}

/// What an automaton is made for.
#[derive(Clone, Copy, PartialEq, Eq)]
struct AutomatonKey {
    /// The rows and columns that the blank may visit.
    span: Shape,
    max_length: usize,
    redundancy: Redundancy,
}

/// The longest redundant sequences that repay the time to find them, in a search whose last
/// iteration generated this many nodes. Those of 14 moves take over a second to find and save a
/// tenth of the nodes, so near the threshold they pay only from the second board of a batch.
pub fn length_worth_finding(previous_nodes: u64) -> usize {
    match previous_nodes {
        0..10_000 => REVERSAL_LENGTH,
        10_000..2_000_000 => 10,
        2_000_000..12_000_000 => 12,
        _ => 14,
    }
}

/// The automaton that refuses the redundant sequences of up to `max_length` moves. It is kept for
/// the life of the process.
pub fn automaton(
    shape: Shape,
    max_length: usize,
    redundancy: Redundancy,
    budget: &Budget,
) -> Result<Arc<Automaton>, Stop> {
    static CACHE: Mutex<Vec<(AutomatonKey, Arc<Automaton>)>> = Mutex::new(Vec::new());

    let span = Shape {
        width: shape.width.min(MAX_SPAN),
        height: shape.height.min(MAX_SPAN),
    };
    let key = AutomatonKey {
        span,
        max_length,
        redundancy,
    };
    for (cached_key, automaton) in lock(&CACHE).iter() {
        if *cached_key == key {
            return Ok(Arc::clone(automaton));
        }
    }
    // The lock is not held meanwhile, so no thread waits past its own budget for another's work.
    let automaton = Arc::new(build_automaton(key, budget)?);
    lock(&CACHE).push((key, Arc::clone(&automaton)));
    Ok(automaton)
}

fn build_automaton(key: AutomatonKey, budget: &Budget) -> Result<Automaton, Stop> {
    let mut finder = RedundancyFinder {
        span: key.span,
        redundancy: key.redundancy,
        budget,
        tiles: std::array::from_fn(|cell| cell as u8),
        path: Vec::new(),
        kept_by_effect: FxHashMap::default(),
        redundant: Vec::new(),
    };
    // Each length is enumerated under the automaton of the shorter ones, so no redundant sequence
    // that is found contains another.
    let mut automaton = Automaton::refusing(&[]);
    for length in 0..=key.max_length {
        finder.enumerate(&automaton, length, BlankRange::START, History::default())?;
        automaton = Automaton::refusing(&finder.redundant);
    }
    Ok(automaton)
}

/// Where the blank is, and the least and greatest row and column that it has visited.
#[derive(Clone, Copy)]
struct BlankRange {
    place: [usize; 2],
    low: [usize; 2],
    high: [usize; 2],
}

impl BlankRange {
    const START: Self = Self {
        place: [MIDDLE; 2],
        low: [MIDDLE; 2],
        high: [MIDDLE; 2],
    };

    /// The range after a move, unless it no longer fits in `span`.
    #[inline(always)]
    fn after(mut self, step: usize, span: Shape) -> Option<Self> {
        // The moves are up, down, left and right, and the blank goes the other way.
        let axis = step / 2;
        let moved = self.place[axis].checked_add_signed([1, -1][step % 2])?;
        self.place[axis] = moved;
        self.low[axis] = self.low[axis].min(moved);
        self.high[axis] = self.high[axis].max(moved);
        if self.high[axis] - self.low[axis] >= span.extent(axis) {
            return None;
        }
        Some(self)
    }

    fn cell(self) -> usize {
        self.place[0] * SIDE + self.place[1]
    }

    /// The set of visited columns in the low [`SIDE`] bits, and that of the rows above them. One
    /// rectangle lies within another exactly when its bits are a subset of the other's.
    fn rectangle(self) -> u32 {
        let lines = |axis: usize| (2u32 << self.high[axis]) - (1 << self.low[axis]);
        (lines(0) << SIDE) | lines(1)
    }
}

struct KeptSequence {
    /// As in [`BlankRange::rectangle`].
    rectangle: u32,
    length: u32,
}

struct RedundancyFinder<'a> {
    /// The rows and columns that the blank may visit.
    span: Shape,
    redundancy: Redundancy,
    budget: &'a Budget,
    /// The board after `path`.
    tiles: [u8; SIDE * SIDE],
    path: Vec<u8>,
    /// By a 128-bit hash of the board that they lead to: the sequences so far that are not
    /// redundant.
    kept_by_effect: FxHashMap<u128, SmallVec<[KeptSequence; 2]>>,
    redundant: Vec<Vec<u8>>,
}

impl RedundancyFinder<'_> {
    /// Classifies, in alphabetical order, the allowed sequences of this length that begin with the
    /// path.
    fn enumerate(
        &mut self,
        automaton: &Automaton,
        length: usize,
        range: BlankRange,
        history: History,
    ) -> Result<(), Stop> {
        if self.path.len() + MOVES_LEFT_AT_CHECK == length {
            self.budget.check()?;
        }
        if self.path.len() == length {
            self.classify_path(range.rectangle());
            return Ok(());
        }
        for step in members(history.allowed_moves()) {
            let Some(next) = range.after(step, self.span) else {
                continue;
            };
            self.tiles.swap(range.cell(), next.cell());
            self.path.push(step as u8);
            self.enumerate(automaton, length, next, automaton.after(history, step))?;
            self.path.pop();
            self.tiles.swap(range.cell(), next.cell());
        }
        Ok(())
    }

    fn classify_path(&mut self, rectangle: u32) {
        let effect = xxh3_128(&self.tiles);
        let length = self.path.len() as u32;
        let earlier = self.kept_by_effect.entry(effect).or_default();
        let can_replace = |other: &KeptSequence| {
            let lies_within = (other.rectangle & !rectangle) == 0;
            let is_preferred = other.length < length || self.redundancy == Redundancy::NoShorter;
            lies_within && is_preferred
        };
        if earlier.iter().any(can_replace) {
            self.redundant.push(self.path.clone());
        } else {
            earlier.push(KeptSequence { rectangle, length });
        }
    }
}
