//! Every deduction that some techniques can read from the same marks.
//!
//! The deducer takes the first step that it finds. A hint needs them all, to choose among.

use super::chains::{bivalue_cells, chains};
use super::deducer::Deducer;
use super::fact::Fact;
use super::history::Deduction;
use super::marks::PencilMarks;
use super::reason::{Reason, Sight};
use super::technique::Technique;
use super::{counts, direct, sets};
use crate::Budget;
use crate::base::bits::{members, smallest};
use crate::base::outcome::Stoppable;
use std::rc::Rc;

type CountRule = fn(&mut PencilMarks, Sight) -> Option<Reason>;

/// The easy and the direct rules that read one count.
const COUNT_RULES: [(Technique, CountRule); 6] = [
    (Technique::OneOrAll, counts::one_or_all),
    (Technique::EdgeLimit, counts::edge_limit),
    (Technique::NearlySatisfied, counts::nearly_satisfied),
    (Technique::CountOfTwo, direct::count_of_two),
    (Technique::CountMet, direct::count_met),
    (Technique::Staircase, direct::staircase),
];

/// A survey of the deducer's marks, which must keep a log. They are left as they are.
pub(super) struct Survey<'a> {
    deducer: &'a mut Deducer,
    marks: Rc<PencilMarks>,
    pub found: Vec<Deduction>,
}

impl<'a> Survey<'a> {
    pub fn new(deducer: &'a mut Deducer) -> Self {
        Self {
            marks: Rc::new(deducer.marks.clone()),
            deducer,
            found: Vec::new(),
        }
    }

    pub fn singles(&mut self) {
        let marks = Rc::clone(&self.marks);
        for (cell, &symbols) in marks.candidates.iter().enumerate() {
            if !marks.placed[cell] && symbols.is_power_of_two() {
                let reason = Reason::NakedSingle { cell };
                self.add_placement(Technique::NakedSingle, reason, cell, smallest(symbols));
            }
        }
        for group in 0..marks.groups.len() {
            for symbol in members(marks.rule.all_symbols()) {
                if marks.places_for(group, symbol).count() != marks.copies_of(symbol) {
                    continue;
                }
                let is_open = |&cell: &usize| !marks.placed[cell];
                if let Some(cell) = marks.places_for(group, symbol).find(is_open) {
                    let reason = Reason::HiddenSingle { group, symbol };
                    self.add_placement(Technique::HiddenSingle, reason, cell, symbol);
                }
            }
        }
    }

    /// The easy techniques that rest on counts, and the direct rules.
    pub fn count_rules(&mut self) {
        for group in 0..self.marks.groups.len() {
            if let [Some(near), Some(far)] = self.deducer.sights(group) {
                self.try_out(Technique::FacingCounts, |marks| {
                    counts::facing_counts(marks, near, far)
                });
            }
        }
        for sight in self.sights() {
            for (technique, rule) in COUNT_RULES {
                self.try_out(technique, |marks| rule(marks, sight));
            }
        }
    }

    /// The candidates that the arrangements under each count rule out, and the towers that they
    /// all have in one cell.
    pub fn arrangements(&mut self, budget: &Budget) -> Stoppable<()> {
        for sight in self.sights() {
            budget.check()?;
            let mut after = (*self.marks).clone();
            let Some(reason) = self.deducer.filters.arrangements(&mut after, sight) else {
                continue;
            };
            for cell in after.cells_along(sight) {
                let left = after.candidates[cell];
                if left.is_power_of_two() && left != self.marks.candidates[cell] {
                    let technique = Technique::Arrangements;
                    self.add_placement(technique, reason.clone(), cell, smallest(left));
                }
            }
            self.add(Technique::Arrangements, reason, after.take_log());
        }
        Ok(())
    }

    /// The simplest subset of each group. The marks must have no single.
    pub fn subsets(&mut self) {
        for group in 0..self.marks.groups.len() {
            self.try_out(Technique::Subset, |marks| sets::subset(marks, group));
        }
    }

    /// The simplest X-wing of each height, and the chains. The marks must have no single.
    pub fn wings_and_chains(&mut self) {
        let marks = Rc::clone(&self.marks);
        for symbol in members(marks.unrepeated_symbols()) {
            self.try_out(Technique::XWing, |marks| sets::x_wing_of(marks, symbol));
        }
        let mut chains: Vec<_> = chains(&marks, &bivalue_cells(&marks)).collect();
        chains.sort_by_key(|chain| chain.length());
        for chain in chains {
            self.try_out(Technique::ForcingChain, |marks| Some(chain.apply(marks)));
        }
    }

    fn sights(&self) -> Vec<Sight> {
        self.deducer.sights_of(0..self.marks.groups.len())
    }

    /// Applies a technique to a copy of the marks, and keeps what it finds.
    fn try_out(
        &mut self,
        technique: Technique,
        apply: impl FnOnce(&mut PencilMarks) -> Option<Reason>,
    ) {
        let mut after = (*self.marks).clone();
        if let Some(reason) = apply(&mut after) {
            self.add(technique, reason, after.take_log());
        }
    }

    fn add_placement(&mut self, technique: Technique, reason: Reason, cell: usize, symbol: usize) {
        self.add(technique, reason, vec![Fact::placed(cell, symbol)]);
    }

    fn add(&mut self, technique: Technique, reason: Reason, facts: Vec<Fact>) {
        let deduction = Deduction::new(technique, reason, facts, &self.marks);
        self.found.push(deduction);
    }
}
