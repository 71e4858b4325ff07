//! The direct rules: cases of arrangements that people see at a glance.
//!
//! None rules out anything that arrangements would keep, so the levels are the same with and
//! without them. They hold without parks and sums, where a symbol is its height less one. A
//! *position* is a cell's distance from the count, from 0.

use super::counts::has_parks_or_sums;
use super::marks::PencilMarks;
use super::reason::{Reason, Sight, Stretch};
use crate::base::bits::{below, largest, smallest};
use crate::towers::line::has_exact_filter;

/// Where arrangements are found only in part, a direct rule could find more and lower a level.
fn applies(marks: &PencilMarks) -> bool {
    !has_parks_or_sums(marks) && has_exact_filter(marks.rule)
}

/// A count of 2 sees the first tower and the tallest, so all between them are lower than the first.
pub(super) fn count_of_two(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    if sight.count != 2 || !applies(marks) {
        return None;
    }
    let cells = marks.cells_along(sight);
    let tallest = marks.symbol_of(cells.len());
    if marks.height_at(cells[0]) == Some(1) && marks.place(cells[1], tallest) {
        return Some(Reason::LowestFirst(sight));
    }
    if marks.remove(cells[1], 1 << (tallest - 1)) {
        return Some(Reason::SecondTallestSecond(sight));
    }

    // The first tower hides at most `height - 1` others, and then the tallest must come.
    let height = marks.height_of(largest(marks.candidates[cells[0]]));
    let mut changed = false;
    for &cell in cells.iter().skip(height + 1) {
        changed |= marks.remove(cell, 1 << tallest);
    }
    if changed {
        return Some(Reason::LowFirst { sight, height });
    }

    // The other way round, it must hide the `position - 1` cells that cannot hold the tallest.
    let position = (1..cells.len()).find(|&position| marks.allows(cells[position], tallest))?;
    if marks.remove(cells[0], below(position - 1)) {
        Some(Reason::TallestFar(sight))
    } else {
        None
    }
}

/// When the towers that are sure to be seen meet the count, any other is hidden.
pub(super) fn count_met(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    let line = OpenLine::new(marks, sight)?;
    let Stretch { start, end } = line.stretch;
    if start == 0 {
        return None;
    }
    let size = line.cells.len();
    let would_be_seen = !below(line.tallest_in_front);
    let is_tallest_placed = end < size;
    if !is_tallest_placed {
        let others = would_be_seen & below(marks.symbol_of(size));
        if line.seen + 1 == sight.count && marks.remove(line.cells[start], others) {
            let position = start;
            return Some(Reason::LacksOnlyTallest { sight, position });
        }
        return None;
    }
    if line.seen != sight.count {
        return None;
    }
    let mut changed = false;
    for &cell in &line.cells[start..end] {
        changed |= marks.remove(cell, would_be_seen);
    }
    if changed {
        Some(Reason::CountMet(sight, line.stretch))
    } else {
        None
    }
}

/// When a count lacks as many towers as its open stretch has cells, they rise in order.
pub(super) fn staircase(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    let line = OpenLine::new(marks, sight)?;
    let Stretch { start, end } = line.stretch;
    if line.seen + (end - start) != sight.count {
        return None;
    }
    let candidates = line.cells.iter().map(|&cell| marks.candidates[cell]);
    let mut candidates: Vec<u32> = candidates.collect();
    keep_rising(&mut candidates, line.stretch);
    let mut changed = false;
    for (&cell, &kept) in line.cells.iter().zip(&candidates) {
        changed |= marks.remove(cell, !kept);
    }
    if changed {
        Some(Reason::Staircase(sight, line.stretch))
    } else {
        None
    }
}

/// Narrows the stretch of a line so that each of its cells is taller than all in front of it.
pub(super) fn keep_rising(line: &mut [u32], Stretch { start, end }: Stretch) {
    let mut too_low = 0;
    for (position, symbols) in line[..end].iter_mut().enumerate() {
        if position >= start {
            *symbols &= !too_low;
        }
        if *symbols != 0 {
            too_low |= below(smallest(*symbols) + 1);
        }
    }
    let mut low_enough = u32::MAX;
    for symbols in line[start..end].iter_mut().rev() {
        *symbols &= low_enough;
        if *symbols != 0 {
            low_enough = below(largest(*symbols));
        }
    }
}

/// A line in which it is not yet known what the count sees.
struct OpenLine {
    /// By position.
    cells: Vec<usize>,
    /// Never empty.
    stretch: Stretch,
    /// How many towers are seen outside the stretch.
    seen: usize,
    /// The greatest height in front of the stretch, or 0.
    tallest_in_front: usize,
}

impl OpenLine {
    fn new(marks: &PencilMarks, sight: Sight) -> Option<Self> {
        if !applies(marks) {
            return None;
        }
        let cells = marks.cells_along(sight);
        let mut seen = 0;
        let mut start = 0;
        let mut tallest_in_front = 0;
        for height in cells.iter().map_while(|&cell| marks.height_at(cell)) {
            seen += usize::from(height > tallest_in_front);
            tallest_in_front = tallest_in_front.max(height);
            start += 1;
        }
        let mut end = cells.len();
        for height in (1..=cells.len()).rev() {
            let has_height = |&cell: &usize| marks.height_at(cell) == Some(height);
            let Some(position) = cells.iter().position(has_height) else {
                break;
            };
            seen += usize::from(position < end);
            end = end.min(position);
        }
        if start >= end {
            return None;
        }
        Some(Self {
            cells,
            stretch: Stretch { start, end },
            seen,
            tallest_in_front,
        })
    }
}
