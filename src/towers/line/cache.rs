//! A direct-mapped cache of filtered lines.
//!
//! A search meets the same line again and again, so most calls end here. An entry holds its whole
//! key, so a result never depends on what the cache holds, which keeps seeded runs reproducible.

use super::lane::Lane;
use super::narrow::{Effort, LineStatus, Narrower};
use super::rule::LineRule;

/// The cache starts small, for one easy puzzle.
const FIRST_SLOTS: usize = 256;

/// It doubles once it has had this many misses for each slot.
const MISSES_PER_SLOT: usize = 4;

/// It stays within 1.5 MiB, which a processor's own caches can hold.
const MAX_BYTES: usize = 1536 * 1024;

#[derive(Clone, Copy)]
struct CachedLine<L, const W: usize> {
    before: [L; W],
    after: [L; W],
    /// The rule's [tag](LineRule::tag), or 0 in a vacant slot.
    tag: u32,
    status: LineStatus,
}

pub struct LineCache<L, const W: usize> {
    /// Their number is a power of two.
    slots: Vec<CachedLine<L, W>>,
    misses: usize,
    narrower: Narrower,
}

impl<L: Lane, const W: usize> LineCache<L, W> {
    pub fn new(effort: Effort) -> Self {
        Self {
            slots: vacant_slots(FIRST_SLOTS),
            misses: 0,
            narrower: Narrower::new(effort),
        }
    }

    pub fn effort(&self) -> Effort {
        self.narrower.effort
    }

    /// Moves the cache out. What is left behind has no slots, and is fit only to be dropped.
    pub fn take(&mut self) -> Self {
        Self {
            slots: std::mem::take(&mut self.slots),
            misses: self.misses,
            narrower: std::mem::take(&mut self.narrower),
        }
    }

    /// Narrows the line, from the cache if it can. `tag` is the rule's.
    #[inline(always)]
    pub fn narrow(&mut self, rule: &LineRule, tag: u32, line: &mut [L; W]) -> LineStatus {
        debug_assert!(self.slots.len().is_power_of_two());
        let index_bits = self.slots.len().trailing_zeros();
        let slot = (hash(tag, line) >> (u64::BITS - index_bits)) as usize;
        let cached = &self.slots[slot];
        if cached.tag != tag || cached.before != *line {
            return self.narrow_and_store(slot, *rule, line);
        }
        *line = cached.after;
        cached.status
    }

    #[inline(never)]
    fn narrow_and_store(&mut self, slot: usize, rule: LineRule, line: &mut [L; W]) -> LineStatus {
        let before = *line;
        let status = self.narrower.narrow(rule, line);
        self.slots[slot] = CachedLine {
            before,
            after: *line,
            tag: rule.tag(),
            status,
        };
        self.misses += 1;
        let is_too_small = self.misses > MISSES_PER_SLOT * self.slots.len();
        if is_too_small && 2 * size_of_val(&self.slots[..]) <= MAX_BYTES {
            self.slots = vacant_slots(2 * self.slots.len());
        }
        status
    }
}

/// A multiplicative hash, whose high bits are the well-mixed ones. The shift and the rotation only
/// spread the bits: any amounts give the same results, with more or fewer misses.
#[inline(always)]
fn hash<L: Lane, const W: usize>(tag: u32, line: &[L; W]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut hash = u64::from(tag) << 17;
    for bytes in bytemuck::cast_slice::<L, u8>(line).chunks_exact(8) {
        let word: u64 = bytemuck::pod_read_unaligned(bytes);
        hash = (hash.rotate_left(29) ^ word).wrapping_mul(GOLDEN_RATIO);
    }
    hash
}

fn vacant_slots<L: Lane, const W: usize>(count: usize) -> Vec<CachedLine<L, W>> {
    let vacant = CachedLine {
        before: [L::zeroed(); W],
        after: [L::zeroed(); W],
        tag: 0,
        status: LineStatus::Open,
    };
    vec![vacant; count]
}
