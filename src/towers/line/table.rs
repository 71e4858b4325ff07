//! The exact filter for short plain lines: a scan of their permutations.
//!
//! A line is one word, with cell `i`'s symbols in byte `i`, and a permutation is a line with one
//! bit set in each cell. It fits the candidates when it has no bit outside them, and the union of
//! those that fit is the answer. The permutations are kept in buckets by where the two tallest
//! towers stand, and sorted by their counts, so that a scan is short.

use super::rule::LineRule;
use crate::base::bits::{LOW_BIT_OF_EACH_BYTE, members};
use itertools::Itertools;
use std::ops::Range;
use std::sync::OnceLock;

pub const MAX_LENGTH: usize = 8;

/// Made on first use, by size and by the cells of the tallest and the second tallest.
static BUCKETS: [[[OnceLock<Bucket>; MAX_LENGTH]; MAX_LENGTH]; MAX_LENGTH + 1] =
    [const { [const { [const { OnceLock::new() }; MAX_LENGTH] }; MAX_LENGTH] }; MAX_LENGTH + 1];

struct Bucket {
    /// Sorted by the [`key`] of their counts.
    permutations: Vec<u64>,
    /// Where the permutations of each key start.
    starts: [u16; MAX_LENGTH * MAX_LENGTH + 1],
}

/// Numbers the pairs of counts, so that those with the same near count are consecutive.
pub(super) fn key(near: usize, far: usize) -> usize {
    debug_assert!((1..=MAX_LENGTH).contains(&near) && (1..=MAX_LENGTH).contains(&far));
    (near - 1) * MAX_LENGTH + (far - 1)
}

pub fn takes(rule: LineRule) -> bool {
    let is_plain = rule.parks == 0 && !rule.sums;
    (2..=MAX_LENGTH).contains(&rule.size()) && is_plain && rule.has_counts()
}

/// The narrowed candidates of a line that the table [`takes`]; 0 if nothing fits.
pub fn filter(rule: LineRule, cells: u64) -> u64 {
    debug_assert!(takes(rule));
    let size = rule.size();
    let [near, far] = rule.counts.map(usize::from);
    if near == 0 {
        let mirrored = rule.between(Some(far), None);
        return reversed(size, filter(mirrored, reversed(size, cells)));
    }
    let keys = if far == 0 {
        key(near, 1)..key(near, MAX_LENGTH) + 1
    } else {
        key(near, far)..key(near, far) + 1
    };
    #[cfg(target_arch = "x86_64")]
    if super::avx2::is_available() {
        // SAFETY: the processor has AVX2, as was just checked.
        return unsafe { scan_with_avx2(size, keys, cells) };
    }
    scan(size, keys, cells)
}

/// The line from its other end.
fn reversed(size: usize, cells: u64) -> u64 {
    cells.swap_bytes() >> (8 * (MAX_LENGTH - size))
}

/// The same code as [`scan`], compiled to test four permutations at once.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn scan_with_avx2(size: usize, keys: Range<usize>, cells: u64) -> u64 {
    scan(size, keys, cells)
}

/// The union of the permutations that have one of the keys and fit the cells.
#[inline(always)]
pub(super) fn scan(size: usize, keys: Range<usize>, cells: u64) -> u64 {
    let mut union = 0;
    for tallest in cells_with(cells, size - 1) {
        for second in cells_with(cells, size - 2) {
            if second == tallest {
                continue;
            }
            let bucket =
                BUCKETS[size][tallest][second].get_or_init(|| Bucket::new(size, tallest, second));
            let start = usize::from(bucket.starts[keys.start]);
            let end = usize::from(bucket.starts[keys.end]);
            for &permutation in &bucket.permutations[start..end] {
                let fits = (permutation & !cells) == 0;
                union |= if fits { permutation } else { 0 };
            }
        }
    }
    union
}

/// The cells that can hold the symbol.
#[inline(always)]
fn cells_with(cells: u64, symbol: usize) -> impl Iterator<Item = usize> {
    members((cells >> symbol) & LOW_BIT_OF_EACH_BYTE).map(|bit| bit / 8)
}

/// The line that has only this symbol in this cell.
fn placed(symbol: usize, cell: usize) -> u64 {
    1 << (8 * cell + symbol)
}

/// The line with an empty cell inserted at a position.
fn with_gap(line: u64, at: usize) -> u64 {
    let from_there = !0 << (8 * at);
    (line & !from_there) | ((line & from_there) << 8)
}

impl Bucket {
    /// Inserts the two tallest towers, in these cells, into each order of the lower ones.
    #[cold]
    fn new(size: usize, tallest: usize, second: usize) -> Self {
        let front = tallest.min(second);
        let back = tallest.max(second);
        // Of the lower towers, only those outside the two can be seen.
        let key_of = |order: &LowerOrder| {
            let near = usize::from(order.seen_near[front]) + usize::from(second < tallest);
            let far = usize::from(order.seen_far[size - 1 - back]) + usize::from(second > tallest);
            key(near + 1, far + 1)
        };
        let two_tallest = placed(size - 1, tallest) | placed(size - 2, second);

        // A counting sort. Each entry first marks the end of its key's run, and moves down to the
        // start as the run is filled.
        let orders = LowerOrder::all(size - 2);
        let mut starts = [0; MAX_LENGTH * MAX_LENGTH + 1];
        for order in orders {
            starts[key_of(order)] += 1;
        }
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut permutations = vec![0; orders.len()];
        for order in orders {
            let start = &mut starts[key_of(order)];
            *start -= 1;
            let lower = with_gap(with_gap(order.towers, front), back);
            permutations[usize::from(*start)] = lower | two_tallest;
        }
        Self {
            permutations,
            starts,
        }
    }
}

/// An order of the towers below the two tallest.
struct LowerOrder {
    towers: u64,
    /// At `k`: how many of the first `k` towers are seen from the near end.
    seen_near: [u8; MAX_LENGTH],
    /// The same from the far end.
    seen_far: [u8; MAX_LENGTH],
}

impl LowerOrder {
    fn all(length: usize) -> &'static [Self] {
        static ORDERS: [OnceLock<Vec<LowerOrder>>; MAX_LENGTH] =
            [const { OnceLock::new() }; MAX_LENGTH];
        ORDERS[length].get_or_init(|| {
            let orders = (0..length).permutations(length);
            orders.map(|symbols| Self::new(&symbols)).collect()
        })
    }

    fn new(symbols: &[usize]) -> Self {
        let mut towers = 0;
        for (cell, &symbol) in symbols.iter().enumerate() {
            towers |= placed(symbol, cell);
        }
        Self {
            towers,
            seen_near: seen_in_prefixes(symbols.iter()),
            seen_far: seen_in_prefixes(symbols.iter().rev()),
        }
    }
}

/// At `k`: how many of the first `k` towers are seen.
fn seen_in_prefixes<'a>(symbols: impl Iterator<Item = &'a usize>) -> [u8; MAX_LENGTH] {
    let mut seen = [0; MAX_LENGTH];
    let mut tallest = 0;
    for (at, &symbol) in symbols.enumerate() {
        let height = symbol + 1;
        seen[at + 1] = seen[at] + u8::from(height > tallest);
        tallest = tallest.max(height);
    }
    seen
}
