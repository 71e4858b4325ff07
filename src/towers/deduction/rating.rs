//! How hard a puzzle is, in one number: the sum of the efforts of the steps that solve it.

use super::technique::{Level, Technique};
use itertools::Itertools;

/// Where guessing is left, each cell that is still open adds this to the effort of one trial.
const EFFORT_PER_OPEN_CELL: u32 = 15;

/// What it takes to solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The level of the hardest technique needed.
    pub level: Level,
    /// The sum of each step's [`effort`](Technique::effort), and more if guessing is left. It is
    /// this library's own model, not fitted to people's solving times. Levels overlap in it.
    pub score: u32,
    /// How often each technique is used, easiest first. Guessing is not among them.
    pub uses: Vec<(Technique, usize)>,
}

impl Rating {
    /// The rating of a path with these steps, which leaves so many cells open.
    pub(super) fn of(mut steps: Vec<Technique>, open_cells: usize) -> Self {
        steps.sort_by_key(|&technique| (technique.effort(), technique));
        let mut level = steps.last().map_or(Level::Easy, |hardest| hardest.level());
        let mut score = steps.iter().map(|technique| technique.effort()).sum();
        if open_cells > 0 {
            level = Level::Unreasonable;
            score += Technique::Trial.effort() + EFFORT_PER_OPEN_CELL * open_cells as u32;
        }
        let runs = steps.into_iter().dedup_with_count();
        let uses = runs.map(|(count, technique)| (technique, count)).collect();
        Self { level, score, uses }
    }
}
