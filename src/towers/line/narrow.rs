//! The choice of filter for a line.
//!
//! The result depends only on the line, its rule and the effort, so it can be cached.

use super::lane::Lane;
use super::maxima::MaximaFilter;
use super::rule::LineRule;
use super::walk::{self, SubsetWalk};
use super::{singles, table};
use crate::limits::TOWERS_SIZE;

/// How much time a line is worth.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Effort {
    /// Exact only where that is cheap.
    #[default]
    Search,
    /// Exact wherever an exact filter takes the line.
    Exact,
}

/// What filtering found out about a line.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LineStatus {
    /// No arrangement fits. The line's candidates then mean nothing.
    Impossible,
    /// The counts may still fail.
    Open,
    /// The counts hold however the line is filled.
    Settled,
}

/// The filters, with their scratch space.
#[derive(Default)]
pub struct Narrower {
    pub effort: Effort,
    walk: SubsetWalk,
    maxima: MaximaFilter,
}

impl Narrower {
    pub fn new(effort: Effort) -> Self {
        Self {
            effort,
            ..Self::default()
        }
    }

    /// Narrows the line, whose lanes past the rule's size are zero.
    #[inline(always)]
    pub fn narrow<L: Lane, const W: usize>(
        &mut self,
        rule: LineRule,
        line: &mut [L; W],
    ) -> LineStatus {
        debug_assert!(line[rule.size()..].iter().all(|&lane| lane == L::zeroed()));
        let mut cells = [0u32; TOWERS_SIZE];
        let is_one_word = size_of::<[L; W]>() == size_of::<u64>();
        let is_possible = if is_one_word && table::takes(rule) {
            let packed = u64::from_le(bytemuck::pod_read_unaligned(bytemuck::cast_slice(line)));
            let narrowed = table::filter(rule, packed);
            cells[..table::MAX_LENGTH].copy_from_slice(&narrowed.to_le_bytes().map(u32::from));
            narrowed != 0
        } else {
            cells[..W].copy_from_slice(&line.map(Into::into));
            self.narrow_cells(rule, &mut cells[..rule.size()])
        };
        *line = std::array::from_fn(|at| L::from_set(cells[at]));
        if !is_possible {
            LineStatus::Impossible
        } else if rule.is_settled(&cells[..rule.size()]) {
            LineStatus::Settled
        } else {
            LineStatus::Open
        }
    }

    /// Runs the partial filters to a fixed point, or until the exact one is worth its time.
    /// False if no arrangement is left.
    fn narrow_cells(&mut self, rule: LineRule, cells: &mut [u32]) -> bool {
        loop {
            if !singles::filter(rule, cells) {
                return false;
            }
            if !rule.has_counts() {
                return true;
            }
            let candidates = count_candidates(cells);
            let is_cheap = candidates as usize <= cheap_candidates(cells.len());
            if walk::takes(rule) && (self.effort == Effort::Exact || is_cheap) {
                return self.walk.filter(rule, cells);
            }
            if !self.maxima.filter(rule, cells) {
                return false;
            }
            if count_candidates(cells) == candidates {
                return true;
            }
        }
    }
}

fn count_candidates(cells: &[u32]) -> u32 {
    cells.iter().map(|cell| cell.count_ones()).sum()
}

/// The candidates in a line up to which the walk saves a search more time than it takes. On a
/// larger grid a wrong branch costs more, so the walk is worth more.
fn cheap_candidates(size: usize) -> usize {
    let beyond_one_a_cell = if size <= 9 { 14 } else { 24 };
    size + beyond_one_a_cell
}
