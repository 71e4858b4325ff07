//! A transposition table of the states from which an iteration found no solution.
//!
//! Free tiles are alike, so the blank has many ways through them to one and the same state, and
//! IDA* would search below it once for each.
//!
//! An entry holds a whole state, never a hash of it. Its low [`RUNS_BITS`] bits are a number of
//! runs in which that state cannot be solved. Above them is the *key*: the blank's cell, and then
//! that of each required tile. A new entry replaces whatever is in its place.

use super::target::SearchTarget;
use crate::npuzzle::position::Position;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const RUNS_BITS: u32 = 8;
const MAX_RUNS: u64 = (1 << RUNS_BITS) - 1;
const MIN_ENTRIES: usize = 1 << 6;
const MAX_ENTRIES: usize = 1 << 22;
/// The table takes at most one part in this many of the memory budget.
const MEMORY_DIVISOR: usize = 16;

pub struct DeadEnds {
    /// Their number is a power of two. No state has the key 0, which marks an unused entry.
    entries: Vec<AtomicU64>,
    /// By home, the lowest bit of its tile's cell in a key, or 0 if the tile is free.
    units: Vec<u64>,
}

impl DeadEnds {
    /// A table for an iteration of about so many nodes. There is none if a key would be too long,
    /// and then so many tiles are required that few states repeat.
    pub fn new(target: &SearchTarget, nodes: u64, memory: usize) -> Option<Self> {
        let cell_bits = target.shape.cells().next_power_of_two().ilog2() as usize;
        let key_bits = cell_bits * (1 + target.required.len());
        // Without a required tile, the blank in cell 0 would have the key 0.
        if key_bits > (u64::BITS - RUNS_BITS) as usize || target.required.is_empty() {
            return None;
        }
        let mut units = vec![0; target.shape.cells()];
        for (field, &home) in (1..).zip(&target.required) {
            units[home] = 1 << (field * cell_bits);
        }
        let affordable = memory / MEMORY_DIVISOR / size_of::<AtomicU64>();
        let wanted = nodes.min(affordable as u64) as usize;
        let length = 1 << wanted.clamp(MIN_ENTRIES, MAX_ENTRIES).ilog2();
        Some(Self {
            entries: (0..length).map(|_| AtomicU64::new(0)).collect(),
            units,
        })
    }

    pub fn key_of(&self, position: &Position) -> u64 {
        let mut key = position.blank as u64;
        for (cell, home) in position.tiles() {
            key |= cell as u64 * self.units[home];
        }
        key
    }

    /// The key after the tile with this home has changed places with the blank.
    #[inline(always)]
    pub fn key_after(&self, key: u64, home: usize, cell: usize, blank: usize) -> u64 {
        let change = (cell ^ blank) as u64;
        key ^ change ^ (change * self.units[home])
    }

    /// Notes that the state cannot be solved in so many runs, or fewer.
    pub fn insert(&self, key: u64, runs: usize) {
        let entry = (key << RUNS_BITS) | MAX_RUNS.min(runs as u64);
        self.entry(key).store(entry, Relaxed);
    }

    /// Whether the state is known not to be solved in so many runs.
    #[inline(always)]
    pub fn contains(&self, key: u64, runs: usize) -> bool {
        let entry = self.entry(key).load(Relaxed);
        (entry >> RUNS_BITS) == key && (entry & MAX_RUNS) >= runs as u64
    }

    #[inline(always)]
    fn entry(&self, key: u64) -> &AtomicU64 {
        // Fibonacci hashing: the top bits of the product depend on all of the key's.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let index_bits = self.entries.len().trailing_zeros();
        &self.entries[(key.wrapping_mul(MULTIPLIER) >> (u64::BITS - index_bits)) as usize]
    }
}
