//! Turning deductions into steps, as a reader follows them.
//!
//! The reader's marks hold what was known at the start and what the steps so far have said, and
//! nothing else. Each step is worded from those, so it cannot lean on a step that was left out.

use super::arrangements::LineFilters;
use super::candidate_grid::CandidateGrid;
use super::explanation::{Mark, Step};
use super::fact::Fact;
use super::history::Deduction;
use super::marks::PencilMarks;
use super::sentences::{self, Citation, Reader};
use super::technique::Technique;
use crate::base::outcome::Stoppable;
use crate::towers::{Clue, Puzzle, Solution};
use crate::{Budget, Error, Result};
use itertools::Itertools;
use std::collections::BTreeSet;

pub(super) struct Narrator<'a> {
    pub puzzle: &'a Puzzle,
    /// The marks before the first step.
    pub start: &'a PencilMarks,
    /// Whether a run of singles becomes one step.
    pub groups_singles: bool,
    pub filters: &'a mut LineFilters,
    pub budget: &'a Budget,
}

pub(super) struct Narration {
    pub steps: Vec<Step>,
    /// The candidates after the last step.
    pub candidates: CandidateGrid,
    /// By deduction: the facts that its words rest on.
    cited: Vec<Vec<Fact>>,
}

impl Narrator<'_> {
    /// Tells every deduction in full.
    pub fn tell(&mut self, deductions: &[Deduction]) -> Stoppable<Narration> {
        let mut reader = Reader::new(self.puzzle, self.start);
        let mut steps = Vec::new();
        let mut cited = Vec::new();
        let groups_singles = self.groups_singles;
        let are_grouped = |one: &_, next: &_| groups_singles && is_single(one) && is_single(next);
        for run in deductions.chunk_by(are_grouped) {
            let number = Citation::Step(steps.len() + 1);
            let mut told = Vec::new();
            for deduction in run {
                let (step, premises) = self.step(&mut reader, deduction, number)?;
                told.push(step);
                cited.push(premises);
            }
            if run.len() == 1 {
                steps.append(&mut told);
            } else {
                steps.push(joined(told, sentences::singles(&reader, run)));
            }
        }
        Ok(Narration {
            steps,
            candidates: CandidateGrid::of(&reader.marks),
            cited,
        })
    }

    /// Tells the placements, and only those exclusions that the words of a later step rest on. A
    /// reader may find other premises than the slice did, which leaves some of its facts unused.
    pub fn tell_needed(&mut self, mut deductions: Vec<Deduction>) -> Stoppable<Narration> {
        loop {
            let narration = self.tell(&deductions)?;
            if !drop_uncited(&mut deductions, &narration.cited) {
                return Ok(narration);
            }
        }
    }

    /// Tells one deduction to the reader. Gives the step and the facts that it rests on.
    fn step(
        &mut self,
        reader: &mut Reader<'_>,
        deduction: &Deduction,
        citation: Citation,
    ) -> Stoppable<(Step, Vec<Fact>)> {
        self.budget.check()?;
        let (text, mut cited) = sentences::describe(reader, deduction, self.filters);
        let mut counts = Vec::new();
        for sight in deduction.reason.sights() {
            counts.push(Clue::Count {
                side: sight.side,
                index: sight.index,
                count: sight.count,
            });
        }

        let mut trial = Vec::new();
        if let [supposed, consequences @ ..] = deduction.trial.as_slice() {
            let mut supposing = reader.clone();
            supposing.marks.write(&supposed.facts);
            for (index, consequence) in consequences.iter().enumerate() {
                let letter = Citation::TrialStep(index);
                let (step, premises) = self.step(&mut supposing, consequence, letter)?;
                cited.extend(premises);
                counts.extend(&step.counts);
                trial.push(step);
            }
        }

        let size = self.puzzle.size();
        let cells = cited.iter().chain(&deduction.facts).map(|fact| fact.cell);
        let cells = cells
            .sorted()
            .dedup()
            .map(|cell| (cell / size, cell % size));
        let mut step = Step {
            technique: deduction.technique,
            text,
            placed: Vec::new(),
            removed: Vec::new(),
            cells: cells.collect(),
            counts: counts.into_iter().unique().collect(),
            candidates: CandidateGrid::of(&reader.marks),
            hardest: false,
            trial,
        };
        for fact in &deduction.facts {
            let mark = Mark {
                row: fact.cell / size,
                column: fact.cell % size,
                height: reader.marks.height_of(fact.symbol),
            };
            if fact.is_placement {
                step.placed.push(mark);
            } else {
                step.removed.push(mark);
            }
        }
        reader.learn(&deduction.facts, citation);
        Ok((step, cited))
    }
}

fn is_single(deduction: &Deduction) -> bool {
    matches!(
        deduction.technique,
        Technique::NakedSingle | Technique::HiddenSingle
    )
}

/// One step for a run of singles. Its towers are in the order in which they are found.
fn joined(mut singles: Vec<Step>, text: String) -> Step {
    let mut joined = singles.remove(0);
    for single in singles {
        joined.technique = joined.technique.max(single.technique);
        joined.placed.extend(single.placed);
    }
    let cells = joined.placed.iter().map(|mark| (mark.row, mark.column));
    joined.cells = cells.sorted().collect();
    joined.text = text;
    joined
}

/// Drops the exclusions that nothing later cites, and the steps of a trial that nothing in it
/// cites; true if there were any.
fn drop_uncited(deductions: &mut Vec<Deduction>, cited: &[Vec<Fact>]) -> bool {
    let mut has_dropped = false;
    let mut retain = |facts: &mut Vec<Fact>, is_kept: &dyn Fn(&Fact) -> bool| {
        has_dropped |= !facts.iter().all(is_kept);
        facts.retain(is_kept);
    };
    let mut cited_later: BTreeSet<Fact> = BTreeSet::new();
    for (deduction, cited) in deductions.iter_mut().zip(cited).rev() {
        retain(&mut deduction.facts, &|fact| {
            fact.is_placement || cited_later.contains(fact)
        });
        if deduction.facts.is_empty() {
            continue;
        }
        cited_later.extend(cited);
        if let Some(contradiction) = deduction.trial.pop() {
            for consequence in &mut deduction.trial[1..] {
                retain(&mut consequence.facts, &|fact| cited.contains(fact));
            }
            deduction.trial.retain(|step| !step.facts.is_empty());
            deduction.trial.push(contradiction);
        }
    }
    deductions.retain(|deduction| !deduction.facts.is_empty());
    has_dropped
}

/// Checks that every step holds in every one of the solutions, or a choice in the first.
pub(super) fn check_steps(steps: &[Step], solutions: &[Solution]) -> Result<()> {
    for step in steps {
        let witnesses = match step.technique {
            Technique::Choice => &solutions[..1],
            _ => solutions,
        };
        for solution in witnesses {
            let grid = solution.as_puzzle();
            let holds = |mark: &Mark| grid.cell(mark.row, mark.column) == Some(mark.height);
            if !step.placed.iter().all(holds) || step.removed.iter().any(holds) {
                let message = format!("this step is false: {}", step.text);
                return Err(Error::self_check(message));
            }
        }
    }
    Ok(())
}
