//! The easy techniques that rest on counts.
//!
//! A *position* is a cell's distance from the count, from 0. With parks, symbol and height are the
//! same number; without them, the symbol is one less.

use super::marks::{LOWEST_SYMBOL, PencilMarks};
use super::reason::{Reason, Sight};
use crate::base::bits::{below, smallest};
use crate::limits::TOWERS_SIZE;

/// A line as one count sees it.
struct SightLine {
    /// By position: the cell.
    cells: [usize; TOWERS_SIZE],
    /// By height: the position at which it is placed.
    position_of: [Option<u8>; TOWERS_SIZE + 1],
}

impl SightLine {
    fn new(marks: &PencilMarks, sight: Sight) -> Self {
        let mut line = Self {
            cells: [0; TOWERS_SIZE],
            position_of: [None; TOWERS_SIZE + 1],
        };
        for (position, cell) in sight.side.sight(marks.rule.size(), sight.index).enumerate() {
            line.cells[position] = cell;
            if marks.placed[cell] && marks.candidates[cell] != 0 {
                let height = marks.height_of(smallest(marks.candidates[cell]));
                line.position_of[height] = Some(position as u8);
            }
        }
        line
    }

    /// Whether a tower is unplaced, or placed nearer to the count than `position`.
    fn may_stand_before(&self, height: usize, position: usize) -> bool {
        self.position_of[height].is_none_or(|own| usize::from(own) < position)
    }
}

/// A count that sees every tower fixes their order, and one that sees only the tallest puts it
/// first.
pub(super) fn one_or_all(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    let rule = marks.rule;
    let count_of_all: usize = (1..=rule.tallest()).map(|height| rule.weight(height)).sum();
    if sight.count == count_of_all {
        sees_all(marks, sight)
    } else if sight.count == rule.weight(rule.tallest()) {
        sees_one(marks, sight)
    } else {
        None
    }
}

fn sees_all(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    let parks = usize::from(marks.rule.parks);
    let mut changed = false;
    for (position, cell) in sight.side.sight(marks.rule.size(), sight.index).enumerate() {
        let height = position + 1;
        if parks == 0 {
            changed |= marks.place(cell, marks.symbol_of(height));
        } else {
            // Each park in front of the cell makes its tower one lower.
            let up_to_height = below((height + 1).min(TOWERS_SIZE));
            let too_low = below(height.saturating_sub(parks));
            let possible = (up_to_height & !too_low) | LOWEST_SYMBOL;
            changed |= marks.remove(cell, !possible);
        }
    }
    if changed {
        Some(Reason::SeesAll(sight))
    } else {
        None
    }
}

fn sees_one(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    let first = sight.side.sight(marks.rule.size(), sight.index).next()?;
    let tallest = marks.symbol_of(marks.rule.tallest());
    let changed = if marks.rule.parks == 0 {
        marks.place(first, tallest)
    } else {
        marks.remove(first, !((1 << tallest) | LOWEST_SYMBOL))
    };
    if changed {
        Some(Reason::SeesOne(sight))
    } else {
        None
    }
}

/// Two facing counts that add up to the size plus one see every tower, so they fix the tallest.
pub(super) fn facing_counts(marks: &mut PencilMarks, near: Sight, far: Sight) -> Option<Reason> {
    let size = marks.rule.size();
    if has_parks_or_sums(marks) || near.count + far.count != size + 1 {
        return None;
    }
    let cell = near.side.sight(size, near.index).nth(near.count - 1)?;
    let changed = marks.place(cell, marks.symbol_of(size));
    if changed {
        Some(Reason::FacingCounts(near, far))
    } else {
        None
    }
}

/// Rules out a tower at the positions nearest to a count, for as long as the count could not be
/// met. All that can be seen are the cells in front, the tower, and taller towers not known to be
/// hidden.
pub(super) fn edge_limit(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    let line = SightLine::new(marks, sight);
    let rule = marks.rule;
    let tallest = rule.tallest();
    // Of the towers taller than `height`: the most that they add, and the nearest placed one.
    let mut from_taller = 0;
    let mut nearest_taller = usize::MAX;
    let mut changed = false;
    for height in (1..=tallest).rev() {
        // The first tower is always seen, and so is the tallest.
        let overshoots_if_first =
            height < tallest && rule.weight(height) + rule.weight(tallest) > sight.count;
        let mut most_seen = from_taller + rule.weight(height);
        for position in 0..rule.size() {
            let overshoots = position == 0 && overshoots_if_first;
            if most_seen >= sight.count && !overshoots {
                break;
            }
            changed |= marks.remove(line.cells[position], 1 << marks.symbol_of(height));
            // One more cell in front may hold a lower tower. A taller one is counted already.
            most_seen += if rule.sums {
                height.saturating_sub(position + 1)
            } else {
                1
            };
        }
        if line.may_stand_before(height, nearest_taller) {
            from_taller += rule.weight(height);
        }
        if let Some(position) = line.position_of[height] {
            nearest_taller = nearest_taller.min(position.into());
        }
    }
    if changed {
        Some(Reason::EdgeLimit(sight))
    } else {
        None
    }
}

/// When the tallest towers are placed and show one short of the count, the first cell must be the
/// tallest of the cells in front of them.
pub(super) fn nearly_satisfied(marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
    if has_parks_or_sums(marks) {
        return None;
    }
    let line = SightLine::new(marks, sight);
    let size = marks.rule.size();
    let mut seen = 0;
    // The number of cells in front of those tallest towers.
    let mut front = size;
    for height in (1..=size).rev() {
        let Some(position) = line.position_of[height].map(usize::from) else {
            break;
        };
        seen += usize::from(position < front);
        front = front.min(position);
    }
    if seen + 1 != sight.count || front < 2 {
        return None;
    }

    // The first cell hides `front - 1` others, so it is none of the lowest that many.
    let available = (1..=size).filter(|&height| line.may_stand_before(height, front));
    let mut too_low = 0;
    for height in available.take(front - 1) {
        too_low |= 1 << marks.symbol_of(height);
    }
    let changed = marks.remove(line.cells[0], too_low);
    if changed {
        Some(Reason::NearlySatisfied { sight, front })
    } else {
        None
    }
}

pub(super) fn has_parks_or_sums(marks: &PencilMarks) -> bool {
    marks.rule.parks > 0 || marks.rule.sums
}
