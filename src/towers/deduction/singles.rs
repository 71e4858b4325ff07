//! Singles: a cell with one height left, and a height with one cell left.

use super::marks::{LOWEST_SYMBOL, PencilMarks};
use super::reason::Reason;
use crate::base::bits::smallest;

/// Places the first open cell of the group that has one candidate.
pub(super) fn naked_single(marks: &mut PencilMarks, group: usize) -> Option<Reason> {
    let is_single = |&cell: &usize| !marks.placed[cell] && marks.candidates[cell].is_power_of_two();
    let cell = marks.groups[group].iter().copied().find(is_single)?;
    marks.place(cell, smallest(marks.candidates[cell]));
    Some(Reason::NakedSingle { cell })
}

/// Places the first open cell of the group that has a symbol with no other cell to go to.
pub(super) fn hidden_single(marks: &mut PencilMarks, group: usize) -> Option<Reason> {
    let mut at_least_once = 0;
    let mut at_least_twice = 0;
    let mut possible_parks = 0;
    for &cell in &marks.groups[group] {
        let symbols = marks.candidates[cell];
        at_least_twice |= at_least_once & symbols;
        at_least_once |= symbols;
        possible_parks += symbols & LOWEST_SYMBOL;
    }
    let mut forced = at_least_once & !at_least_twice;
    // Several parks are forced when just as many cells can hold one.
    if possible_parks == u32::from(marks.rule.parks) {
        forced |= marks.rule.repeated();
    }

    let is_forced = |&cell: &usize| !marks.placed[cell] && (marks.candidates[cell] & forced) != 0;
    let cell = marks.groups[group].iter().copied().find(is_forced)?;
    let symbol = smallest(marks.candidates[cell] & forced);
    marks.place(cell, symbol);
    Some(Reason::HiddenSingle { group, symbol })
}
