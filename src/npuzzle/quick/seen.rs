//! The boards that a beam has kept lately, by their hashes.
//!
//! A new hash overwrites whichever is in its place. Forgetting a board only lets it be kept twice,
//! and a table that holds a few layers stays in the cache.

use crate::npuzzle::pdb::prefetch;

const MIN_ENTRIES: usize = 1 << 10;
const ENTRIES_PER_NODE: usize = 2;

#[derive(Default)]
pub struct Seen {
    /// Their number is a power of two. An empty one is 0, which is the start's hash.
    hashes: Vec<u64>,
    shift: u32,
}

impl Seen {
    /// Makes room for layers of this many nodes, and forgets all if that takes a larger table.
    pub fn reserve(&mut self, nodes: usize) {
        let entries = (nodes * ENTRIES_PER_NODE).max(MIN_ENTRIES);
        if entries > self.hashes.len() {
            self.hashes = vec![0; entries.next_power_of_two()];
            self.shift = u64::BITS - self.hashes.len().ilog2();
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.hashes[(hash >> self.shift) as usize]);
    }

    /// Remembers a hash, and says whether it was new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64) -> bool {
        let entry = &mut self.hashes[(hash >> self.shift) as usize];
        std::mem::replace(entry, hash) != hash
    }
}
