//! The part of a history that some goals need.
//!
//! It is found backwards. A kept deduction makes its premises *needed*; a needed fact keeps one of
//! the deductions that have it, with only the facts that are needed of that one. Wherever there is
//! a choice of premises, those that need no further step are preferred, and then the earliest.

use super::arrangements::LineFilters;
use super::cause::causes;
use super::fact::Fact;
use super::history::{Deduction, History};
use super::marks::PencilMarks;
use super::premises::premises;
use crate::Budget;
use crate::base::outcome::Stoppable;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// A step costs this for each point of its technique's effort, and 1 for each open cell that it
/// rests on and each fact that it gives. So the size of steps decides only between like chains.
const COST_PER_EFFORT: usize = 10;

pub(super) struct Slice {
    /// By index in the history.
    pub deductions: BTreeMap<usize, Deduction>,
    /// How hard it is to follow.
    pub cost: usize,
}

impl Slice {
    /// The deductions at the indices `goals`, and all that they need. Gives `None` as soon as the
    /// cost reaches `cost_limit`.
    pub fn of(
        history: &History,
        goals: &[usize],
        cost_limit: usize,
        filters: &mut LineFilters,
        budget: &Budget,
    ) -> Stoppable<Option<Self>> {
        let all = history.deductions();
        let mut slicer = Slicer {
            history,
            needed: BTreeSet::new(),
            wanted: goals
                .iter()
                .map(|&goal| (goal, all[goal].facts.clone()))
                .collect(),
        };
        let mut slice = Self {
            deductions: BTreeMap::new(),
            cost: 0,
        };
        for (index, deduction) in all.iter().enumerate().rev() {
            for &fact in &deduction.facts {
                if slicer.needed.contains(&fact) {
                    slicer.choose_source(fact);
                }
            }
            let Some(mut facts) = slicer.wanted.remove(&index) else {
                continue;
            };
            budget.check()?;
            facts.sort();
            slice.cost += COST_PER_EFFORT * deduction.technique.effort() as usize + facts.len();
            if slice.cost < cost_limit {
                slice.cost += slicer.need_premises(deduction, &facts, filters);
            }
            if slice.cost >= cost_limit {
                return Ok(None);
            }
            let kept = Deduction {
                facts,
                ..deduction.clone()
            };
            slice.deductions.insert(index, kept);
        }
        debug_assert!(slicer.needed.is_empty());
        Ok(Some(slice))
    }
}

struct Slicer<'a> {
    history: &'a History,
    /// The facts that kept deductions rest on, and whose sources are still to be chosen.
    needed: BTreeSet<Fact>,
    /// By index: the facts that are wanted of a deduction that is still to be looked at.
    wanted: BTreeMap<usize, Vec<Fact>>,
}

impl Slicer<'_> {
    /// Keeps the source of the fact that has the most needed facts, or of those the easiest.
    fn choose_source(&mut self, fact: Fact) {
        let all = self.history.deductions();
        let merit = |&&index: &&usize| {
            let Deduction {
                facts, technique, ..
            } = &all[index];
            let needed = facts.iter().filter(|fact| self.needed.contains(fact));
            (Reverse(needed.count()), technique.effort())
        };
        let sources = self.history.sources(fact).iter();
        let &source = sources
            .min_by_key(merit)
            .expect("a needed fact has a source");
        for &fact in &all[source].facts {
            if self.needed.remove(&fact) {
                self.wanted.entry(source).or_default().push(fact);
            }
        }
    }

    /// Makes the premises of these facts needed, and gives the number of open cells among them.
    fn need_premises(
        &mut self,
        deduction: &Deduction,
        facts: &[Fact],
        filters: &mut LineFilters,
    ) -> usize {
        let marks = &*deduction.marks;
        let price = |premise| self.price(&self.support(marks, premise));
        let premises = premises(marks, &deduction.reason, facts, &price, filters);
        for &premise in &premises {
            let support = self.support(marks, premise);
            self.needed.extend(support);
        }
        let cells = premises.iter().map(|premise| premise.cell).dedup();
        cells.filter(|&cell| !marks.placed[cell]).count()
    }

    /// The cheapest facts with a source from which a reader sees the premise.
    fn support(&self, marks: &PencilMarks, premise: Fact) -> Vec<Fact> {
        if self.history.start.shows(premise) {
            return Vec::new();
        }
        let has_source = |&fact: &Fact| !self.history.sources(fact).is_empty();
        let mut choices = Vec::new();
        if !premise.is_placement {
            for mut cause in causes(marks, premise) {
                cause.placements.retain(has_source);
                choices.push(cause.placements);
            }
        }
        if has_source(&premise) {
            choices.push(vec![premise]);
        }
        let cheapest = choices.into_iter().min_by_key(|facts| self.price(facts));
        cheapest.unwrap_or_default()
    }

    /// 0 if the facts are needed anyway. Otherwise a later fact, which may need more steps before
    /// it, is dearer.
    fn price(&self, facts: &[Fact]) -> usize {
        let new = facts.iter().filter(|fact| !self.needed.contains(fact));
        let prices = new.map(|&fact| self.history.sources(fact)[0] + 1);
        prices.max().unwrap_or(0)
    }
}
