//! Percentile bootstrap intervals and a paired permutation test. All draws come from a fixed seed.

use crate::base::random;
use itertools::Itertools;
use rand::RngExt;

pub(super) const RESAMPLES: usize = 4000;
/// The level of the test, and the share of the resamples that an interval leaves out.
pub(super) const ALPHA: f64 = 0.05;
/// Up to this many pairs, the test tries every way to swap them.
const MAX_EXACT_PAIRS: usize = 12;
const SEED: u64 = 2026;

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let values = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
    let upper = *values.get(values.len() / 2)?;
    let lower = values[(values.len() - 1) / 2];
    Some(upper.midpoint(lower))
}

/// The interval of the mean, if there are two values or more.
pub(super) fn mean_interval(values: &[f64]) -> Option<[f64; 2]> {
    let over_one = values.iter().map(|&value| (value, 1.0)).collect_vec();
    ratio_interval(&over_one)
}

/// The sum of the first members over the sum of the second.
pub(super) fn ratio(pairs: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let mut numerator = 0.0;
    let mut denominator = 0.0;
    for (first, second) in pairs {
        numerator += first;
        denominator += second;
    }
    numerator / denominator
}

/// The interval of the [`ratio`], if there are two pairs or more. Pairs are drawn whole.
pub(super) fn ratio_interval(pairs: &[(f64, f64)]) -> Option<[f64; 2]> {
    if pairs.len() < 2 {
        return None;
    }
    let mut random = random::stream(SEED, 0);
    let mut ratios = Vec::with_capacity(RESAMPLES);
    for _ in 0..RESAMPLES {
        let draw = |_| pairs[random.random_range(0..pairs.len())];
        ratios.push(ratio((0..pairs.len()).map(draw)));
    }
    ratios.sort_by(f64::total_cmp);
    let tail = (RESAMPLES as f64 * ALPHA / 2.0).round() as usize;
    Some([ratios[tail], ratios[RESAMPLES - 1 - tail]])
}

/// The two-sided p-value: how often the two sums differ as much as they do, when the members of
/// each pair are swapped at random.
///
/// A bootstrap interval from a few pairs is too narrow, but this test keeps its level with any
/// number.
pub(super) fn permutation_test(pairs: &[(f64, f64)]) -> f64 {
    // Equal sums may be rounded differently.
    const TOLERANCE: f64 = 1e-9;
    let gap = |is_swapped: &mut dyn FnMut(usize) -> bool| {
        let mut sum: f64 = 0.0;
        for (index, (first, second)) in pairs.iter().enumerate() {
            sum += if is_swapped(index) {
                second - first
            } else {
                first - second
            };
        }
        sum.abs()
    };
    let observed = gap(&mut |_| false);
    let mut gaps = Vec::new();
    if pairs.len() <= MAX_EXACT_PAIRS {
        for swaps in 0..1u32 << pairs.len() {
            gaps.push(gap(&mut |index| (swaps >> index) & 1 == 1));
        }
    } else {
        // Counting the observed arrangement keeps the p-value from being too low.
        gaps.push(observed);
        let mut random = random::stream(SEED, 1);
        for _ in 0..RESAMPLES {
            gaps.push(gap(&mut |_| random.random()));
        }
    }
    let is_as_wide = |gap: &&f64| **gap >= observed * (1.0 - TOLERANCE);
    gaps.iter().filter(is_as_wide).count() as f64 / gaps.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pairs that differ by 1, of which the first member is the higher in `higher`.
    fn signs(higher: usize, lower: usize) -> Vec<(f64, f64)> {
        [vec![(2.0, 1.0); higher], vec![(1.0, 2.0); lower]].concat()
    }

    #[test]
    fn the_interval_of_a_share_has_the_quantiles_of_the_binomial_distribution() {
        // Of 10 fair coins, at most 1 shows heads in 1.1% of throws, and at most 2 in 5.5%.
        let values = [[0.0; 5], [1.0; 5]].concat();
        assert_eq!(mean_interval(&values), Some([0.2, 0.8]));
        assert_eq!(mean_interval(&[1.0]), None);
    }

    #[test]
    fn the_interval_of_many_values_is_that_of_the_normal_distribution() {
        // The mean of 1 to 100 is 50.5, and its standard error is sqrt(9999 / 12) / 10.
        let values = (1..=100).map(f64::from).collect_vec();
        let [low, high] = mean_interval(&values).unwrap();
        let half_width = 1.96 * 2.887;
        assert!((low - (50.5 - half_width)).abs() < 0.4, "{low}");
        assert!((high - (50.5 + half_width)).abs() < 0.4, "{high}");
    }

    #[test]
    fn pairing_takes_out_the_differences_between_puzzles() {
        let pairs = [1.0, 10.0, 1000.0].map(|time| (2.0 * time, time));
        assert_eq!(ratio_interval(&pairs), Some([2.0, 2.0]));
    }

    #[test]
    fn with_equal_differences_the_permutation_test_is_the_sign_test() {
        assert_eq!(permutation_test(&signs(5, 0)), 2.0 / 32.0);
        assert_eq!(permutation_test(&signs(1, 9)), 2.0 * 11.0 / 1024.0);
        assert_eq!(permutation_test(&signs(3, 3)), 1.0);
        // Of 20 fair coins, 15 or more agree in 2 * 21700 of the 2^20 throws.
        let sampled = permutation_test(&signs(15, 5));
        assert!((sampled - 0.0414).abs() < 0.01, "{sampled}");
    }

    #[test]
    fn the_sampled_permutation_test_is_close_to_a_full_enumeration() {
        // Of the 32768 ways to sign these, 1726 give a sum at least as far from zero.
        let differences = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48];
        let pairs = differences.map(|difference| (f64::from(difference), 0.0));
        let sampled = permutation_test(&pairs);
        assert!((sampled - 1726.0 / 32768.0).abs() < 0.01, "{sampled}");
    }
}
