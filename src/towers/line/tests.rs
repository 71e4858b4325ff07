//! The filters against a brute force over all arrangements, and against each other.

use super::maxima::MaximaFilter;
use super::rule::LineRule;
use super::walk::SubsetWalk;
use super::{avx2, singles, table};
use crate::base::random::{Random, stream};
use itertools::Itertools;
use rand::RngExt;

const LINES: u64 = 4000;

struct Arrangements {
    /// For each cell, the symbols that it has in some arrangement that meets the counts.
    union: Vec<u32>,
    /// Whether every arrangement that fits the cells meets the counts.
    all_meet_counts: bool,
}

fn score<'a>(rule: LineRule, heights: impl Iterator<Item = &'a usize>) -> usize {
    let mut tallest = 0;
    let mut score = 0;
    for &height in heights {
        if height > tallest {
            tallest = height;
            score += if rule.sums { height } else { 1 };
        }
    }
    score
}

fn meets_counts(rule: LineRule, heights: &[usize]) -> bool {
    let [near, far] = rule.counts.map(usize::from);
    (near == 0 || near == score(rule, heights.iter()))
        && (far == 0 || far == score(rule, heights.iter().rev()))
}

fn brute_force(rule: LineRule, cells: &[u32]) -> Arrangements {
    let mut found = Arrangements {
        union: vec![0; cells.len()],
        all_meet_counts: true,
    };
    let symbol_of = |height: usize| 1 << (height - rule.lowest());
    let heights = (1..=rule.size()).map(|piece| piece.saturating_sub(rule.parks.into()));
    for line in heights.permutations(rule.size()) {
        let fits = (0..line.len()).all(|at| (cells[at] & symbol_of(line[at])) != 0);
        if !fits {
            continue;
        }
        if meets_counts(rule, &line) {
            for (cell, &height) in found.union.iter_mut().zip(&line) {
                *cell |= symbol_of(height);
            }
        } else {
            found.all_meet_counts = false;
        }
    }
    found
}

/// The rule with random counts, and random candidates for its cells.
fn random_line(random: &mut Random, mut rule: LineRule) -> (LineRule, Vec<u32>) {
    let largest_count = if rule.sums { 2 * rule.size } else { rule.size };
    for count in &mut rule.counts {
        if random.random_bool(0.8) {
            *count = random.random_range(0..=largest_count).into();
        }
    }
    let density = random.random_range(0.3..1.0);
    let mut cells = vec![0; rule.size()];
    for cell in &mut cells {
        for symbol in 0..rule.size() {
            *cell |= u32::from(random.random_bool(density)) << symbol;
        }
        *cell &= rule.all_symbols();
    }
    (rule, cells)
}

/// A line of up to six cells, perhaps with parks and sums.
fn random_variant_line(index: u64) -> (LineRule, Vec<u32>) {
    let mut random = stream(7, index);
    let size: u8 = random.random_range(1..=6);
    let rule = LineRule {
        size,
        parks: random.random_range(0..size.min(3)),
        sums: random.random_bool(0.4),
        counts: [0; 2],
    };
    random_line(&mut random, rule)
}

/// A line of two to eight cells, under the plain rules.
fn random_plain_line(index: u64) -> (LineRule, Vec<u32>) {
    let mut random = stream(7, index);
    let rule = LineRule {
        size: random.random_range(2..=8),
        ..LineRule::default()
    };
    random_line(&mut random, rule)
}

/// The cells as the table takes them.
fn packed(cells: &[u32]) -> u64 {
    let mut word = 0;
    for (at, &cell) in cells.iter().enumerate() {
        word |= u64::from(cell) << (8 * at);
    }
    word
}

#[test]
fn the_walk_keeps_exactly_the_symbols_of_some_arrangement() {
    let mut walk = SubsetWalk::default();
    for (rule, cells) in (0..LINES).map(random_variant_line) {
        let expected = brute_force(rule, &cells).union;
        let mut narrowed = cells.clone();
        let is_possible = walk.filter(rule, &mut narrowed);
        assert_eq!(is_possible, expected[0] != 0, "{rule:?} {cells:?}");
        assert_eq!(narrowed, expected, "{rule:?} {cells:?}");
    }
}

#[test]
fn the_partial_filters_lose_no_arrangement() {
    let mut maxima = MaximaFilter::default();
    for (rule, cells) in (0..LINES).map(random_variant_line) {
        let needed = brute_force(rule, &cells).union;
        if needed[0] == 0 {
            continue;
        }
        let mut kept = cells.clone();
        assert!(singles::filter(rule, &mut kept), "{rule:?} {cells:?}");
        assert!(maxima.filter(rule, &mut kept), "{rule:?} {cells:?}");
        for (needed, kept) in needed.iter().zip(&kept) {
            assert_eq!(needed & !kept, 0, "{rule:?} {cells:?}");
        }
    }
}

#[test]
fn a_settled_line_meets_its_counts_in_every_arrangement() {
    let mut settled_lines = 0;
    for (rule, cells) in (0..LINES).map(random_variant_line) {
        let found = brute_force(rule, &cells);
        if found.union[0] != 0 && rule.has_counts() && rule.is_settled(&cells) {
            assert!(found.all_meet_counts, "{rule:?} {cells:?}");
            settled_lines += 1;
        }
    }
    assert!(settled_lines > 100, "{settled_lines}");
}

#[test]
fn the_table_agrees_with_the_walk() {
    let mut walk = SubsetWalk::default();
    for (rule, cells) in (0..LINES).map(random_plain_line) {
        if !table::takes(rule) {
            continue;
        }
        let mut expected = cells.clone();
        walk.filter(rule, &mut expected);
        let narrowed = table::filter(rule, packed(&cells));
        assert_eq!(narrowed, packed(&expected), "{rule:?} {cells:?}");
    }
}

#[test]
fn the_vector_scan_agrees_with_the_scalar_one() {
    if !avx2::can_run_test("the_vector_scan_agrees_with_the_scalar_one") {
        return;
    }
    for (rule, cells) in (0..LINES).map(random_plain_line) {
        let [near, far] = rule.counts.map(usize::from);
        if near == 0 || far == 0 {
            continue;
        }
        let key = table::key(near, far);
        let vector = table::filter(rule, packed(&cells));
        let scalar = table::scan(rule.size(), key..key + 1, packed(&cells));
        assert_eq!(vector, scalar, "{rule:?} {cells:?}");
    }
}
