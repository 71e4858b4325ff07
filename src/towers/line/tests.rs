use super::*;
use itertools::Itertools;
use rand::RngExt;

/// The union of the arrangements that fit, and whether the counts excluded none of them.
fn brute_force(rule: LineRule, cells: &[u32]) -> (Vec<u32>, bool) {
    let score = |line: &mut dyn Iterator<Item = &usize>| {
        line.fold((0, 0), |(top, sum), &h| {
            if h > top {
                (h, sum + if rule.sums { h } else { 1 })
            } else {
                (top, sum)
            }
        })
        .1
    };
    let heights = (1..=rule.size()).map(|piece| piece.saturating_sub(rule.parks.into()));
    let (mut union, mut settled) = (vec![0; cells.len()], true);
    for line in heights.permutations(rule.size()) {
        if line
            .iter()
            .zip(cells)
            .all(|(h, cell)| cell >> (h - rule.lowest()) & 1 == 1)
        {
            let scores = [score(&mut line.iter()), score(&mut line.iter().rev())];
            if rule
                .counts
                .iter()
                .zip(scores)
                .all(|(&count, score)| count == 0 || usize::from(count) == score)
            {
                union
                    .iter_mut()
                    .zip(&line)
                    .for_each(|(cell, h)| *cell |= 1 << (h - rule.lowest()));
            } else {
                settled = false;
            }
        }
    }
    (union, settled)
}

fn random_lines(
    count: u64,
    sizes: std::ops::RangeInclusive<u8>,
    variants: bool,
) -> impl Iterator<Item = (LineRule, Vec<u32>)> {
    (0..count).map(move |index| {
        let mut random = crate::base::random::stream(7, index);
        let size = random.random_range(sizes.clone());
        let (parks, sums) = if variants {
            (random.random_range(0..size.min(3)), random.random_bool(0.4))
        } else {
            (0, false)
        };
        let counts = [0; 2].map(|_| {
            random.random_range(0..=u16::from(size) * if sums { 2 } else { 1 })
                * u16::from(random.random_bool(0.8))
        });
        let rule = LineRule {
            size,
            parks,
            sums,
            counts,
        };
        let density = random.random_range(0.3..1.0);
        let cells = (0..size).map(|_| {
            (0..32)
                .map(|bit| u32::from(random.random_bool(density)) << bit)
                .sum::<u32>()
                & rule.all_symbols()
        });
        (rule, cells.collect())
    })
}

fn packed(cells: &[u32]) -> u64 {
    cells
        .iter()
        .rev()
        .fold(0, |word, &cell| word << 8 | u64::from(cell))
}

#[test]
fn the_walk_is_exact_and_the_partial_filters_lose_no_arrangement() {
    let (mut walk, mut skyline) = (walk::Walk::default(), skyline::Skyline::default());
    for (rule, cells) in random_lines(4000, 1..=6, true) {
        let (expected, settled) = brute_force(rule, &cells);
        let mut exact = cells.clone();
        assert_eq!(
            walk.filter(rule, &mut exact),
            expected[0] != 0,
            "{rule:?} {cells:?}"
        );
        assert_eq!(exact, expected, "{rule:?} {cells:?}");
        if expected[0] != 0 {
            assert!(settled || !rule.is_settled(&cells), "{rule:?} {cells:?}");
            let mut partial = cells.clone();
            assert!(
                singles::filter(rule, &mut partial) && skyline.filter(rule, &mut partial),
                "{rule:?} {cells:?}"
            );
            assert!(
                expected
                    .iter()
                    .zip(&partial)
                    .all(|(needed, kept)| needed & !kept == 0),
                "{rule:?} {cells:?}"
            );
        }
    }
}

#[test]
fn the_table_agrees_with_the_walk() {
    let mut walk = walk::Walk::default();
    for (rule, cells) in random_lines(4000, 2..=8, false).filter(|&(rule, _)| table::takes(rule)) {
        let mut expected = cells.clone();
        walk.filter(rule, &mut expected);
        assert_eq!(
            table::filter(rule, packed(&cells)),
            packed(&expected),
            "{rule:?} {cells:?}"
        );
    }
}

#[test]
fn the_vector_scan_agrees_with_the_scalar_one() {
    for (rule, cells) in
        random_lines(4000, 2..=8, false).filter(|(rule, _)| !rule.counts.contains(&0))
    {
        let pair = usize::from((rule.counts[0] - 1) * 8 + rule.counts[1] - 1);
        assert_eq!(
            table::filter(rule, packed(&cells)),
            table::scan(rule.size(), (pair, pair + 1), packed(&cells))
        );
    }
}
