//! The search for a short and easy chain of deductions to one more tower.
//!
//! It goes breadth first. Each round surveys the marks and then takes all the exclusions found, so
//! a fact is found by a chain of the least depth. Harder techniques join in only when the easier
//! ones find nothing. Once towers turn up, the one whose slice costs least is chosen.

use super::deducer::Deducer;
use super::history::{Deduction, History};
use super::slice::Slice;
use super::survey::Survey;
use super::trial::{reveal, shortest_trial};
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::towers::Solution;

/// The deductions that lead from the deducer's marks, which are not solved, to a tower. The last
/// places it. `solutions` are one or two that fit the marks.
pub(super) fn next_tower(
    deducer: &mut Deducer,
    solutions: &[Solution],
    budget: &Budget,
) -> Stoppable<Vec<Deduction>> {
    let mut history = History::new(&deducer.marks);
    // The indices of the deductions that place a tower. None of them is written into the marks.
    let mut goals = Vec::new();
    let mut is_hard = false;
    let mut is_last_round = false;
    while !is_last_round {
        budget.check()?;
        let mut survey = Survey::new(deducer);
        survey.singles();
        // The round after the first tower may still find a single that costs less.
        is_last_round = !survey.found.is_empty() || !goals.is_empty();
        survey.count_rules();
        is_hard |= survey.found.is_empty() && !is_last_round;
        if is_hard {
            survey.arrangements(budget)?;
        }
        if is_hard && !is_last_round {
            survey.subsets();
            if survey.found.is_empty() {
                survey.wings_and_chains();
            }
        }

        let mut found = survey.found;
        if found.is_empty() && !is_last_round {
            match shortest_trial(deducer, &mut history, solutions, budget)? {
                Some(trial) => found.push(trial),
                None => return Ok(vec![reveal(&deducer.marks, solutions)]),
            }
        }
        for deduction in found {
            if deduction.places() {
                goals.push(history.push(deduction));
            } else if !is_last_round {
                deducer.marks.write(&deduction.facts);
                history.push(deduction);
            }
        }
    }
    cheapest_slice(deducer, &history, &goals, budget)
}

fn cheapest_slice(
    deducer: &mut Deducer,
    history: &History,
    goals: &[usize],
    budget: &Budget,
) -> Stoppable<Vec<Deduction>> {
    let mut cheapest = Vec::new();
    let mut least_cost = usize::MAX;
    for &goal in goals {
        if let Some(slice) = Slice::of(history, &[goal], least_cost, &mut deducer.filters, budget)?
        {
            least_cost = slice.cost;
            cheapest = slice.deductions.into_values().collect();
        }
    }
    Ok(cheapest)
}
