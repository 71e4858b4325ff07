//! The choice of filter for a line, and a cache of the results.
//!
//! A search meets the same line again and again, so most calls end in the cache. A result depends only on
//! the line, never on what the cache holds, which keeps seeded runs reproducible.

use super::skyline::Skyline;
use super::walk::{self, Walk};
use super::{Cells, LineRule, singles, table};
use bytemuck::Pod;
use std::any::Any;
use std::cell::RefCell;

/// An integer wide enough for a cell's candidates.
pub trait Lane: Pod + Eq + Send + Sync + Into<u32> {
    fn narrow(set: u32) -> Self;

    /// Whether two bits or more are set, worked out in the lane's own width so that it vectorises well.
    fn has_several(self) -> bool;
}

macro_rules! lanes {
    ($($integer:ty),+) => {$(
        impl Lane for $integer {
            fn narrow(set: u32) -> Self {
                set as Self
            }

            fn has_several(self) -> bool {
                self & self.wrapping_sub(1) != 0
            }
        }
    )+};
}

lanes!(u8, u16, u32);

/// How much time a line is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Exact only where that is cheap.
    Search,
    /// Exact wherever an exact filter takes the line.
    Exact,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
    Impossible,
    Open,
    /// The counts hold however the line is filled.
    Settled,
}

#[derive(Clone, Copy)]
struct Entry<L, const W: usize> {
    before: [L; W],
    after: [L; W],
    tag: u32,
    verdict: Verdict,
}

struct Memory<L, const W: usize> {
    effort: Effort,
    entries: Vec<Entry<L, W>>,
    misses: usize,
    walk: Walk,
    skyline: Skyline,
}

thread_local! {
    /// The memories of dropped filters, so that a batch does not start afresh with each puzzle.
    static SPARE: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Filters lines of up to `W` cells.
pub struct Filter<L: Lane, const W: usize>(Option<Box<Memory<L, W>>>);

/// The cache starts small, for one easy puzzle, and grows to this many bytes.
const LARGEST: usize = 3 << 19;

impl<L: Lane, const W: usize> Filter<L, W> {
    pub fn new(effort: Effort) -> Self {
        let fits = |spare: &dyn Any| {
            spare
                .downcast_ref::<Memory<L, W>>()
                .is_some_and(|memory| memory.effort == effort)
        };
        let spare = SPARE.with_borrow_mut(|spares| {
            Some(spares.swap_remove(spares.iter().position(|spare| fits(&**spare))?))
        });
        Self(spare.and_then(|spare| spare.downcast().ok()).or_else(|| {
            Some(Box::new(Memory {
                effort,
                entries: vacant(256),
                misses: 0,
                walk: Walk::default(),
                skyline: Skyline::default(),
            }))
        }))
    }

    /// Narrows the line, whose lanes past the rule's size are zero.
    #[inline(always)]
    pub fn apply(&mut self, rule: LineRule, line: &mut [L; W]) -> Verdict {
        self.apply_tagged(&rule, rule.tag(), line)
    }

    /// The same, for a caller that keeps the rule's tag.
    #[inline(always)]
    pub fn apply_tagged(&mut self, rule: &LineRule, tag: u32, line: &mut [L; W]) -> Verdict {
        let Some(memory) = &mut self.0 else {
            return Verdict::Open;
        };

        let words = bytemuck::cast_slice::<L, u8>(line)
            .chunks_exact(8)
            .map(bytemuck::pod_read_unaligned::<u64>);
        let hash = words.fold(u64::from(tag) << 17, |hash, word| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let slot = (hash >> (64 - memory.entries.len().trailing_zeros())) as usize;
        let entry = &memory.entries[slot];
        if entry.tag != tag || entry.before != *line {
            return memory.learn(slot, *rule, line);
        }
        *line = entry.after;
        entry.verdict
    }
}

impl<L: Lane, const W: usize> Drop for Filter<L, W> {
    fn drop(&mut self) {
        if let Some(memory) = self.0.take() {
            // A thread that is ending has no use for it.
            let _ = SPARE.try_with(|spares| spares.borrow_mut().push(memory));
        }
    }
}

fn vacant<L: Lane, const W: usize>(slots: usize) -> Vec<Entry<L, W>> {
    vec![
        Entry {
            before: [L::zeroed(); W],
            after: [L::zeroed(); W],
            tag: 0,
            verdict: Verdict::Open
        };
        slots
    ]
}

impl<L: Lane, const W: usize> Memory<L, W> {
    #[inline(never)]
    fn learn(&mut self, slot: usize, rule: LineRule, line: &mut [L; W]) -> Verdict {
        let before = *line;
        let mut cells = Cells::default();
        let possible = if size_of::<[L; W]>() == 8 && table::takes(rule) {
            let packed = u64::from_le(bytemuck::pod_read_unaligned(bytemuck::cast_slice(line)));
            let narrowed = table::filter(rule, packed);
            cells[..8].copy_from_slice(&narrowed.to_le_bytes().map(u32::from));
            narrowed != 0
        } else {
            cells[..W].copy_from_slice(&line.map(Into::into));
            self.narrow(rule, &mut cells[..rule.size()])
        };
        let verdict = match possible {
            false => Verdict::Impossible,
            true if rule.is_settled(&cells[..rule.size()]) => Verdict::Settled,
            true => Verdict::Open,
        };
        *line = std::array::from_fn(|at| L::narrow(cells[at]));
        self.entries[slot] = Entry {
            before,
            after: *line,
            tag: rule.tag(),
            verdict,
        };
        self.misses += 1;
        if self.misses > 4 * self.entries.len() && 2 * size_of_val(&self.entries[..]) <= LARGEST {
            self.entries = vacant(2 * self.entries.len());
        }
        verdict
    }

    fn narrow(&mut self, rule: LineRule, cells: &mut [u32]) -> bool {
        loop {
            if !singles::filter(rule, cells) {
                return false;
            }
            if !rule.has_counts() {
                return true;
            }
            let candidates: u32 = cells.iter().map(|cell| cell.count_ones()).sum();
            if walk::takes(rule)
                && (self.effort == Effort::Exact
                    || candidates as usize <= cells.len() + cheap_choices(cells.len()))
            {
                return self.walk.filter(rule, cells);
            }
            if !self.skyline.filter(rule, cells) {
                return false;
            }
            if cells.iter().map(|cell| cell.count_ones()).sum::<u32>() == candidates {
                return true;
            }
        }
    }
}

/// The candidates, beyond one a cell, up to which the walk repays a search. On a larger grid a wrong branch costs more.
fn cheap_choices(size: usize) -> usize {
    if size <= 9 { 14 } else { 24 }
}
