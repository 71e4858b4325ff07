//! New puzzles: a random grid with all its clues, from which as many go as the level allows.

use super::deduction::Deducer;
use super::engines::native::Enumerator;
use super::minimize::{Digger, shuffled_clues};
use super::puzzle::Grid;
use super::{Clue, Level, Puzzle, Rules, Solution};
use crate::base::outcome::Stoppable;
use crate::base::random::{self, Random};
use crate::{Budget, Error, Outcome, Result, Stop};
use rand::RngExt;
use std::ops::ControlFlow;

/// What to generate. Start from [`Recipe::new`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// Cells along a side.
    pub size: usize,
    /// The variants.
    pub rules: Rules,
    /// The level to reach. With `None` the puzzle is at most hard, unless it is to be minimal.
    pub level: Option<Level>,
    /// Whether to give no cells.
    pub edges_only: bool,
    /// Whether dropping any one clue must allow a second solution.
    pub minimal: bool,
    /// Names the series of puzzles. It stays the same within a release, on any machine.
    pub seed: u64,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Solution,
    /// Its grade.
    pub level: Level,
}

/// Branches that one search for a second solution gets, unless the puzzle must be minimal.
const PATIENCE: u64 = 1000;

impl Recipe {
    /// Plain rules, any level, seed 0.
    pub fn new(size: usize) -> Self {
        Self {
            size,
            rules: Rules::default(),
            level: None,
            edges_only: false,
            minimal: false,
            seed: 0,
        }
    }

    /// Refuses a size, rules or a level that is out of reach.
    pub fn validate(&self) -> Result<()> {
        self.rules.validate(self.size)?;
        let hardest = match self.size {
            0..=2 if self.rules.parks == 0 => Level::Easy,
            // Of all 3x3 puzzles without a spare clue, just eight are extreme and none is unreasonable.
            3 if self.rules == Rules::default() => Level::Hard,
            _ => Level::Unreasonable,
        };
        match self.level {
            Some(level) if level > hardest => Err(Error::input(format!(
                "a {0}x{0} grid is too small for {level} puzzles",
                self.size
            ))
            .with_hint(format!("the hardest level made at this size is {hardest}"))),
            _ => Ok(()),
        }
    }

    /// Puzzle number `index` of the series. [`Outcome::Impossible`] means that the rules allow no grid, and
    /// [`Stop::Attempts`] that no puzzle of this kind turned up.
    pub fn generate(&self, index: u64, budget: &Budget) -> Result<Outcome<Generated>> {
        self.validate()?;
        let empty = Puzzle::with_rules(self.size, self.rules)?;
        let (budget, mut random) = (budget.started(), random::stream(self.seed, index));
        let mut digger = Digger::new(&empty, Grid::new(), &budget);
        let mut attempts = || {
            // Small grids miss their level often, and cost little to try.
            for _ in 0..(400_000 / self.size.max(4).pow(3)).max(20) {
                let Some(grid) = fill(&empty, &mut random, &budget)? else {
                    return Ok(None);
                };
                (digger.grid, digger.patience) = (grid, PATIENCE);
                if let Some(generated) = self.attempt(&empty, &mut digger, &mut random, &budget)? {
                    return Ok(Some(generated));
                }
            }
            Err(Stop::Attempts.into())
        };
        Outcome::of(attempts())
    }

    /// Full grid number `index` of a series of random ones, of this size and under these rules.
    pub fn grid(&self, index: u64, budget: &Budget) -> Result<Outcome<Solution>> {
        let empty = Puzzle::with_rules(self.size, self.rules)?;
        let grid = fill(
            &empty,
            &mut random::stream(self.seed, index),
            &budget.started(),
        );
        Outcome::of(grid.and_then(|grid| {
            Ok(grid
                .map(|grid| Solution::checked(&empty, &grid))
                .transpose()?)
        }))
    }

    fn attempt(
        &self,
        empty: &Puzzle,
        digger: &mut Digger<'_>,
        random: &mut Random,
        budget: &Budget,
    ) -> Stoppable<Option<Generated>> {
        let ceiling = self.level.unwrap_or(if self.minimal {
            Level::Unreasonable
        } else {
            Level::Hard
        });
        if self.edges_only && !climb(empty, ceiling, digger, random, budget)? {
            return Ok(None);
        }
        let solution = Solution::checked(empty, &digger.grid)?;
        let mut puzzle = if self.edges_only {
            solution.edges()
        } else {
            solution.as_puzzle().clone()
        };
        // An easy puzzle keeps all its counts, as players expect.
        let keeps_counts = ceiling == Level::Easy && !self.minimal;
        let clues = shuffled_clues(&puzzle, random)
            .into_iter()
            .filter(|clue| !keeps_counts || matches!(clue, Clue::Cell { .. }));
        digger.dig(&mut puzzle, clues, ceiling)?;
        digger.patience = u64::MAX;
        if self.minimal {
            let clues = shuffled_clues(&puzzle, random);
            digger.dig(&mut puzzle, clues, Level::Unreasonable)?;
        }
        let level = digger.grade(&puzzle)?;
        if self.level.map_or(level > ceiling, |wanted| wanted != level) {
            return Ok(None);
        }
        if !digger.is_unique(&puzzle, None)? {
            return Err(Error::self_check("a generated puzzle has a second solution").into());
        }
        Ok(Some(Generated {
            puzzle,
            solution,
            level,
        }))
    }
}

/// A random solution.
fn fill(puzzle: &Puzzle, random: &mut Random, budget: &Budget) -> Stoppable<Option<Grid>> {
    let mut found = None;
    Enumerator {
        random: Some(random),
        ..Enumerator::new(budget)
    }
    .run(puzzle, &mut |grid| {
        found = Some(grid.to_vec());
        Ok(ControlFlow::Break(()))
    })?;
    Ok(found)
}

/// Changes the digger's grid until its counts alone solve it at the level; false if that takes too long.
///
/// From 8x8 up, hardly any random grid is fixed by its counts. So this is a local search, which keeps each
/// change that leaves the deducer with hardly more doubt than before.
fn climb(
    empty: &Puzzle,
    level: Level,
    digger: &mut Digger<'_>,
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<bool> {
    let (size, mut least) = (empty.size(), usize::MAX);
    let mut candidate = digger.grid.clone();
    for _ in 0..20 * size.pow(3).max(1) {
        let puzzle = Solution::checked(empty, &candidate)?.edges();
        digger.deducer.run(
            &puzzle,
            level.min(Level::Extreme),
            budget,
            Deducer::is_solved,
        )?;
        let doubt = digger.deducer.surplus_candidates();
        if doubt <= least.saturating_add(random.random_range(0..=2)) {
            (least, digger.grid) = (doubt, candidate);
            if digger.deducer.is_solved()
                || level == Level::Unreasonable && digger.is_unique(&puzzle, None)?
            {
                return Ok(true);
            }
        }
        candidate = vary(empty, &digger.grid, random, budget)?;
    }
    Ok(false)
}

/// The grid with two or three of its rows, columns or heights filled in afresh.
fn vary(empty: &Puzzle, grid: &[u8], random: &mut Random, budget: &Budget) -> Stoppable<Grid> {
    let (size, axis) = (empty.size(), random.random_range(0..3));
    let freed: Vec<usize> = (0..random.random_range(2..=3))
        .map(|_| random.random_range(0..size))
        .collect();
    let cells = grid.iter().map(|&height| usize::from(height)).enumerate();
    let kept = cells.filter(|&(cell, height)| {
        !freed.contains(&[cell / size, cell % size, height % size][axis])
    });
    Ok(fill(&empty.with_cells(kept), random, budget)?.unwrap_or_else(|| grid.to_vec()))
}
