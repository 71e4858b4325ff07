//! Solving as a person does: one step at a time, always by the easiest technique that applies.
//!
//! The levels are those of Simon Tatham's Towers. The techniques work on bit sets, since they are also the
//! generator's hot loop; sentences are made afterwards, and only when someone will read them.

mod chains;
mod counts;
mod deducer;
mod sentences;
mod sets;

pub(super) use deducer::Deducer;

use super::{Puzzle, Solution, Solver, Uniqueness};
use crate::base::named::named_enum;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Outcome, Result};

named_enum! {
    /// How hard a puzzle is: the level of the hardest technique that it needs.
    #[derive(PartialOrd, Ord)]
    Level, "level" {
        /// Singles, and what one or two counts say at a glance.
        Easy = "easy",
        /// Subsets, and the arrangements of a line under one count.
        Hard = "hard",
        /// X-wings and forcing chains.
        Extreme = "extreme",
        /// Guessing.
        Unreasonable = "unreasonable",
    }
}

named_enum! {
    /// The techniques, easiest first.
    #[derive(PartialOrd, Ord)]
    Technique, "technique" {
        /// A count that sees just the tallest tower, or every tower.
        OneOrAll = "one-or-all",
        /// Two facing counts that add up to the size plus one fix the tallest tower.
        FacingCounts = "facing-counts",
        /// A cell has one height left.
        NakedSingle = "naked-single",
        /// A height has one cell left in a group.
        HiddenSingle = "hidden-single",
        /// A tall tower too near a count would hide too much.
        EdgeLimit = "edge-limit",
        /// A count lacks one tower, which must be the first and hide those behind it.
        NearlySatisfied = "nearly-satisfied",
        /// Some cells of a group use up as many heights.
        Subset = "subset",
        /// No arrangement of a line under one count uses a height there.
        Arrangements = "arrangements",
        /// A height is confined, in some rows, to as many columns.
        XWing = "x-wing",
        /// A chain of two-height cells puts a height at one of its ends.
        ForcingChain = "forcing-chain",
    }
}

impl Technique {
    /// The level at which the technique is first needed.
    pub fn level(self) -> Level {
        match self {
            Self::Subset | Self::Arrangements => Level::Hard,
            Self::XWing | Self::ForcingChain => Level::Extreme,
            _ => Level::Easy,
        }
    }
}

/// A height in a cell. Rows and columns run from 0, and a park is [`PARK`](super::PARK).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The row.
    pub row: usize,
    /// The column.
    pub column: usize,
    /// The height.
    pub height: usize,
}

/// One deduction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    /// The reasoning, as a sentence.
    pub text: String,
    /// Heights now certain. Each also leaves the other cells of its groups, which is not listed.
    pub placed: Vec<Mark>,
    /// Heights ruled out.
    pub removed: Vec<Mark>,
}

/// How far a person gets without guessing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The deductions, in order.
    pub steps: Vec<Step>,
    /// The puzzle with every placed tower given.
    pub reached: Puzzle,
    /// Whether cells are left that no technique can decide.
    pub stuck: bool,
    /// The one or two solutions that each step has been checked against.
    pub uniqueness: Uniqueness,
}

impl Explanation {
    /// The level of the hardest step, or [`Level::Unreasonable`] if guessing is left.
    /// It is the puzzle's grade if the puzzle is unique and the explanation had no limit.
    pub fn level(&self) -> Level {
        let hardest = self.steps.iter().map(|step| step.technique.level()).max();
        if self.stuck {
            Level::Unreasonable
        } else {
            hardest.unwrap_or(Level::Easy)
        }
    }
}

impl Solver {
    /// The steps that a person would take, until `towers` more are placed, the grid is full, or only guessing
    /// is left.
    pub fn explain(
        &mut self,
        puzzle: &Puzzle,
        towers: Option<usize>,
    ) -> Result<Outcome<Explanation>> {
        Outcome::of(self.work(|job, stats| {
            let Some(uniqueness) = job.uniqueness(puzzle, stats)? else {
                return Ok(None);
            };
            let explanation = explain(
                puzzle,
                uniqueness,
                towers.unwrap_or(usize::MAX),
                &job.budget,
            )?;
            explanation
                .uniqueness
                .solutions()
                .try_for_each(|solution| check(&explanation, solution))?;
            Ok(Some(explanation))
        }))
    }
}

fn explain(
    puzzle: &Puzzle,
    uniqueness: Uniqueness,
    towers: usize,
    budget: &Budget,
) -> Stoppable<Explanation> {
    let mut deducer = Deducer::new(puzzle);
    deducer.start(puzzle, true);
    let mut explanation = Explanation {
        steps: Vec::new(),
        reached: puzzle.clone(),
        stuck: false,
        uniqueness,
    };
    let mut placed = 0;
    while placed < towers && !deducer.is_solved() && !explanation.stuck {
        budget.check()?;
        let Some((technique, reason)) = deducer.step(Level::Extreme) else {
            explanation.stuck = true;
            continue;
        };
        let step = sentences::step(&mut deducer, puzzle, technique, &reason);
        let cells = step
            .placed
            .iter()
            .map(|mark| (mark.row * puzzle.size() + mark.column, mark.height));
        explanation.reached = explanation.reached.with_cells(cells);
        placed += step.placed.len();
        explanation.steps.push(step);
    }
    Ok(explanation)
}

fn check(explanation: &Explanation, solution: &Solution) -> Result<()> {
    let holds = |mark: &Mark| solution.as_puzzle().cell(mark.row, mark.column) == Some(mark.height);
    let wrong = explanation
        .steps
        .iter()
        .find(|step| !step.placed.iter().all(holds) || step.removed.iter().any(holds));
    wrong.map_or(Ok(()), |step| {
        Err(Error::self_check(format!(
            "this step is false: {}",
            step.text
        )))
    })
}
