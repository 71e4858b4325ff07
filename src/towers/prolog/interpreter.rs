//! Runs goals from left to right, with backtracking.
//!
//! Only a tower goal has alternatives. The goals after it run inside its engine's visitor, and what
//! they bind is undone before the next grid. A finite-domain comparison that cannot be decided is
//! *delayed*, and tried again whenever a variable is bound.

use super::arithmetic::Arithmetic;
use super::bindings::Bindings;
use super::comparison::{ArithmeticComparison, Evaluation, division_by_zero};
use super::goal::{Call, Subgoal, TowerCall, place_values};
use super::heap::{Address, Heap};
use super::narrow::narrow;
use super::narrowed_puzzle::NarrowedPuzzle;
use super::number::Number;
use super::program::ShownVariable;
use crate::base::outcome::Stoppable;
use crate::towers::engines::{ConfiguredEngine, Engine};
use crate::towers::solution::Solution;
use crate::towers::speedup::Speedup;
use crate::{Error, Result, Stats};
use std::ops::ControlFlow;

/// How often a search starts again without the grids that are known to lead to no answer. Each time
/// adds a constraint, and so slows the search.
const MAX_RESTARTS: usize = 256;

pub struct Interpreter<'a, 'text> {
    pub engine: &'a ConfiguredEngine<'a>,
    pub heap: Heap<'text>,
    pub shown: &'a [ShownVariable<'text>],
    pub visit: &'a mut dyn FnMut(Bindings, &Stats) -> ControlFlow<()>,
    pub answers: u128,
    /// Those of the search that ended last, with the branches of all the searches.
    pub stats: Stats,
}

/// The tower goal to run next.
struct NextSearch<'a> {
    /// Where it stands among the goals.
    index: usize,
    tower: &'a TowerCall,
    narrowed: NarrowedPuzzle,
}

/// How one pass over a puzzle's grids ended.
enum PassEnd {
    Done(ControlFlow<()>),
    /// The first grid, with these values at its places, led to no answer.
    FirstGridFailed(Vec<usize>),
}

impl NextSearch<'_> {
    /// A guess that is higher where there are fewer grids.
    fn tightness(&self) -> (usize, usize) {
        let puzzle = &self.narrowed.puzzle;
        (puzzle.clues().count(), puzzle.constraints().count())
    }
}

impl Interpreter<'_, '_> {
    /// Visits every answer to the goals. `stats` are those of the search around them.
    pub fn run<'g>(
        &mut self,
        goals: &[&'g Subgoal],
        mut delayed: Vec<&'g Subgoal>,
        stats: &Stats,
    ) -> Stoppable<ControlFlow<()>> {
        for (index, &goal) in goals.iter().enumerate() {
            self.engine.budget.check()?;
            let before = self.heap.checkpoint();
            let succeeds = match goal.call {
                Call::Tower(_) => return self.search(&goals[index..], &delayed),
                Call::Fail => false,
                Call::Unify([left, right]) => goal.locate(self.heap.unify(left, right))?,
                Call::Differ { terms, .. } => goal.locate(self.differ(terms))?,
                Call::Is { result, expression } => goal.locate(self.is(result, expression))?,
                Call::Compare(..) => goal.locate(self.compare(goal, &mut delayed))?,
                Call::Speedup(ratio) => {
                    let measured = Speedup::of_built_in_puzzle(&self.engine.budget)?;
                    goal.locate(self.unify_number(ratio, Number::Float(measured.ratio())))?
                }
            };
            let has_bound = !self.heap.bound_since(before).is_empty();
            if !succeeds || (has_bound && !self.wake(&mut delayed)?) {
                return Ok(ControlFlow::Continue(()));
            }
        }
        if let Some(goal) = delayed.first() {
            return goal.locate(Err(self.undecided(goal)?));
        }
        let bindings = Bindings::read(&self.heap, self.shown)?;
        self.answers += 1;
        Ok((self.visit)(bindings, stats))
    }

    /// Runs goals of which the first is a tower goal.
    ///
    /// A grid may fail for the sake of a few places, as when an inner search needs a taller tower
    /// than it leaves room for. Countless grids that follow it would fail alike. So until there is
    /// an answer, which must not be repeated, the search starts again without them.
    fn search<'g>(
        &mut self,
        goals: &[&'g Subgoal],
        delayed: &[&'g Subgoal],
    ) -> Stoppable<ControlFlow<()>> {
        let Some(mut next) = self.choose_search(goals, delayed)? else {
            return Ok(ControlFlow::Continue(()));
        };
        let mut rest = goals.to_vec();
        rest.remove(next.index);
        let cell_count = next.narrowed.puzzle.size().pow(2);
        let shares_whole_grid = next.narrowed.shared_places.len() >= cell_count;
        let mut restarts = 0;
        loop {
            let may_restart = !shares_whole_grid && restarts < MAX_RESTARTS;
            match self.pass(&next, &rest, delayed, may_restart)? {
                PassEnd::Done(flow) => return Ok(flow),
                PassEnd::FirstGridFailed(values) => next.narrowed.exclude_like(&values)?,
            }
            restarts += 1;
        }
    }

    /// Runs the rest of the goals for each grid of a search.
    fn pass<'g>(
        &mut self,
        next: &NextSearch<'_>,
        rest: &[&'g Subgoal],
        delayed: &[&'g Subgoal],
        may_restart: bool,
    ) -> Stoppable<PassEnd> {
        let puzzle = &next.narrowed.puzzle;
        let engine = ConfiguredEngine {
            kind: if next.tower.is_plain {
                Engine::Plain
            } else {
                self.engine.kind
            },
            budget: self.engine.budget.clone(),
            ..*self.engine
        };

        let checkpoint = self.heap.checkpoint();
        let mut stats = Stats::default();
        let answers_before = self.answers;
        let mut end = PassEnd::Done(ControlFlow::Continue(()));
        let ended = engine.grids(puzzle, &mut stats, &mut |grid, stats| {
            let values = place_values(&Solution::checked(puzzle, grid)?);
            let mut delayed = delayed.to_vec();
            let mut flow = ControlFlow::Continue(());
            self.heap.reset_steps();
            if self.unify_grid(next.tower, puzzle.size(), &values)? && self.wake(&mut delayed)? {
                flow = self.run(rest, delayed, stats)?;
            }
            self.heap.undo(checkpoint);
            if may_restart && self.answers == answers_before {
                end = PassEnd::FirstGridFailed(values);
                return Ok(ControlFlow::Break(()));
            }
            end = PassEnd::Done(flow);
            Ok(flow)
        });
        stats.expanded += self.stats.expanded;
        self.stats = stats;
        ended?;
        Ok(end)
    }

    /// Of the tower goals that could as well come first, the one with the most clues. It is `None`
    /// if one of them is seen to leave no answer.
    fn choose_search<'g>(
        &mut self,
        goals: &[&'g Subgoal],
        delayed: &[&'g Subgoal],
    ) -> Stoppable<Option<NextSearch<'g>>> {
        let demands = [delayed, goals].concat();
        let mut best: Option<NextSearch<'_>> = None;
        for (index, &goal) in goals.iter().enumerate() {
            if !goal.call.is_pure() {
                break;
            }
            let Call::Tower(tower) = &goal.call else {
                continue;
            };
            if index > 0 && !tower.has_size(&self.heap)? {
                break;
            }
            let Some(size) = goal.locate(tower.size(&self.heap))? else {
                return Ok(None);
            };
            let budget = &self.engine.budget;
            let Some(narrowed) = narrow(&mut self.heap, tower, size, &demands, budget)? else {
                return Ok(None);
            };
            let search = NextSearch {
                index,
                tower,
                narrowed,
            };
            let best_tightness = best.as_ref().map(NextSearch::tightness);
            if Some(search.tightness()) > best_tightness {
                best = Some(search);
            }
        }
        Ok(best)
    }

    fn unify_grid(&mut self, tower: &TowerCall, size: usize, values: &[usize]) -> Result<bool> {
        let mut places = Vec::new();
        for &value in values {
            places.push(self.heap.number(Number::Integer(value as i64)));
        }
        tower.unify(&mut self.heap, size, &places)
    }

    fn unify_number(&mut self, term: Address, number: Number) -> Result<bool> {
        let number = self.heap.number(number);
        self.heap.unify(term, number)
    }

    fn differ(&mut self, [left, right]: [Address; 2]) -> Result<bool> {
        let checkpoint = self.heap.checkpoint();
        let unifies = self.heap.unify(left, right)?;
        self.heap.undo(checkpoint);
        Ok(!unifies)
    }

    fn is(&mut self, result: Address, expression: Address) -> Result<bool> {
        let expression = Arithmetic::read(&self.heap, expression)?;
        if let Some(&variable) = expression.variables().first() {
            return Err(self.too_early(variable)?);
        }
        let value = expression.value()?.ok_or_else(division_by_zero)?;
        self.unify_number(result, value)
    }

    /// Whether a comparison may hold. One that cannot be decided yet joins the delayed goals.
    fn compare<'g>(&mut self, goal: &'g Subgoal, delayed: &mut Vec<&'g Subgoal>) -> Result<bool> {
        let mut comparison = self.read_comparison(goal)?;
        if let Some((variable, value)) = comparison.definition(|_| false)? {
            let Some(value) = value.value()? else {
                // The equation divides by zero.
                return Ok(false);
            };
            let is_bound = self.unify_number(variable, value)?;
            debug_assert!(is_bound);
            comparison = self.read_comparison(goal)?;
        }
        let Some(&variable) = comparison.variables().first() else {
            return comparison.holds();
        };
        if comparison.evaluation == Evaluation::Immediate {
            return Err(self.too_early(variable)?);
        }
        delayed.push(goal);
        Ok(true)
    }

    fn read_comparison(&self, goal: &Subgoal) -> Result<ArithmeticComparison> {
        let Call::Compare(evaluation, comparator, terms) = goal.call else {
            unreachable!("only a comparison is delayed");
        };
        ArithmeticComparison::read(&self.heap, evaluation, comparator, terms)
    }

    /// Tries the delayed goals again, until they bind no more. Returns false if one fails.
    fn wake(&mut self, delayed: &mut Vec<&Subgoal>) -> Stoppable<bool> {
        loop {
            let before = self.heap.checkpoint();
            for goal in std::mem::take(delayed) {
                if !goal.locate(self.compare(goal, delayed))? {
                    return Ok(false);
                }
            }
            if self.heap.bound_since(before).is_empty() {
                return Ok(true);
            }
        }
    }

    /// The error of a goal that needs the value of a free variable at once.
    fn too_early(&self, variable: Address) -> Result<Error> {
        let variable = self.heap.describe(variable)?;
        let message = format!("instantiation error: {variable} has no value yet");
        Ok(Error::input(message).with_hint("#=, #< and the like wait for the goals after them"))
    }

    /// The error of a goal that is still delayed at the end.
    fn undecided(&self, goal: &Subgoal) -> Result<Error> {
        let variables = self.read_comparison(goal)?.variables();
        let variable = self.heap.describe(variables[0])?;
        let message = format!("instantiation error: no goal gives {variable} a value");
        let hint = "a variable gets its value from a grid, from =, or from a #= in which it is the \
                    only unknown and stands once";
        Ok(Error::input(message).with_hint(hint))
    }
}
