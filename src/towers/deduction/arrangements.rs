//! Arrangements: a candidate goes if no arrangement of its line that meets one count uses it.

use super::marks::PencilMarks;
use super::reason::{Reason, Sight};
use crate::limits::TOWERS_SIZE;
use crate::towers::line::{Effort, Filter, Lane, LineRule, LineStatus};

/// By distance from a count: the candidates of a cell. Those past the end of the line are empty.
pub(super) type LineCandidates = [u32; TOWERS_SIZE];

/// A line filter for each width of line.
pub(super) struct LineFilters {
    up_to_8: Filter<u8, 8>,
    up_to_16: Filter<u16, 16>,
    up_to_32: Filter<u32, 32>,
}

impl LineFilters {
    pub fn new() -> Self {
        Self {
            up_to_8: Filter::new(Effort::Exact),
            up_to_16: Filter::new(Effort::Exact),
            up_to_32: Filter::new(Effort::Exact),
        }
    }

    /// Keeps the candidates that some arrangement uses; false if there is no arrangement.
    #[inline(always)]
    pub fn narrow(&mut self, rule: LineRule, line: &mut LineCandidates) -> bool {
        match rule.size() {
            0..=8 => keep_supported(&mut self.up_to_8, rule, line),
            9..=16 => keep_supported(&mut self.up_to_16, rule, line),
            _ => keep_supported(&mut self.up_to_32, rule, line),
        }
    }

    pub fn has_arrangement(&mut self, marks: &PencilMarks, sight: Sight) -> bool {
        let rule = marks.rule.between(Some(sight.count), None);
        self.narrow(rule, &mut candidates_along(marks, sight))
    }

    pub fn arrangements(&mut self, marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
        let mut supported = candidates_along(marks, sight);
        let rule = marks.rule.between(Some(sight.count), None);
        // A line that has no arrangement at all is left as it is.
        self.narrow(rule, &mut supported);

        let mut changed = false;
        for (position, cell) in sight.side.sight(rule.size(), sight.index).enumerate() {
            changed |= marks.remove(cell, !supported[position]);
        }
        if changed {
            Some(Reason::Arrangements(sight))
        } else {
            None
        }
    }
}

#[inline(always)]
fn candidates_along(marks: &PencilMarks, sight: Sight) -> LineCandidates {
    let mut line = [0; TOWERS_SIZE];
    for (position, cell) in sight.side.sight(marks.rule.size(), sight.index).enumerate() {
        line[position] = marks.candidates[cell];
    }
    line
}

fn keep_supported<L: Lane, const W: usize>(
    filter: &mut Filter<L, W>,
    rule: LineRule,
    candidates: &mut LineCandidates,
) -> bool {
    let mut line = std::array::from_fn(|position| L::from_set(candidates[position]));
    if filter.apply(rule, &mut line) == LineStatus::Impossible {
        return false;
    }
    candidates[..W].copy_from_slice(&line.map(Into::into));
    true
}
