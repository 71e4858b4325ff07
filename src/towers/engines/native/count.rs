//! Counting without visiting every grid.
//!
//! Once a line's counts are settled, the heights placed in it no longer matter: only the candidates left do.
//! Branches that differ only in such heights are the same subproblem, which is counted once and cached.

use super::factorizations::Factorizations;
use super::propagate::{Choice, Propagator, State};
use super::slices::{self, Structure};
use super::{by_width, split};
use crate::base::bits::largest;
use crate::base::outcome::{Halt, Stoppable};
use crate::host::parallel;
use crate::towers::Puzzle;
use crate::towers::line::Lane;
use crate::{Budget, Error, Stats};
use std::sync::{Mutex, PoisonError};

/// Adds the number of solutions to the statistics: all of them, or at least `enough`.
pub fn count(puzzle: &Puzzle, enough: u128, budget: &Budget, stats: &mut Stats) -> Stoppable<()> {
    by_width!(puzzle, count_parts(puzzle, enough, budget, stats))
}

fn count_parts<L: Lane, const W: usize>(
    puzzle: &Puzzle,
    enough: u128,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<()> {
    let threads = budget.thread_count();
    let parts = split::refine::<L, W>(
        puzzle,
        split::by_symmetry(puzzle),
        if threads > 1 { 64 * threads } else { 1 },
        budget,
    )?;
    let tally = Mutex::new((0u128, 0u64));
    let lock = || tally.lock().unwrap_or_else(PoisonError::into_inner);
    let ended = parallel::spread(budget, parts.len(), || {
        let mut counter = Counter::<L, W>::new(puzzle, budget, budget.bytes() / threads);
        let (root, parts) = (counter.propagator.start(puzzle), &parts);
        move |part: usize| {
            let (cube, weight) = &parts[part];
            (counter.total, counter.branches, counter.enough) =
                (0, 0, enough.saturating_sub(lock().0));
            counter.stack.clear();
            counter
                .stack
                .extend(split::within(&mut counter.propagator, root, cube));
            let ended = if counter.stack.is_empty() {
                Ok(())
            } else {
                counter.count_top()
            };
            let mut tally = lock();
            let sum = counter
                .total
                .checked_mul(u128::from(*weight))
                .and_then(|part| part.checked_add(tally.0));
            *tally = (sum.ok_or_else(too_many)?, tally.1 + counter.branches);
            ended
        }
    });
    let (total, branches) = *lock();
    stats.expanded += branches;
    stats.solutions = stats.solutions.checked_add(total).ok_or_else(too_many)?;
    ended
}

pub(super) fn too_many() -> Halt {
    Error::out_of_reach("the count is past the limit of 2^128 − 1")
        .with_hint("give more clues, or use --limit")
        .into()
}

/// Subproblems with fewer open cells are counted faster than they are looked up.
const WORTH_CACHING: u32 = 16;

struct Counter<'a, L: Lane, const W: usize> {
    propagator: Propagator<L, W>,
    budget: &'a Budget,
    stack: Vec<State<L, W>>,
    cache: Cache,
    factorizations: Factorizations<'a>,
    total: u128,
    enough: u128,
    branches: u64,
}

impl<'a, L: Lane, const W: usize> Counter<'a, L, W> {
    fn new(puzzle: &Puzzle, budget: &'a Budget, bytes: usize) -> Self {
        Self {
            propagator: Propagator::new(puzzle),
            budget,
            stack: Vec::new(),
            cache: Cache::new(bytes / 2),
            factorizations: Factorizations::new(budget, bytes / 2),
            total: 0,
            enough: 0,
            branches: 0,
        }
    }

    /// Adds the solutions of the propagated state on top of the stack to the total, and pops it.
    fn count_top(&mut self) -> Stoppable<()> {
        let top = self.stack.len() - 1;
        let key = fingerprint(&self.stack[top], self.propagator.rule.size());
        if let Some(known) = key.and_then(|key| self.cache.get(key)) {
            self.stack.pop();
            return self.add(known);
        }
        let before = self.total;
        while self.total < self.enough && self.descend(top)? {}
        if let Some(key) = key.filter(|_| self.total < self.enough) {
            self.cache.insert(key, self.total - before);
        }
        self.stack.pop();
        Ok(())
    }

    /// Counts one branch of the top state and removes it from that state; false if nothing is left.
    fn descend(&mut self, top: usize) -> Stoppable<bool> {
        let choice = match self.propagator.structure(&self.stack[top]) {
            Structure::Solved => return self.add(1).map(|()| false),
            Structure::Interchangeable(graph) => {
                let ways = self
                    .factorizations
                    .count_up_to(&graph, self.enough - self.total)?;
                return self.add(ways).map(|()| false);
            }
            Structure::Branch(choice) => choice,
        };
        self.branches += 1;
        if self.branches.is_multiple_of(16) {
            self.budget.check()?;
        }
        self.stack.extend_from_within(top..);
        self.stack[top + 1].keep(choice);
        if self.propagator.propagate(&mut self.stack[top + 1]) {
            self.count_top()?;
        } else {
            self.stack.pop();
        }
        self.stack[top].exclude(choice);
        Ok(self.propagator.propagate(&mut self.stack[top]))
    }

    fn add(&mut self, solutions: u128) -> Stoppable<()> {
        self.total = self.total.checked_add(solutions).ok_or_else(too_many)?;
        Ok(())
    }
}

impl<L: Lane, const W: usize> Propagator<L, W> {
    /// What the counter should do with a propagated state.
    fn structure(&self, state: &State<L, W>) -> Structure {
        let plain_latin =
            state.unsettled == 0 && self.extra_groups.is_empty() && self.rule.repeated() == 0;
        let found = plain_latin
            .then(|| slices::structure(state, self.rule.size()))
            .flatten();
        let tallest = |cell: Choice| {
            Structure::Branch(Choice {
                symbols: 1 << largest(cell.symbols),
                ..cell
            })
        };
        found
            .or_else(|| self.choose(state).map(tallest))
            .unwrap_or(Structure::Solved)
    }

    /// The cell on which to split a propagated state.
    pub(super) fn branch(&self, state: &State<L, W>) -> Option<Choice> {
        match self.structure(state) {
            Structure::Branch(choice) => Some(choice),
            _ => self.choose(state),
        }
    }
}

/// A 128-bit hash of what is left to decide, if that is worth caching.
#[inline(never)]
fn fingerprint<L: Lane, const W: usize>(state: &State<L, W>, size: usize) -> Option<u128> {
    let open: u32 = state.open_cells(size).map(u64::count_ones).sum();
    if open < WORTH_CACHING {
        return None;
    }
    let mut residue = state.lines[0];
    for (row, cells) in residue.iter_mut().enumerate() {
        let watched = if state.unsettled >> row & 1 == 1 {
            !0
        } else {
            state.unsettled >> W
        };
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = if cell.has_several() || watched >> column & 1 == 1 {
                *cell
            } else {
                L::zeroed()
            };
        }
    }
    Some(xxhash_rust::xxh3::xxh3_128_with_seed(
        bytemuck::cast_slice(residue.as_flattened()),
        state.unsettled,
    ))
}

/// Counts by fingerprint. A newcomer replaces whatever is in its slot, and the table grows while it is of use.
struct Cache {
    slots: Vec<(u128, u128)>,
    most: usize,
    inserted: usize,
    /// Solutions that hits have spared since the table last grew.
    spared: u128,
}

impl Cache {
    fn new(bytes: usize) -> Self {
        Self {
            slots: vec![(0, 0); 256],
            most: bytes / (3 * size_of::<u128>()),
            inserted: 0,
            spared: 0,
        }
    }

    fn slot(&self, key: u128) -> usize {
        key as usize & (self.slots.len() - 1)
    }

    fn get(&mut self, key: u128) -> Option<u128> {
        let (found, count) = self.slots[self.slot(key)];
        (found == key)
            .then_some(count)
            .inspect(|&count| self.spared = self.spared.saturating_add(count))
    }

    fn insert(&mut self, key: u128, count: u128) {
        let slot = self.slot(key);
        self.slots[slot] = (key, count);
        self.inserted += 1;
        if self.inserted >= self.slots.len() {
            // Past the processor's caches a look-up is dear, so a large table must earn its size.
            let earns = self.slots.len() < 1 << 14 || self.spared > 16 * self.inserted as u128;
            if earns && 2 * self.slots.len() <= self.most {
                self.slots.extend_from_within(..);
            }
            (self.inserted, self.spared) = (0, 0);
        }
    }
}
