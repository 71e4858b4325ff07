//! The exact filter for short plain lines: a scan of their permutations.
//!
//! A permutation is one word with a byte for each cell, and one bit set in each byte. It fits the candidates
//! when it has no bit outside them, and the union of those that fit is the answer. The permutations are kept
//! in blocks by where the two tallest towers stand, and sorted by their counts, so that a scan is short.

use super::LineRule;
use crate::base::bits::members;
use itertools::Itertools;
use std::sync::OnceLock;

const LONGEST: usize = 8;

/// Made on first use, by size and by the cells of the tallest and the second tallest.
static BLOCKS: [[[OnceLock<Block>; LONGEST]; LONGEST]; LONGEST + 1] =
    [const { [const { [const { OnceLock::new() }; LONGEST] }; LONGEST] }; LONGEST + 1];

struct Block {
    permutations: Vec<u64>,
    /// Where each pair of counts starts, at `(near - 1) * LONGEST + far - 1`.
    starts: [u16; LONGEST * LONGEST + 1],
}

pub fn takes(rule: LineRule) -> bool {
    (2..=LONGEST).contains(&rule.size()) && rule.parks == 0 && !rule.sums && rule.has_counts()
}

/// The narrowed candidates of a line that the table [`takes`], a byte for each cell; 0 if nothing fits.
pub fn filter(rule: LineRule, cells: u64) -> u64 {
    let [near, far] = rule.counts.map(usize::from);
    if near == 0 {
        let reversed = |cells: u64| cells.swap_bytes() >> (8 * (LONGEST - rule.size()));
        return reversed(filter(
            LineRule {
                counts: [far as u16, 0],
                ..rule
            },
            reversed(cells),
        ));
    }
    let first = (near - 1) * LONGEST + far.max(1) - 1;
    let counts = (first, if far == 0 { first + LONGEST } else { first + 1 });
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, as was just checked.
        return unsafe { scan_with_avx2(rule.size(), counts, cells) };
    }
    scan(rule.size(), counts, cells)
}

/// The same code, compiled to test four permutations at once.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn scan_with_avx2(size: usize, counts: (usize, usize), cells: u64) -> u64 {
    scan(size, counts, cells)
}

#[inline(always)]
pub(super) fn scan(size: usize, counts: (usize, usize), cells: u64) -> u64 {
    let places =
        |symbol: usize| members(cells >> symbol & 0x0101_0101_0101_0101).map(|bit| bit / 8);
    let mut union = 0;
    for tallest in places(size - 1) {
        for second in places(size - 2).filter(|&second| second != tallest) {
            let block =
                BLOCKS[size][tallest][second].get_or_init(|| Block::new(size, tallest, second));
            for &permutation in
                &block.permutations[block.starts[counts.0].into()..block.starts[counts.1].into()]
            {
                union |= if permutation & !cells == 0 {
                    permutation
                } else {
                    0
                };
            }
        }
    }
    union
}

impl Block {
    /// Slips the two tallest towers into each order of the lower ones, and sorts the results by counting.
    #[cold]
    fn new(size: usize, tallest: usize, second: usize) -> Self {
        let (front, back) = (tallest.min(second), tallest.max(second));
        // Of the lower towers, only those outside the two can be seen.
        let pair = |lower: &Lower| {
            let near = usize::from(lower.seen[0][front]) + usize::from(second < tallest);
            near * LONGEST
                + usize::from(lower.seen[1][size - 1 - back])
                + usize::from(second > tallest)
        };
        let with_gap =
            |towers: u64, at: usize| towers & !(!0 << (8 * at)) | (towers & !0 << (8 * at)) << 8;
        let two = 1 << (8 * tallest + size - 1) | 1 << (8 * second + size - 2);

        let orders = Lower::all(size - 2);
        let mut starts = [0; LONGEST * LONGEST + 1];
        orders.iter().for_each(|lower| starts[pair(lower)] += 1);
        (1..starts.len()).for_each(|pair| starts[pair] += starts[pair - 1]);
        let mut permutations = vec![0; orders.len()];
        for lower in orders {
            let start = &mut starts[pair(lower)];
            *start -= 1;
            permutations[usize::from(*start)] = with_gap(with_gap(lower.towers, front), back) | two;
        }
        Self {
            permutations,
            starts,
        }
    }
}

/// An order of the towers below the two tallest.
#[derive(Clone, Copy, Default)]
struct Lower {
    towers: u64,
    /// From each end: how many are seen among the first so many.
    seen: [[u8; LONGEST]; 2],
}

impl Lower {
    fn all(length: usize) -> &'static [Self] {
        static ORDERS: [OnceLock<Vec<Lower>>; LONGEST] = [const { OnceLock::new() }; LONGEST];
        let of = |order: Vec<usize>| {
            let (mut lower, mut most) = (Self::default(), [None; 2]);
            for at in 0..length {
                lower.towers |= 1 << (8 * at + order[at]);
                for (end, tower) in [order[at], order[length - 1 - at]]
                    .map(Some)
                    .into_iter()
                    .enumerate()
                {
                    lower.seen[end][at + 1] = lower.seen[end][at] + u8::from(tower > most[end]);
                    most[end] = most[end].max(tower);
                }
            }
            lower
        };
        ORDERS[length].get_or_init(|| (0..length).permutations(length).map(of).collect())
    }
}
