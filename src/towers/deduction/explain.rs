//! Explaining a puzzle. Every step is checked against solutions that an engine has found.

use super::deducer::Deducer;
use super::explanation::{Explanation, Mark};
use super::grade::refuse_constraints;
use super::sentences;
use super::technique::Level;
use crate::base::outcome::Stoppable;
use crate::towers::questions::uniqueness;
use crate::towers::{Clue, Puzzle, Solution, Solver, Uniqueness};
use crate::{Budget, Error, Outcome, Result};

impl Solver {
    /// The steps that a person would take, until `towers` more are placed, the grid is full, or
    /// only guessing is left. No technique uses constraints, so a puzzle with any is refused.
    pub fn explain(
        &mut self,
        puzzle: &Puzzle,
        towers: Option<usize>,
    ) -> Result<Outcome<Explanation>> {
        refuse_constraints(puzzle)?;
        let towers = towers.unwrap_or(usize::MAX);
        Outcome::of(self.ask(|engine, stats| {
            let Some(uniqueness) = uniqueness(engine, puzzle, stats)? else {
                return Ok(None);
            };
            let explanation = deduce(puzzle, uniqueness, towers, &engine.budget)?;
            for solution in explanation.uniqueness.solutions() {
                check_steps(&explanation, solution)?;
            }
            Ok(Some(explanation))
        }))
    }
}

fn deduce(
    puzzle: &Puzzle,
    uniqueness: Uniqueness,
    towers: usize,
    budget: &Budget,
) -> Stoppable<Explanation> {
    let mut explanation = Explanation {
        steps: Vec::new(),
        reached: puzzle.clone(),
        stuck: false,
        uniqueness,
    };
    let mut deducer = Deducer::new(puzzle);
    deducer.start_explaining(puzzle);
    deducer.marks.start_log();
    let mut placed = 0;
    while placed < towers && !deducer.is_solved() {
        budget.check()?;
        let Some((technique, reason)) = deducer.step(Level::Extreme) else {
            explanation.stuck = true;
            break;
        };
        let changes = deducer.marks.take_log();
        let step = sentences::describe(puzzle, &deducer.marks, technique, &reason, changes);
        for &Mark {
            row,
            column,
            height,
        } in &step.placed
        {
            explanation.reached.set(Clue::Cell {
                row,
                column,
                height,
            });
        }
        placed += step.placed.len();
        explanation.steps.push(step);
    }
    Ok(explanation)
}

fn check_steps(explanation: &Explanation, solution: &Solution) -> Result<()> {
    let holds = |mark: &Mark| solution.as_puzzle().cell(mark.row, mark.column) == Some(mark.height);
    for step in &explanation.steps {
        let is_true = step.placed.iter().all(holds) && !step.removed.iter().any(holds);
        if !is_true {
            return Err(Error::self_check(format!(
                "this step is false: {}",
                step.text
            )));
        }
    }
    Ok(())
}
