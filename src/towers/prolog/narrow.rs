//! The puzzle that a tower goal searches: what all the goals still to run demand of its grid.
//!
//! The goal is unified with a variable for each place, and every later `=` is run ahead of its
//! time. A place that has become a number is a clue, and places that have become one variable are
//! equal. Then each comparison over places is a constraint.
//!
//! A grid that is part of an answer is never excluded, since a goal that succeeds also holds of the
//! final values of its terms. A goal that cannot be stated is left out, and only costs time.

use super::arithmetic::Arithmetic;
use super::comparison::{ArithmeticComparison, Comparator, Evaluation};
use super::goal::{Call, Subgoal, TowerCall, place_names};
use super::heap::{Address, Heap, HeapCell};
use super::narrowed_puzzle::{NarrowedPuzzle, any_of, constrain_if_within_limits};
use super::number::Number;
use super::translate::{KnownVariables, Translation, constraint};
use crate::base::outcome::Stoppable;
use crate::towers::clue::Clue;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use crate::{Budget, Result};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

/// The puzzle for a tower goal, or `None` if the goals are seen to have no answer. The heap is left
/// as it was.
pub fn narrow(
    heap: &mut Heap<'_>,
    tower: &TowerCall,
    size: usize,
    goals: &[&Subgoal],
    budget: &Budget,
) -> Stoppable<Option<NarrowedPuzzle>> {
    let checkpoint = heap.checkpoint();
    heap.reset_steps();
    let place_count = (Side::ALL.len() + size) * size;
    let places = (0..place_count)
        .map(|_| heap.variable("Place"))
        .collect_vec();
    let mut narrowing = Narrowing {
        heap,
        budget,
        puzzle: Puzzle::new(size)?,
        known: KnownVariables::default(),
    };
    let mut narrowed = None;
    if narrowing.run(tower, &places, goals)? {
        narrowed = Some(NarrowedPuzzle {
            shared_places: narrowing.shared_places(tower, &places, goals)?,
            puzzle: narrowing.puzzle,
        });
    }
    heap.undo(checkpoint);
    Ok(narrowed)
}

/// The methods that return a `bool` return false when they find that there is no answer.
struct Narrowing<'a, 'text> {
    heap: &'a mut Heap<'text>,
    budget: &'a Budget,
    puzzle: Puzzle,
    known: KnownVariables,
}

impl Narrowing<'_, '_> {
    fn run(
        &mut self,
        tower: &TowerCall,
        places: &[Address],
        goals: &[&Subgoal],
    ) -> Stoppable<bool> {
        if !tower.unify(self.heap, self.puzzle.size(), places)? {
            return Ok(false);
        }
        for goal in goals {
            let holds = match goal.call {
                Call::Fail => false,
                Call::Unify([left, right]) => goal.locate(self.heap.unify(left, right))?,
                _ => true,
            };
            if !holds {
                return Ok(false);
            }
        }
        if !self.add_places(places)? {
            return Ok(false);
        }

        let mut comparisons = Vec::new();
        for &goal in goals {
            if let Some(comparison) = goal.locate(self.comparison_in(goal))? {
                comparisons.push((goal, comparison));
            }
        }
        self.define_variables(&comparisons)?;
        for (goal, comparison) in &comparisons {
            self.budget.check()?;
            if !goal.locate(self.add_comparison(comparison))? {
                return Ok(false);
            }
        }
        for goal in goals {
            self.budget.check()?;
            if let Call::Differ { terms, wildcards } = &goal.call
                && !goal.locate(self.add_difference(*terms, wildcards))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The places whose variables stand in another goal. A `=` does not count, since it has been
    /// run.
    fn shared_places(
        &self,
        tower: &TowerCall,
        places: &[Address],
        goals: &[&Subgoal],
    ) -> Result<Vec<usize>> {
        let mut variables = FxHashSet::default();
        for goal in goals {
            match &goal.call {
                Call::Unify(_) => {}
                Call::Tower(other) if std::ptr::eq(other, tower) => {}
                call => {
                    for argument in call.arguments() {
                        variables.extend(self.heap.free_variables(argument)?);
                    }
                }
            }
        }
        let mut shared = Vec::new();
        for (index, &place) in places.iter().enumerate() {
            if variables.contains(&self.heap.resolve(place)?.0) {
                shared.push(index);
            }
        }
        Ok(shared)
    }

    /// Takes the terms in the order of [`place_names`].
    fn add_places(&mut self, terms: &[Address]) -> Result<bool> {
        let size = self.puzzle.size();
        let mut named_terms = terms.iter().zip(place_names(size));
        for ((side, index), (&term, name)) in self.puzzle.places().zip(&mut named_terms) {
            if !self.add_place(term, name, |count| Clue::Count { side, index, count })? {
                return Ok(false);
            }
        }
        for ((row, column), (&term, name)) in iproduct!(0..size, 0..size).zip(named_terms) {
            let clue = |height| Clue::Cell {
                row,
                column,
                height,
            };
            if !self.add_place(term, name, clue)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn add_place(
        &mut self,
        term: Address,
        name: String,
        clue: impl Fn(usize) -> Clue,
    ) -> Result<bool> {
        let size = self.puzzle.size();
        match self.heap.resolve(term)? {
            (_, &HeapCell::Number(Number::Integer(value)))
                if (1..=size as i64).contains(&value) =>
            {
                self.puzzle.add(clue(value as usize))?;
            }
            (variable, HeapCell::Variable { .. }) => match self.known.get(&variable) {
                Some(first) => self.puzzle.constrain(&format!("{} = {name}", first.text))?,
                None => {
                    self.known.insert(variable, Translation::place(name, size));
                }
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The comparison that holds if the goal succeeds.
    fn comparison_in(&self, goal: &Subgoal) -> Result<Option<ArithmeticComparison>> {
        let (evaluation, comparator, terms) = match goal.call {
            Call::Compare(evaluation, comparator, terms) => (evaluation, comparator, terms),
            Call::Is { result, expression } => {
                // The result is unified and not evaluated, so a structure there is no type error.
                if let HeapCell::Structure { .. } = self.heap.resolve(result)?.1 {
                    return Ok(None);
                }
                (
                    Evaluation::Immediate,
                    Comparator::Equal,
                    [result, expression],
                )
            }
            _ => return Ok(None),
        };
        ArithmeticComparison::read(self.heap, evaluation, comparator, terms).map(Some)
    }

    /// Adds to the known variables those that `#=` and `is` define from them, in any order.
    fn define_variables(
        &mut self,
        comparisons: &[(&Subgoal, ArithmeticComparison)],
    ) -> Stoppable<()> {
        loop {
            self.budget.check()?;
            let known_before = self.known.len();
            for (goal, comparison) in comparisons {
                if let Some((variable, value)) = goal.locate(self.definition(goal, comparison))?
                    && let Some(translation) = Translation::of(&value, &self.known)
                {
                    self.known.insert(variable, translation);
                }
            }
            if self.known.len() == known_before {
                return Ok(());
            }
        }
    }

    fn definition(
        &self,
        goal: &Subgoal,
        comparison: &ArithmeticComparison,
    ) -> Result<Option<(Address, Arithmetic)>> {
        let is_known = |variable| self.known.contains_key(&variable);
        if let Call::Is { .. } = goal.call
            && let Arithmetic::Variable(result) = comparison.left
            && !is_known(result)
        {
            return Ok(Some((result, comparison.right.clone())));
        }
        comparison.definition(is_known)
    }

    fn add_comparison(&mut self, comparison: &ArithmeticComparison) -> Result<bool> {
        if comparison.variables().is_empty() {
            return comparison.holds();
        }
        if let Some(text) = constraint(comparison, &self.known) {
            constrain_if_within_limits(&mut self.puzzle, &text)?;
        }
        Ok(true)
    }

    /// Two terms differ if one of the equations that unifying them makes is false.
    fn add_difference(
        &mut self,
        [left, right]: [Address; 2],
        wildcards: &[Address],
    ) -> Result<bool> {
        let checkpoint = self.heap.checkpoint();
        let mut inequalities = None;
        if self.heap.unify(left, right)? {
            inequalities = self.inequalities(self.heap.bound_since(checkpoint), wildcards)?;
        }
        self.heap.undo(checkpoint);
        if let Some(inequalities) = inequalities {
            if inequalities.is_empty() {
                return Ok(false);
            }
            constrain_if_within_limits(&mut self.puzzle, &any_of(&inequalities))?;
        }
        Ok(true)
    }

    /// For each variable, that it differs from its value. It is `None` if one cannot be stated.
    fn inequalities(
        &self,
        bound: &[Address],
        wildcards: &[Address],
    ) -> Result<Option<Vec<String>>> {
        let mut inequalities = Vec::new();
        for &variable in bound {
            if wildcards.binary_search(&variable).is_ok() {
                continue;
            }
            let value = match self.heap.resolve(variable)? {
                (other, HeapCell::Variable { .. }) => Arithmetic::Variable(other),
                (_, HeapCell::Number(number)) => Arithmetic::Number(*number),
                (_, HeapCell::Structure { .. }) => return Ok(None),
            };
            let (Some(left), Some(right)) = (
                self.known.get(&variable),
                Translation::of(&value, &self.known),
            ) else {
                return Ok(None);
            };
            inequalities.push(format!("{} != {}", left.text, right.text));
        }
        Ok(Some(inequalities))
    }
}
