//! New puzzles: a random grid with all its clues, from which as many go as the level allows.

use super::edges_only::grid_fixed_by_counts;
use super::random_grid::random_grid;
use super::removal::{ClueRemover, shuffled_clues};
use super::second_solution::{Thoroughness, is_proved_unique};
use crate::base::outcome::Stoppable;
use crate::base::random::{self, Random};
use crate::towers::deduction::{Deducer, Level};
use crate::towers::{Puzzle, Rules, Solution};
use crate::{Budget, Error, Outcome, Result, Stop};

/// Small grids miss their level often and cost little to try, so the number of attempts is this
/// divided by the cube of the size.
const ATTEMPTS_TIMES_CUBED_SIZE: usize = 400_000;
const MIN_ATTEMPTS: usize = 20;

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
        let size = self.size;
        let hardest = match size {
            0..=2 if self.rules.parks == 0 => Level::Easy,
            // Of all 3x3 puzzles without a spare clue, just eight are extreme and none is harder.
            3 if self.rules == Rules::default() => Level::Hard,
            _ => Level::Unreasonable,
        };
        if let Some(level) = self.level
            && level > hardest
        {
            let message = format!("a {size}x{size} grid is too small for {level} puzzles");
            let hint = format!("the hardest level made at this size is {hardest}");
            return Err(Error::input(message).with_hint(hint));
        }
        Ok(())
    }

    /// Puzzle number `index` of the series. [`Outcome::Impossible`] means that the rules allow no
    /// grid, and [`Stop::Attempts`] that no puzzle of this kind turned up.
    pub fn generate(&self, index: u64, budget: &Budget) -> Result<Outcome<Generated>> {
        self.validate()?;
        let empty = Puzzle::with_rules(self.size, self.rules)?;
        let mut generator = Generator {
            recipe: self,
            budget: budget.started(),
            random: random::stream(self.seed, index),
            deducer: Deducer::new(&empty),
            empty,
        };
        Outcome::of(generator.generate())
    }

    /// Full grid number `index` of a series of random ones, of this size and under these rules.
    pub fn grid(&self, index: u64, budget: &Budget) -> Result<Outcome<Solution>> {
        Outcome::of(self.checked_grid(index, &budget.started()))
    }

    fn checked_grid(&self, index: u64, budget: &Budget) -> Stoppable<Option<Solution>> {
        let empty = Puzzle::with_rules(self.size, self.rules)?;
        let mut random = random::stream(self.seed, index);
        match random_grid(&empty, &mut random, budget)? {
            Some(grid) => Ok(Some(Solution::checked(&empty, &grid)?)),
            None => Ok(None),
        }
    }

    /// The hardest level that a puzzle may have.
    fn ceiling(&self) -> Level {
        match self.level {
            Some(level) => level,
            None if self.minimal => Level::Unreasonable,
            None => Level::Hard,
        }
    }

    fn accepts(&self, grade: Level) -> bool {
        match self.level {
            Some(level) => grade == level,
            None => grade <= self.ceiling(),
        }
    }
}

/// The making of one puzzle.
struct Generator<'a> {
    recipe: &'a Recipe,
    /// The recipe's size and rules, with no clue.
    empty: Puzzle,
    deducer: Deducer,
    random: Random,
    budget: Budget,
}

impl Generator<'_> {
    /// Gives `None` if the rules allow no grid.
    fn generate(&mut self) -> Stoppable<Option<Generated>> {
        let cubed_size = self.recipe.size.max(4).pow(3);
        let attempts = (ATTEMPTS_TIMES_CUBED_SIZE / cubed_size).max(MIN_ATTEMPTS);
        for _ in 0..attempts {
            let Some(mut grid) = random_grid(&self.empty, &mut self.random, &self.budget)? else {
                return Ok(None);
            };
            if self.recipe.edges_only {
                let fixed = grid_fixed_by_counts(
                    &self.empty,
                    grid,
                    self.recipe.ceiling(),
                    &mut self.deducer,
                    &mut self.random,
                    &self.budget,
                )?;
                match fixed {
                    Some(fixed) => grid = fixed,
                    None => continue,
                }
            }
            if let Some(generated) = self.puzzle_from(&grid)? {
                return Ok(Some(generated));
            }
        }
        Err(Stop::Attempts.into())
    }

    /// A puzzle with this solution, or `None` if it comes out at another level than is wanted.
    fn puzzle_from(&mut self, grid: &[u8]) -> Stoppable<Option<Generated>> {
        let solution = Solution::checked(&self.empty, grid)?;
        let mut puzzle = if self.recipe.edges_only {
            solution.edges()
        } else {
            solution.as_puzzle().clone()
        };
        self.remove_clues(&mut puzzle, grid)?;
        let level = self.deducer.grade(&puzzle, &self.budget)?;
        if !self.recipe.accepts(level) {
            return Ok(None);
        }
        if !is_proved_unique(&puzzle, grid, None, Thoroughness::Exhaustive, &self.budget)? {
            return Err(Error::self_check("a generated puzzle has a second solution").into());
        }
        Ok(Some(Generated {
            puzzle,
            solution,
            level,
        }))
    }

    fn remove_clues(&mut self, puzzle: &mut Puzzle, solution: &[u8]) -> Stoppable<()> {
        let ceiling = self.recipe.ceiling();
        let mut remover = ClueRemover {
            solution,
            deducer: &mut self.deducer,
            thoroughness: Thoroughness::Quick,
            budget: &self.budget,
        };
        let mut clues = shuffled_clues(puzzle, &mut self.random);
        // An easy puzzle keeps all its counts, as players expect.
        if ceiling == Level::Easy && !self.recipe.minimal {
            clues.retain(|clue| !clue.is_count());
        }
        remover.remove_spare(puzzle, &clues, ceiling)?;

        if self.recipe.minimal {
            let clues = shuffled_clues(puzzle, &mut self.random);
            remover.thoroughness = Thoroughness::Exhaustive;
            remover.remove_spare(puzzle, &clues, Level::Unreasonable)?;
        }
        Ok(())
    }
}
