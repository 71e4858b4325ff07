//! Arrangements: a candidate goes if no arrangement of its line that meets one count uses it.

use super::marks::PencilMarks;
use super::reason::{Reason, Sight};
use crate::limits::TOWERS_SIZE;
use crate::towers::line::{Effort, Filter, Lane, LineRule, LineStatus};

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

    pub fn arrangements(&mut self, marks: &mut PencilMarks, sight: Sight) -> Option<Reason> {
        let size = marks.rule.size();
        let cells = sight.side.sight(size, sight.index);
        let mut supported = [0; TOWERS_SIZE];
        for (position, cell) in cells.clone().enumerate() {
            supported[position] = marks.candidates[cell];
        }

        let rule = marks.rule.between(Some(sight.count), None);
        match size {
            0..=8 => keep_supported(&mut self.up_to_8, rule, &mut supported),
            9..=16 => keep_supported(&mut self.up_to_16, rule, &mut supported),
            _ => keep_supported(&mut self.up_to_32, rule, &mut supported),
        }

        let mut changed = false;
        for (position, cell) in cells.enumerate() {
            changed |= marks.remove(cell, !supported[position]);
        }
        if changed {
            Some(Reason::Arrangements(sight))
        } else {
            None
        }
    }
}

/// Narrows the candidates of a line. One that has no arrangement at all is left as it is.
fn keep_supported<L: Lane, const W: usize>(
    filter: &mut Filter<L, W>,
    rule: LineRule,
    candidates: &mut [u32],
) {
    let mut line = std::array::from_fn(|position| L::from_set(candidates[position]));
    if filter.apply(rule, &mut line) != LineStatus::Impossible {
        candidates[..W].copy_from_slice(&line.map(Into::into));
    }
}
