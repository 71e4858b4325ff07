//! A partial filter for one count, by running maxima: it follows the paths through (position,
//! score so far, tallest so far).
//!
//! It forgets which lower heights are used up, so it takes time in size × count instead of 2^size.
//! The sets here hold heights, not symbols: bit `h` is height `h`. In a cell's set, bit 0 is the
//! park; in a set of running maxima, it means "no tower yet".

use super::rule::LineRule;
use crate::base::bits::members;
use crate::limits::TOWERS_SIZE;

/// The set that holds only height 0.
const HEIGHT_ZERO: u64 = 1;

/// Scratch space, kept between calls.
#[derive(Default)]
pub struct MaximaFilter {
    /// At `cells * (count + 1) + score`: what the running maximum can be, after that many cells
    /// and with that score.
    maxima: Vec<u64>,
}

impl MaximaFilter {
    /// Narrows the cells by both of the rule's counts; false if one cannot be met.
    pub fn filter(&mut self, rule: LineRule, cells: &mut [u32]) -> bool {
        debug_assert_eq!(cells.len(), rule.size());
        for count in rule.counts.map(usize::from) {
            if count != 0 && !self.keep_counts(rule, count, |score| score == count, cells) {
                return false;
            }
            // The far count looks from the other end, and the second reversal undoes the first.
            cells.reverse();
        }
        true
    }

    /// The counts, up to `largest`, that the cells may show from the front. The rule's own counts
    /// play no part. On a filled line this is exact.
    pub fn possible_counts(
        &mut self,
        rule: LineRule,
        largest: usize,
        cells: &[u32],
    ) -> impl DoubleEndedIterator<Item = usize> + Clone + use<'_> {
        self.find_paths(rule, largest, cells);
        let last = &self.maxima[cells.len() * (largest + 1)..];
        (0..=largest).filter(|&score| last[score] != 0)
    }

    /// Narrows the cells so that they show a wanted count from the front; false if they cannot.
    /// No count above `largest` is wanted.
    #[inline(always)]
    pub fn keep_counts(
        &mut self,
        rule: LineRule,
        largest: usize,
        is_wanted: impl Fn(usize) -> bool,
        cells: &mut [u32],
    ) -> bool {
        self.find_paths(rule, largest, cells);
        let mut endings = 0;
        let last = &mut self.maxima[cells.len() * (largest + 1)..];
        for (score, maxima) in last.iter_mut().enumerate() {
            if !is_wanted(score) {
                *maxima = 0;
            }
            endings |= *maxima;
        }
        if endings == 0 {
            return false;
        }
        self.keep_supported(rule, largest, cells);
        true
    }

    /// Finds the states that can be reached from the front, with scores up to `count`.
    #[inline(always)]
    fn find_paths(&mut self, rule: LineRule, count: usize, cells: &[u32]) {
        let width = count + 1;
        let allowed = allowed_maxima(rule, cells);
        self.maxima.clear();
        self.maxima.resize((cells.len() + 1) * width, 0);
        self.maxima[0] = HEIGHT_ZERO;
        for (at, &cell) in cells.iter().enumerate() {
            let heights = heights_of(rule, cell);
            let (here, next) = self.maxima[at * width..][..2 * width].split_at_mut(width);
            for score in 0..width {
                let staying = here[score] & maxima_that_hide(heights);
                next[score] = (next[score] | staying) & allowed[at];
                let visible = heights & above_smallest(here[score]);
                for_each_weight(rule, visible, |towers, weight| {
                    if let Some(maxima) = next.get_mut(score + weight) {
                        *maxima |= towers;
                    }
                });
            }
        }
    }

    /// Going back, cuts each layer down to the states from which the count can still be met, and
    /// each cell down to the heights that lead from one such state to another.
    #[inline(always)]
    fn keep_supported(&mut self, rule: LineRule, count: usize, cells: &mut [u32]) {
        let width = count + 1;
        for (at, cell) in cells.iter_mut().enumerate().rev() {
            let heights = heights_of(rule, *cell);
            let (here, next) = self.maxima[at * width..][..2 * width].split_at_mut(width);
            let mut supported = 0;
            for score in 0..width {
                let staying = here[score] & next[score] & maxima_that_hide(heights);
                let visible = heights & above_smallest(here[score]);
                let mut rising = 0;
                for_each_weight(rule, visible, |towers, weight| {
                    rising |= towers & next.get(score + weight).unwrap_or(&0);
                });
                // A park is hidden even where there is no tower yet.
                let hidden = below_largest(staying) | u64::from(staying != 0);
                supported |= rising | hidden;
                here[score] = staying | (here[score] & below_largest(rising));
            }
            *cell &= (supported >> rule.lowest()) as u32;
        }
    }
}

fn heights_of(rule: LineRule, symbols: u32) -> u64 {
    u64::from(symbols) << rule.lowest()
}

/// Every number above the set's smallest member; nothing for the empty set.
fn above_smallest(set: u64) -> u64 {
    set ^ set.wrapping_neg()
}

/// Every number below the set's largest member; nothing for the empty set.
fn below_largest(set: u64) -> u64 {
    set.checked_ilog2().map_or(0, |largest| (1 << largest) - 1)
}

/// The running maxima behind which a cell with these heights can hide.
fn maxima_that_hide(heights: u64) -> u64 {
    if (heights & HEIGHT_ZERO) != 0 {
        !0
    } else {
        above_smallest(heights)
    }
}

/// Visits the heights in groups that add the same weight to the score.
#[inline(always)]
fn for_each_weight(rule: LineRule, heights: u64, mut visit: impl FnMut(u64, usize)) {
    if rule.sums {
        for height in members(heights) {
            visit(1 << height, height);
        }
    } else {
        visit(heights, 1);
    }
}

/// For each position, what the running maximum can be, given that heights do not repeat.
fn allowed_maxima(rule: LineRule, cells: &[u32]) -> [u64; TOWERS_SIZE] {
    let mut allowed = [0; TOWERS_SIZE];
    let towers = heights_of(rule, rule.all_symbols()) & !HEIGHT_ZERO;

    // The cells so far hold every height that no later cell can.
    let mut later = 0;
    for (maxima, &cell) in allowed.iter_mut().zip(cells).rev() {
        *maxima = !below_largest(towers & !later);
        later |= heights_of(rule, cell);
    }

    // They also hold different heights, so the tallest has enough lower ones below it.
    let mut earlier = 0;
    for (at, (maxima, &cell)) in allowed.iter_mut().zip(cells).enumerate() {
        earlier |= heights_of(rule, cell) & towers;
        if let Some(lower_towers) = at.checked_sub(rule.parks.into()) {
            let mut tall_enough = earlier;
            for _ in 0..lower_towers {
                tall_enough &= tall_enough.wrapping_sub(1);
            }
            *maxima &= tall_enough | above_smallest(tall_enough);
        }
    }
    allowed
}
