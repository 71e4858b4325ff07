//! The deductions made so far, each with the marks that it was read from.
//!
//! A deduction rests only on facts that its marks show, so on earlier deductions. Several that
//! were read from the same marks may have the same fact; no others do.

use super::deducer::Deducer;
use super::fact::Fact;
use super::marks::PencilMarks;
use super::reason::Reason;
use super::technique::{Level, Technique};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A step before it is put into words.
#[derive(Clone)]
pub(super) struct Deduction {
    pub technique: Technique,
    pub reason: Reason,
    /// What it concludes: all placements, or all exclusions. A contradiction has none.
    pub facts: Vec<Fact>,
    pub marks: Rc<PencilMarks>,
    /// For a trial: the supposition, what follows from it, and the contradiction.
    pub trial: Vec<Deduction>,
}

impl Deduction {
    pub fn new(
        technique: Technique,
        reason: Reason,
        facts: Vec<Fact>,
        marks: &Rc<PencilMarks>,
    ) -> Self {
        Self {
            technique,
            reason,
            facts,
            marks: Rc::clone(marks),
            trial: Vec::new(),
        }
    }

    /// The deducer's next step. Its marks must keep a log.
    pub fn next(deducer: &mut Deducer, ceiling: Level) -> Option<Self> {
        let before = Rc::new(deducer.marks.clone());
        let (technique, reason) = deducer.step(ceiling)?;
        let facts = deducer.marks.take_log();
        Some(Self::new(technique, reason, facts, &before))
    }

    pub fn places(&self) -> bool {
        self.facts.iter().any(|fact| fact.is_placement)
    }
}

pub(super) struct History {
    /// The marks before the first deduction.
    pub start: PencilMarks,
    deductions: Vec<Deduction>,
    /// By fact: the deductions that have it, in order. A placement outside a trial is always told,
    /// so nothing is saved by doing without it, and it is not listed.
    sources: BTreeMap<Fact, Vec<usize>>,
    /// The index of the supposition, while a trial lasts.
    trial_start: Option<usize>,
}

impl History {
    pub fn new(start: &PencilMarks) -> Self {
        Self {
            start: start.clone(),
            deductions: Vec::new(),
            sources: BTreeMap::new(),
            trial_start: None,
        }
    }

    pub fn deductions(&self) -> &[Deduction] {
        &self.deductions
    }

    /// The indices of the deductions that have the fact; none if it needs no step.
    pub fn sources(&self, fact: Fact) -> &[usize] {
        self.sources.get(&fact).map_or(&[], Vec::as_slice)
    }

    /// Adds a deduction, and gives its index.
    pub fn push(&mut self, deduction: Deduction) -> usize {
        let index = self.deductions.len();
        for &fact in &deduction.facts {
            if !fact.is_placement || self.trial_start.is_some() {
                self.sources.entry(fact).or_default().push(index);
            }
        }
        self.deductions.push(deduction);
        index
    }

    /// Looks at the history as it would be after the deductions of a trial.
    pub fn with_trial<T>(&mut self, trial: Vec<Deduction>, look: impl FnOnce(&Self) -> T) -> T {
        debug_assert!(self.trial_start.is_none());
        let length = self.deductions.len();
        self.trial_start = Some(length);
        for deduction in trial {
            self.push(deduction);
        }
        let seen = look(self);
        for deduction in self.deductions.drain(length..) {
            for fact in &deduction.facts {
                self.sources.remove(fact);
            }
        }
        self.trial_start = None;
        seen
    }
}
