//! Explaining a puzzle. Every step is checked against solutions that an engine has found.

use super::deducer::Deducer;
use super::explanation::{Explanation, PathOptions, Step};
use super::grade::refuse_constraints;
use super::history::{Deduction, History};
use super::narration::{Narrator, check_steps};
use super::slice::Slice;
use super::technique::Level;
use super::trial::{reveal, shortest_trial};
use crate::base::outcome::Stoppable;
use crate::towers::questions::uniqueness;
use crate::towers::{Puzzle, Solution, Solver, Uniqueness};
use crate::{Budget, Outcome, Result};
use itertools::Itertools;

impl Solver {
    /// The steps that a person would take, until `towers` more are placed, the grid is full, or
    /// only guessing is left. No technique uses constraints, so a puzzle with any is refused.
    pub fn explain(
        &mut self,
        puzzle: &Puzzle,
        towers: Option<usize>,
    ) -> Result<Outcome<Explanation>> {
        let options = PathOptions {
            towers,
            ..PathOptions::default()
        };
        self.explain_with(puzzle, &options)
    }

    /// The same with further options, such as a path that is short enough to publish.
    ///
    /// ```
    /// use ziggusat::towers::{PathOptions, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2".parse()?;
    /// let mut options = PathOptions::default();
    /// options.short = true;
    /// let path = Solver::default().explain_with(&puzzle, &options)?.found().unwrap();
    /// assert!(path.steps.len() < 20 && !path.stuck);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn explain_with(
        &mut self,
        puzzle: &Puzzle,
        options: &PathOptions,
    ) -> Result<Outcome<Explanation>> {
        refuse_constraints(puzzle)?;
        Outcome::of(self.ask(|engine, stats| {
            let Some(uniqueness) = uniqueness(engine, puzzle, stats)? else {
                return Ok(None);
            };
            Ok(Some(explain(puzzle, uniqueness, options, &engine.budget)?))
        }))
    }
}

fn explain(
    puzzle: &Puzzle,
    uniqueness: Uniqueness,
    options: &PathOptions,
    budget: &Budget,
) -> Stoppable<Explanation> {
    let solutions = uniqueness.solutions().cloned().collect_vec();
    let mut deducer = Deducer::new(puzzle);
    deducer.start_explaining(puzzle);
    deducer.marks.start_log();
    let mut history = History::new(&deducer.marks);
    let towers = options.towers.unwrap_or(usize::MAX);
    let mut stuck = false;
    while history.start.open_cells() - deducer.marks.open_cells() < towers && !deducer.is_solved() {
        budget.check()?;
        let mut next = Deduction::next(&mut deducer, Level::Extreme);
        if next.is_none() && options.trials {
            next = guess(&mut deducer, &mut history, &solutions, budget)?;
        }
        let Some(deduction) = next else {
            stuck = true;
            break;
        };
        history.push(deduction);
    }

    let mut narrator = Narrator {
        puzzle,
        start: &history.start,
        groups_singles: options.short,
        filters: &mut deducer.filters,
        budget,
    };
    let mut narration = if options.short {
        let goals = history
            .deductions()
            .iter()
            .positions(Deduction::places)
            .collect_vec();
        let slice = Slice::of(&history, &goals, usize::MAX, narrator.filters, budget)?;
        let slice = slice.expect("the cost has no limit");
        narrator.tell_needed(slice.deductions.into_values().collect())?
    } else {
        narrator.tell(history.deductions())?
    };
    check_steps(&narration.steps, &solutions)?;
    mark_hardest(&mut narration.steps);

    let placed = narration.steps.iter().flat_map(|step| &step.placed);
    let cells = placed.map(|mark| (mark.row * puzzle.size() + mark.column, mark.height));
    Ok(Explanation {
        reached: puzzle.with_cells(cells),
        steps: narration.steps,
        candidates: narration.candidates,
        stuck,
        uniqueness,
    })
}

/// Takes a step by a trial, or else from the only solution. Nothing is chosen among several.
fn guess(
    deducer: &mut Deducer,
    history: &mut History,
    solutions: &[Solution],
    budget: &Budget,
) -> Stoppable<Option<Deduction>> {
    let deduction = match shortest_trial(deducer, history, solutions, budget)? {
        Some(trial) => trial,
        None if solutions.len() == 1 => reveal(&deducer.marks, solutions),
        None => return Ok(None),
    };
    deducer.marks.write(&deduction.facts);
    Ok(Some(deduction))
}

/// Of the steps by the technique with the greatest effort, marks the first with the most cells.
fn mark_hardest(steps: &mut [Step]) {
    let difficulty = |step: &&mut Step| (step.technique.effort(), step.cells.len());
    if let Some(hardest) = steps.iter_mut().rev().max_by_key(difficulty) {
        hardest.hardest = true;
    }
}
