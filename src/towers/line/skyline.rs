//! A partial filter for one count: paths through (position, score so far, tallest so far).
//!
//! It forgets which lower heights are used up, so it takes time in size × count instead of 2^size.
//! Each (position, score) holds a bit set of the heights that the tallest so far can be; bit 0 is "none yet".

use super::{LineRule, TOWERS_SIZE};
use crate::base::bits::members;

/// Scratch space, kept between calls.
#[derive(Default)]
pub struct Skyline {
    reached: Vec<u64>,
}

/// Every number above the set's least member; nothing for the empty set.
fn above_least(set: u64) -> u64 {
    set ^ set.wrapping_neg()
}

/// Every number below the set's largest member.
fn below_most(set: u64) -> u64 {
    set.checked_ilog2().map_or(0, |most| (1 << most) - 1)
}

/// The running maxima behind which a cell with these heights can hide.
fn hiding(heights: u64) -> u64 {
    if heights & 1 != 0 {
        !0
    } else {
        above_least(heights)
    }
}

impl Skyline {
    /// Narrows the cells by both of the rule's counts; false if one cannot be met.
    pub fn filter(&mut self, rule: LineRule, cells: &mut [u32]) -> bool {
        rule.counts.into_iter().all(|count| {
            let possible = count == 0 || self.filter_from_front(rule, count.into(), cells);
            cells.reverse();
            possible
        })
    }

    fn filter_from_front(&mut self, rule: LineRule, count: usize, cells: &mut [u32]) -> bool {
        let (size, width) = (cells.len(), count + 1);
        let floors = floors(rule, cells);
        self.reached.clear();
        self.reached.resize((size + 1) * width, 0);
        self.reached[0] = 1;
        for (at, &cell) in cells.iter().enumerate() {
            let heights = u64::from(cell) << rule.lowest();
            let (here, next) = self.reached[at * width..][..2 * width].split_at_mut(width);
            for score in 0..width {
                next[score] = (next[score] | here[score] & hiding(heights)) & floors[at];
                rises(rule, heights & above_least(here[score]), |rise, worth| {
                    if let Some(slot) = next.get_mut(score + worth) {
                        *slot |= rise;
                    }
                });
            }
        }
        self.reached[size * width..][..count].fill(0);
        if self.reached[size * width + count] == 0 {
            return false;
        }
        // Going back, each layer is cut down to the states from which the count can still be met.
        for (at, cell) in cells.iter_mut().enumerate().rev() {
            let heights = u64::from(*cell) << rule.lowest();
            let (here, next) = self.reached[at * width..][..2 * width].split_at_mut(width);
            let mut supported = 0;
            for score in 0..width {
                let staying = here[score] & next[score] & hiding(heights);
                let mut rising = 0;
                rises(rule, heights & above_least(here[score]), |rise, worth| {
                    rising |= rise & next.get(score + worth).unwrap_or(&0)
                });
                supported |= rising | below_most(staying) | u64::from(staying != 0);
                here[score] = staying | here[score] & below_most(rising);
            }
            *cell &= (supported >> rule.lowest()) as u32;
        }
        true
    }
}

/// Visits the heights in groups that add the same to the score.
#[inline(always)]
fn rises(rule: LineRule, heights: u64, mut visit: impl FnMut(u64, usize)) {
    if rule.sums {
        members(heights).for_each(|height| visit(1 << height, height));
    } else {
        visit(heights, 1);
    }
}

/// For each position, what the tallest so far can be, given that heights do not repeat: the cells so far
/// need enough different heights, and they hold every height that no later cell can.
fn floors(rule: LineRule, cells: &[u32]) -> [u64; TOWERS_SIZE] {
    let mut floors = [0; TOWERS_SIZE];
    let towers = u64::from(rule.all_symbols()) << rule.lowest() & !1;
    let mut later = 0;
    for (floor, &cell) in floors.iter_mut().zip(cells).rev() {
        *floor = !below_most(towers & !later);
        later |= u64::from(cell) << rule.lowest();
    }
    let mut earlier = 0;
    for (at, (floor, &cell)) in floors.iter_mut().zip(cells).enumerate() {
        earlier |= u64::from(cell) << rule.lowest() & towers;
        if let Some(lower) = at.checked_sub(rule.parks.into()) {
            let rest = (0..lower).fold(earlier, |set, _| set & set.wrapping_sub(1));
            *floor &= rest | rest.wrapping_neg();
        }
    }
    floors
}
