//! The exact filter for short plain lines: a scan of their permutations.
//!
//! A permutation is one word with a byte for each cell, and one bit set in each byte. It fits the candidates
//! when it has no bit outside them, and the union of those that fit is the answer. The permutations are kept
//! in blocks by where the two tallest towers stand, and sorted by their counts, so that a scan is short.

use super::Rule;
use crate::bits::members;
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

pub fn takes(rule: Rule) -> bool {
    (2..=LONGEST).contains(&rule.size()) && rule.parks == 0 && !rule.sums && rule.has_counts()
}

/// The narrowed candidates of a line that the table [`takes`], a byte for each cell; 0 if nothing fits.
pub fn filter(rule: Rule, cells: u64) -> u64 {
    let [near, far] = rule.counts.map(usize::from);
    if near == 0 {
        let reversed = |cells: u64| cells.swap_bytes() >> (8 * (LONGEST - rule.size()));
        return reversed(filter(Rule { counts: [far as u16, 0], ..rule }, reversed(cells)));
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
    let places = |symbol: usize| members(cells >> symbol & 0x0101_0101_0101_0101).map(|bit| bit / 8);
    let mut union = 0;
    for tallest in places(size - 1) {
        for second in places(size - 2).filter(|&second| second != tallest) {
            let block = BLOCKS[size][tallest][second].get_or_init(|| Block::new(size, tallest, second));
            for &permutation in &block.permutations[block.starts[counts.0].into()..block.starts[counts.1].into()] {
                union |= if permutation & !cells == 0 { permutation } else { 0 };
            }
        }
    }
    union
}

impl Block {
    #[cold]
    fn new(size: usize, tallest: usize, second: usize) -> Self {
        let (front, back) = (tallest.min(second), tallest.max(second));
        let mut found = Vec::with_capacity((1..size - 1).product());
        let towers = 1 << (8 * tallest + size - 1) | 1 << (8 * second + size - 2);
        let counts = [1 + usize::from(second < tallest), 1 + usize::from(second > tallest)];
        let free = crate::bits::below(size) ^ 1 << tallest ^ 1 << second;
        place_lower(size - 2, free, (front, back), counts, towers, &mut found);
        found.sort_unstable_by_key(|&(counts, _)| counts);
        Self {
            starts: std::array::from_fn(|pair| found.partition_point(|&(counts, _)| usize::from(counts) < pair) as u16),
            permutations: found.into_iter().map(|(_, permutation)| permutation).collect(),
        }
    }
}

/// Places the lowest `left` towers, tallest first: one is seen if it stands outside the `span` of the taller.
fn place_lower(
    left: usize,
    free: u32,
    span: (usize, usize),
    counts: [usize; 2],
    towers: u64,
    found: &mut Vec<(u8, u64)>,
) {
    let pair = |counts: [usize; 2]| ((counts[0] - 1) * LONGEST + counts[1] - 1) as u8;
    if left == 0 {
        found.push((pair(counts), towers));
    }
    for at in members(free) {
        let counts = [counts[0] + usize::from(at < span.0), counts[1] + usize::from(at > span.1)];
        let towers = towers | 1 << (8 * at + left - 1);
        if left == 1 {
            found.push((pair(counts), towers));
        } else {
            place_lower(left - 1, free ^ 1 << at, (span.0.min(at), span.1.max(at)), counts, towers, found);
        }
    }
}
