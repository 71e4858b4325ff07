//! Going on where no technique applies: by a trial that ends in a contradiction, or else by
//! revealing a cell.
//!
//! A trial supposes a height that the known solutions do not have, and follows it by techniques up
//! to the hard ones, with no trial inside it. Only heights are tried whose loss leaves a single.

use super::deducer::Deducer;
use super::fact::Fact;
use super::history::{Deduction, History};
use super::known_line::KnownLine;
use super::marks::PencilMarks;
use super::reason::Reason;
use super::slice::Slice;
use super::technique::{Level, Technique};
use crate::Budget;
use crate::base::bits::members;
use crate::base::outcome::Stoppable;
use crate::towers::Solution;
use std::rc::Rc;

/// A supposition is followed for at most this many deductions, of which most are not needed.
const MAX_FOLLOWED: usize = 40;

/// Of the trials that end soonest, this many are cut down to the deductions that they need.
const MAX_COMPARED: usize = 8;

/// A trial that needs more steps than this, with its contradiction, is too long to read.
const MAX_STEPS: usize = 12;

/// The trial that costs least to follow, with the deductions of the history that it needs. The
/// deducer must be stuck, and is left so.
pub(super) fn shortest_trial(
    deducer: &mut Deducer,
    history: &mut History,
    solutions: &[Solution],
    budget: &Budget,
) -> Stoppable<Option<Deduction>> {
    let stuck = Rc::new(deducer.marks.clone());
    // A contradiction must be noticed at once, since the techniques take it that there is none.
    let sights = deducer.sights_of(0..stuck.groups.len());
    if !sights
        .iter()
        .all(|&sight| KnownLine::new(&stuck, sight).is_small())
    {
        return Ok(None);
    }

    let mut trials: Vec<Vec<Deduction>> = Vec::new();
    let mut most_followed = MAX_FOLLOWED;
    for supposition in suppositions(&stuck, solutions) {
        budget.check()?;
        let Some(trial) = follow(deducer, &stuck, supposition, most_followed) else {
            continue;
        };
        trials.push(trial);
        trials.sort_by_key(Vec::len);
        trials.truncate(MAX_COMPARED);
        if let Some(longest) = trials.get(MAX_COMPARED - 1) {
            most_followed = longest.len() - 1;
        }
    }
    deducer.resume(&stuck);

    let mut shortest = None;
    let mut least_cost = usize::MAX;
    let start = history.deductions().len();
    for trial in trials {
        let goals = [start, start + trial.len() - 1];
        let slice = history.with_trial(trial, |history| {
            Slice::of(history, &goals, least_cost, &mut deducer.filters, budget)
        })?;
        let Some(mut slice) = slice else {
            continue;
        };
        let steps: Vec<Deduction> = slice.deductions.split_off(&start).into_values().collect();
        // The supposition is no step.
        if steps.len() - 1 <= MAX_STEPS {
            least_cost = slice.cost;
            let earlier = slice.deductions.into_values();
            let premises = earlier.flat_map(|deduction| deduction.facts).collect();
            shortest = Some(refutation(steps, premises, &stuck));
        }
    }
    Ok(shortest)
}

/// The deduction that the supposition of a trial is false.
fn refutation(trial: Vec<Deduction>, premises: Vec<Fact>, stuck: &Rc<PencilMarks>) -> Deduction {
    let Fact { cell, symbol, .. } = trial[0].facts[0];
    let facts = vec![Fact::excluded(cell, symbol)];
    Deduction {
        trial,
        ..Deduction::new(Technique::Trial, Reason::Trial(premises), facts, stuck)
    }
}

fn suppositions(marks: &PencilMarks, solutions: &[Solution]) -> Vec<Fact> {
    let mut suppositions = Vec::new();
    for (cell, &symbols) in marks.candidates.iter().enumerate() {
        for symbol in members(symbols) {
            let is_true = |solution| symbol_in(solution, marks, cell) == symbol;
            if !solutions.iter().any(is_true) && leaves_single(marks, cell, symbol) {
                suppositions.push(Fact::placed(cell, symbol));
            }
        }
    }
    suppositions
}

/// Whether there is a single once the cell loses the symbol.
fn leaves_single(marks: &PencilMarks, cell: usize, symbol: usize) -> bool {
    let has_one_to_spare =
        |group| marks.places_for(group, symbol).count() == marks.copies_of(symbol) + 1;
    marks.candidates[cell].count_ones() == 2 || marks.groups_at(cell).any(has_one_to_spare)
}

/// The supposition, what follows from it, and a contradiction, if those are at most `most`.
fn follow(
    deducer: &mut Deducer,
    stuck: &Rc<PencilMarks>,
    supposition: Fact,
    most: usize,
) -> Option<Vec<Deduction>> {
    deducer.resume(stuck);
    deducer.marks.write(&[supposition]);
    let supposed = Deduction::new(Technique::Trial, Reason::Supposed, vec![supposition], stuck);
    let mut trial = vec![supposed];
    while trial.len() < most {
        if let Some(reason) = contradiction(deducer) {
            let marks = Rc::new(deducer.marks.clone());
            let technique = match reason {
                Reason::NoCandidate { .. } => Technique::NakedSingle,
                Reason::NoPlace { .. } => Technique::HiddenSingle,
                _ => Technique::Arrangements,
            };
            trial.push(Deduction::new(technique, reason, Vec::new(), &marks));
            return Some(trial);
        }
        trial.push(Deduction::next(deducer, Level::Hard)?);
    }
    None
}

/// The plainest contradiction in the groups that the last deduction has changed.
fn contradiction(deducer: &mut Deducer) -> Option<Reason> {
    let marks = &deducer.marks;
    if let Some(cell) = marks.candidates.iter().position(|&symbols| symbols == 0) {
        return Some(Reason::NoCandidate { cell });
    }
    for group in marks.changed_groups() {
        for symbol in members(marks.rule.all_symbols()) {
            let copies = marks.copies_of(symbol);
            if marks.places_for(group, symbol).take(copies).count() < copies {
                return Some(Reason::NoPlace { group, symbol });
            }
        }
    }
    for sight in deducer.sights_of(marks.changed_groups()) {
        if !deducer.filters.has_arrangement(marks, sight) {
            return Some(Reason::NoArrangement(sight));
        }
    }
    None
}

/// Reads an open cell from the first solution: the one with the fewest candidates, and if there
/// are two solutions, one in which they differ.
pub(super) fn reveal(marks: &PencilMarks, solutions: &[Solution]) -> Deduction {
    let mut cells: Vec<usize> = (0..marks.placed.len()).collect();
    cells.retain(|&cell| !marks.placed[cell]);
    if let [one, other] = solutions {
        cells.retain(|&cell| symbol_in(one, marks, cell) != symbol_in(other, marks, cell));
    }
    let fewest = cells
        .iter()
        .min_by_key(|&&cell| marks.candidates[cell].count_ones());
    let &cell = fewest.expect("marks that are not solved have an open cell");

    let facts = vec![Fact::placed(cell, symbol_in(&solutions[0], marks, cell))];
    let marks = Rc::new(marks.clone());
    match solutions.get(1) {
        Some(other) => {
            let other = symbol_in(other, &marks, cell);
            Deduction::new(Technique::Choice, Reason::Choice { other }, facts, &marks)
        }
        None => Deduction::new(Technique::Reveal, Reason::Reveal, facts, &marks),
    }
}

fn symbol_in(solution: &Solution, marks: &PencilMarks, cell: usize) -> usize {
    let size = marks.rule.size();
    let height = solution.as_puzzle().cell(cell / size, cell % size);
    marks.symbol_of(height.expect("a solution has every cell"))
}
