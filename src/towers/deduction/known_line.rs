//! The line of one count, as far as some of the facts about it are known.
//!
//! The fewest facts that a deduction needs are found by trying it on the line without the others.

use super::arrangements::{LineCandidates, LineFilters};
use super::fact::Fact;
use super::marks::PencilMarks;
use super::reason::Sight;
use crate::limits::TOWERS_SIZE;
use crate::towers::line::{LineRule, has_exact_filter};
use std::cmp::Reverse;

/// Looking through the arrangements of a line takes time in 2 to the number of its open cells.
const MAX_OPEN_CELLS: usize = 10;

/// The largest sum of such a line, 120, fits a set of 128 bits.
const MAX_CELLS: usize = 15;

/// How much it is worth to do without a fact. One with the price 0 is always kept.
pub(super) type Price<'a> = &'a dyn Fn(Fact) -> usize;

pub(super) struct KnownLine {
    pub rule: LineRule,
    /// By distance from the count.
    pub cells: Vec<usize>,
    pub placements: Vec<Fact>,
    /// Those of open cells that do not follow from the placements.
    exclusions: Vec<Fact>,
}

impl KnownLine {
    pub fn new(marks: &PencilMarks, sight: Sight) -> Self {
        let cells = marks.cells_along(sight);
        let placements = cells.iter().filter_map(|&cell| marks.placement_at(cell));
        let mut line = Self {
            rule: marks.rule.between(Some(sight.count), None),
            placements: placements.collect(),
            cells,
            exclusions: Vec::new(),
        };
        let by_placements = line.candidates(&line.placements);
        for (&cell, left) in line.cells.iter().zip(by_placements) {
            let excluded = left & !marks.candidates[cell];
            line.exclusions.extend(Fact::all_excluded(cell, excluded));
        }
        line
    }

    /// Whether its arrangements can be looked through exactly, and many times over.
    pub fn is_small(&self) -> bool {
        let open_cells = self.cells.len() - self.placements.len();
        open_cells <= MAX_OPEN_CELLS && self.cells.len() <= MAX_CELLS && has_exact_filter(self.rule)
    }

    /// All that the marks show of the line.
    pub fn facts(&self) -> Vec<Fact> {
        [self.placements.as_slice(), &self.exclusions].concat()
    }

    pub fn position_of(&self, cell: usize) -> usize {
        let position = self.cells.iter().position(|&own| own == cell);
        position.expect("a fact about a line is about one of its cells")
    }

    /// The candidates that just these facts leave.
    pub fn candidates(&self, facts: &[Fact]) -> LineCandidates {
        let mut used = 0;
        let mut parks = 0;
        for placement in facts.iter().filter(|fact| fact.is_placement) {
            used |= 1 << placement.symbol;
            parks += u8::from(placement.symbol == 0);
        }
        if parks < self.rule.parks {
            used &= !self.rule.repeated();
        }
        let mut line = [0; TOWERS_SIZE];
        line[..self.cells.len()].fill(self.rule.all_symbols() & !used);
        for fact in facts {
            let symbols = &mut line[self.position_of(fact.cell)];
            if fact.is_placement {
                *symbols = fact.allowed();
            } else {
                *symbols &= fact.allowed();
            }
        }
        line
    }

    /// The candidates that some arrangement uses, given just these facts; `None` if there is none.
    pub fn supported(&self, facts: &[Fact], filters: &mut LineFilters) -> Option<LineCandidates> {
        let mut line = self.candidates(facts);
        if filters.narrow(self.rule, &mut line) {
            Some(line)
        } else {
            None
        }
    }

    /// Whether the candidates leave nothing that would make one of the conclusions false.
    pub fn proves(&self, line: &LineCandidates, conclusions: &[Fact]) -> bool {
        let is_proved = |fact: &Fact| (line[self.position_of(fact.cell)] & !fact.allowed()) == 0;
        conclusions.iter().all(is_proved)
    }

    /// Facts of the line that are enough, and of which none with a price can be left out. The
    /// dearest are left out first.
    pub fn fewest_facts(
        &self,
        price: Price<'_>,
        is_enough: &mut dyn FnMut(&[Fact]) -> bool,
    ) -> Vec<Fact> {
        let mut kept = self.facts();
        debug_assert!(is_enough(&kept));
        let mut priced: Vec<(usize, Fact)> = kept.iter().map(|&fact| (price(fact), fact)).collect();
        priced.retain(|&(price, _)| price > 0);
        priced.sort_by_key(|&(price, _)| Reverse(price));
        let optional: Vec<Fact> = priced.into_iter().map(|(_, fact)| fact).collect();
        leave_out(&mut kept, &optional, is_enough);
        kept.sort();
        kept
    }
}

/// Leaves out all of the optional facts if it can, and otherwise what it can of each half. Most
/// facts are not needed, so this takes fewer tries than one for each.
fn leave_out(kept: &mut Vec<Fact>, optional: &[Fact], is_enough: &mut dyn FnMut(&[Fact]) -> bool) {
    if optional.is_empty() {
        return;
    }
    let mut fewer = kept.clone();
    fewer.retain(|fact| !optional.contains(fact));
    if is_enough(&fewer) {
        *kept = fewer;
    } else if optional.len() > 1 {
        let (dearer, cheaper) = optional.split_at(optional.len() / 2);
        leave_out(kept, dearer, is_enough);
        leave_out(kept, cheaper, is_enough);
    }
}
