//! Estimates for whole boards, for searches that do not follow the moves.
//!
//! A table holds only one bit of each distance, so a distance is found by following a path to the
//! goal. Recent distances are cached, which makes that path short from a neighbour of a known
//! board.

use super::cursor::Cursor;
use super::pattern::Pattern;
use super::pattern_set::{Orientation, PatternSet};
use crate::npuzzle::position::Position;
use std::cell::Cell;
use std::sync::Arc;

pub struct PdbLookup {
    set: Arc<PatternSet>,
    orientations: Vec<Orientation>,
    blank_home: usize,
    cache: DistanceCache,
}

impl PdbLookup {
    /// For boards of this position's shape and goal.
    pub fn new(set: Arc<PatternSet>, position: &Position) -> Self {
        Self {
            orientations: set.orientations(position),
            set,
            blank_home: position.blank_home,
            cache: DistanceCache::new(),
        }
    }

    /// The largest of the orientations' sums, for a board that can be solved.
    pub fn estimate(&self, homes: &[u16]) -> usize {
        let mut largest = 0;
        for orientation in &self.orientations {
            let entries = self.set.entries(orientation, homes, self.blank_home);
            let mut sum = 0;
            for (number, (pattern, entry)) in entries.enumerate() {
                sum += usize::from(self.distance(number, pattern, entry));
            }
            largest = sum.max(largest);
        }
        largest
    }

    fn distance(&self, number: usize, pattern: &Pattern, entry: Cursor) -> u8 {
        let known = |index: usize| self.cache.get(number, index);
        let index = pattern.index(entry);
        if let Some(distance) = known(index) {
            return distance;
        }
        let distance = pattern.distance(entry, known);
        self.cache.insert(number, index, distance);
        distance
    }
}

/// A direct-mapped cache. A slot holds a distance in bits 0 to 7, and its key above them.
struct DistanceCache {
    slots: Vec<Cell<u64>>,
}

impl DistanceCache {
    const SLOT_BITS: u32 = 16;
    /// 2^64 over the golden ratio, for Fibonacci hashing.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

    fn new() -> Self {
        Self {
            slots: vec![Cell::new(0); 1 << Self::SLOT_BITS],
        }
    }

    /// The entry's number in bits 0 to 47, and one more than the pattern's in bits 48 to 55. So no
    /// key is 0, which marks an empty slot.
    fn key(pattern: usize, entry: usize) -> u64 {
        debug_assert!(pattern < 255 && (entry as u64) < (1 << 48));
        ((pattern as u64 + 1) << 48) | entry as u64
    }

    fn slot(&self, key: u64) -> &Cell<u64> {
        let hash = key.wrapping_mul(Self::MULTIPLIER) >> (u64::BITS - Self::SLOT_BITS);
        &self.slots[hash as usize]
    }

    fn get(&self, pattern: usize, entry: usize) -> Option<u8> {
        let key = Self::key(pattern, entry);
        let held = self.slot(key).get();
        if (held >> 8) == key {
            Some(held as u8)
        } else {
            None
        }
    }

    fn insert(&self, pattern: usize, entry: usize, distance: u8) {
        let key = Self::key(pattern, entry);
        self.slot(key).set((key << 8) | u64::from(distance));
    }
}
