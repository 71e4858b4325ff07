//! The counter's cache of subproblems.
//!
//! Once a line's counts are settled, the heights placed in it no longer matter: only the candidates
//! left do. So a subproblem is the open cells, the unsettled lines and the heights placed in those
//! lines. The lines of an undecided constraint count as unsettled. A subproblem's key is a 128-bit
//! hash of all this, which is trusted not to collide.

use super::state::{GridState, ROWS};
use crate::towers::line::Lane;

/// Subproblems with fewer open cells are counted faster than they are looked up.
const MIN_OPEN_CELLS: u32 = 16;

const FIRST_SLOTS: usize = 256;

/// A table with this many slots outgrows the processor's caches, which makes a look-up slow.
const LARGE_TABLE: usize = 1 << 14;

/// So a large table grows only if its hits supply more than this many solutions for each insertion.
const SOLUTIONS_PER_INSERTION: u128 = 16;

/// What one counter may cache.
#[derive(Clone, Copy)]
pub struct CacheLimits {
    /// The memory for subproblems.
    pub subproblem_bytes: usize,
    /// The memory for the graphs whose factorizations are known.
    pub graph_bytes: usize,
    /// Subproblems with fewer open cells are not cached.
    pub min_open_cells: u32,
}

impl CacheLimits {
    pub fn new(bytes: usize) -> Self {
        Self {
            subproblem_bytes: bytes / 2,
            graph_bytes: bytes / 2,
            min_open_cells: MIN_OPEN_CELLS,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct CachedCount {
    key: u128,
    solutions: u128,
}

/// A direct-mapped table: a new count replaces whatever is in its slot.
pub struct CountCache {
    /// Their number is a power of two, and the low bits of a key choose one.
    slots: Vec<CachedCount>,
    max_slots: usize,
    min_open_cells: u32,
    /// Insertions since growth was last considered.
    insertions: usize,
    /// The solutions that hits have supplied since then.
    solutions_from_hits: u128,
}

impl CountCache {
    pub fn new(limits: CacheLimits) -> Self {
        // While the table doubles, the old one of half the size is in memory too.
        let peak_bytes_per_slot = size_of::<CachedCount>() * 3 / 2;
        Self {
            slots: vec![CachedCount::default(); FIRST_SLOTS],
            max_slots: limits.subproblem_bytes / peak_bytes_per_slot,
            min_open_cells: limits.min_open_cells,
            insertions: 0,
            solutions_from_hits: 0,
        }
    }

    /// The key of what is left to decide in a propagated state, if that is worth caching.
    #[inline(never)]
    pub fn key<L: Lane, const W: usize>(
        &self,
        state: &GridState<L, W>,
        size: usize,
    ) -> Option<u128> {
        debug_assert_eq!(state.dirty, 0);
        if state.open_count(size) < self.min_open_cells {
            return None;
        }
        let unsettled_columns = state.ordered_lines() >> W;
        let mut subproblem = state.lines[ROWS];
        for (row, cells) in subproblem.iter_mut().enumerate() {
            // The columns in which this row's cell is on an unsettled line.
            let under_count = if state.is_unsettled(ROWS, row) {
                !0
            } else {
                unsettled_columns
            };
            for (column, cell) in cells.iter_mut().enumerate() {
                let matters = cell.has_several() || ((under_count >> column) & 1) == 1;
                *cell = if matters { *cell } else { L::zeroed() };
            }
        }
        let bytes = bytemuck::cast_slice(subproblem.as_flattened());
        Some(xxhash_rust::xxh3::xxh3_128_with_seed(
            bytes,
            state.ordered_lines(),
        ))
    }

    pub fn get(&mut self, key: u128) -> Option<u128> {
        let cached = self.slots[self.slot(key)];
        if cached.key != key {
            return None;
        }
        self.solutions_from_hits = self.solutions_from_hits.saturating_add(cached.solutions);
        Some(cached.solutions)
    }

    pub fn insert(&mut self, key: u128, solutions: u128) {
        let slot = self.slot(key);
        self.slots[slot] = CachedCount { key, solutions };
        self.insertions += 1;
        if self.insertions >= self.slots.len() {
            self.grow_if_useful();
        }
    }

    fn slot(&self, key: u128) -> usize {
        debug_assert!(self.slots.len().is_power_of_two());
        (key as usize) & (self.slots.len() - 1)
    }

    fn grow_if_useful(&mut self) {
        let is_small = self.slots.len() < LARGE_TABLE;
        let pays = self.solutions_from_hits > SOLUTIONS_PER_INSERTION * self.insertions as u128;
        let has_room = 2 * self.slots.len() <= self.max_slots;
        if (is_small || pays) && has_room {
            // With a copy in each half, every key is still found in its slot.
            self.slots.extend_from_within(..);
        }
        self.insertions = 0;
        self.solutions_from_hits = 0;
    }
}
