//! New puzzles: a random grid with all the clues that the theme allows, from which as many go as
//! the level allows.

use super::even_grid::even_grid;
use super::generated::Generated;
use super::grid_search::determined_grid;
use super::obstacle::{Obstacle, is_every_grid_ruled_out};
use super::random_grid::random_grid;
use super::recipe::Recipe;
use super::removal::ClueRemover;
use super::score_search::ScoreSearch;
use super::second_solution::{Thoroughness, is_proved_unique};
use super::shortfall::Shortfall;
use super::theme::Theme;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::base::random::{self, Random};
use crate::towers::deduction::{Deducer, Level};
use crate::towers::work_limit::WorkLimit;
use crate::towers::{Puzzle, Solution};
use crate::{Budget, Error, Outcome, Result, Stop};

/// Small grids miss their level often and cost little to try, so the number of attempts is this
/// divided by the cube of the size.
const ATTEMPTS_TIMES_CUBED_SIZE: usize = 400_000;
const MIN_ATTEMPTS: usize = 20;

/// A new grid for each attempt would favour the grids that reach the level most often.
const ATTEMPTS_PER_GRID: usize = 16;

/// A unit of work is a run of the deducer, whose time grows about as the fourth power of the size.
/// A theme may take this many units divided by that power, which comes to a few seconds.
const WORK_TIMES_FOURTH_POWER: u64 = 400_000_000;
const MIN_WORK: u64 = 5000;

/// On the smallest grids a run is mostly overhead. This is enough to try every grid of size 5.
const MAX_WORK: u64 = 400_000;

impl Recipe {
    /// Puzzle number `index` of the series. [`Outcome::Impossible`] means that the rules and the
    /// theme are proved to allow none, and [`Stop::Attempts`] that none of this kind turned up.
    pub fn generate(&self, index: u64, budget: &Budget) -> Result<Outcome<Generated>> {
        let (outcome, _advice) = self.generate_with_advice(index, budget)?;
        Ok(outcome)
    }

    /// The same, with a sentence on why it is impossible, or on what to try after the attempts.
    pub(crate) fn generate_with_advice(
        &self,
        index: u64,
        budget: &Budget,
    ) -> Result<(Outcome<Generated>, Option<String>)> {
        self.validate()?;
        let theme = Theme::new(self, self.starting_clues()?);
        let work = self.work_limit(&budget.started());
        let mut generator = Generator {
            recipe: self,
            theme: &theme,
            work: &work,
            deducer: Deducer::new(&theme.start),
            random: random::stream(self.seed, index),
            shortfall: Shortfall::NoGrid,
        };
        Ok(
            match separate_stop(work.as_attempts(generator.generate()))? {
                Ok(Ok(generated)) => (Outcome::Found(generated), None),
                Ok(Err(obstacle)) => (Outcome::Impossible, Some(obstacle.sentence(&theme.start))),
                Err(Stop::Attempts) => {
                    let advice = generator.shortfall.advice(self);
                    (Outcome::Unknown(Stop::Attempts), Some(advice))
                }
                Err(why) => (Outcome::Unknown(why), None),
            },
        )
    }

    /// Full grid number `index` of a series of random ones, which have this size and these rules
    /// and keep the clues to start from.
    pub fn grid(&self, index: u64, budget: &Budget) -> Result<Outcome<Solution>> {
        let mut random = random::stream(self.seed, index);
        Outcome::of(self.draw(&self.starting_clues()?, &mut random, &budget.started()))
    }

    fn draw(
        &self,
        puzzle: &Puzzle,
        random: &mut Random,
        budget: &Budget,
    ) -> Stoppable<Option<Solution>> {
        let drawn = if self.draws_evenly {
            even_grid(puzzle, random, budget)?
        } else {
            random_grid(puzzle, random, budget)?
        };
        match drawn {
            Some(grid) => Ok(Some(Solution::checked(puzzle, &grid)?)),
            None => Ok(None),
        }
    }

    fn attempts(&self) -> usize {
        let cubed_size = self.size.max(4).pow(3);
        (ATTEMPTS_TIMES_CUBED_SIZE / cubed_size).max(MIN_ATTEMPTS)
    }

    fn work_limit(&self, budget: &Budget) -> WorkLimit {
        if !self.has_theme() {
            return WorkLimit::new(u64::MAX, budget);
        }
        let fourth_power = self.size.max(1).pow(4) as u64;
        let units = (WORK_TIMES_FOURTH_POWER / fourth_power).clamp(MIN_WORK, MAX_WORK);
        WorkLimit::new(units, budget)
    }

    fn attempts_per_grid(&self) -> usize {
        // The search for a score makes many attempts of its own.
        if self.draws_evenly && self.score.is_none() {
            ATTEMPTS_PER_GRID
        } else {
            1
        }
    }
}

/// The making of one puzzle.
struct Generator<'a> {
    recipe: &'a Recipe,
    theme: &'a Theme<'a>,
    work: &'a WorkLimit,
    deducer: Deducer,
    random: Random,
    /// How near the attempts have come.
    shortfall: Shortfall,
}

impl Generator<'_> {
    fn generate(&mut self) -> Stoppable<Result<Generated, Obstacle>> {
        if let Some(obstacle) = Obstacle::in_places(self.theme) {
            return Ok(Err(obstacle));
        }
        let budget = &self.work.limited;
        let mut made = 0;
        while made < self.recipe.attempts() {
            let start = &self.theme.start;
            let Some(drawn) = self.recipe.draw(start, &mut self.random, budget)? else {
                return Ok(Err(Obstacle::NoGrid));
            };
            let Some(solution) = self.suited_to_theme(drawn)? else {
                let is_first_failure = made == 0 && self.recipe.has_theme();
                if is_first_failure && is_every_grid_ruled_out(self.theme, budget)? {
                    return Ok(Err(Obstacle::NoDeterminedGrid));
                }
                made += 1;
                continue;
            };
            for _ in 0..self.recipe.attempts_per_grid() {
                if let Some(generated) = self.puzzle_from(&solution)? {
                    return Ok(Ok(generated));
                }
                made += 1;
                self.work.charge(solution.as_puzzle().clues().count())?;
            }
        }
        Err(Stop::Attempts.into())
    }

    /// This grid if its fullest puzzle is solved within the level, or else another such grid if one
    /// turns up.
    fn suited_to_theme(&mut self, mut solution: Solution) -> Stoppable<Option<Solution>> {
        let budget = &self.work.limited;
        let may_lack_counts = self.recipe.counts.is_some();
        if may_lack_counts && self.theme.fullest_puzzle(&solution).is_none() {
            let narrowed = self.theme.with_needed_counts(&mut self.random);
            match self.recipe.draw(&narrowed, &mut self.random, budget)? {
                Some(redrawn) => solution = redrawn,
                None => return Ok(None),
            }
        }
        if !self.theme.bars_cells() {
            return Ok(Some(solution));
        }
        determined_grid(
            self.theme,
            solution,
            self.recipe.ceiling(),
            &mut self.deducer,
            &mut self.random,
            self.work,
        )
    }

    /// A puzzle with this solution, or `None` if it comes out otherwise than is wanted.
    fn puzzle_from(&mut self, solution: &Solution) -> Stoppable<Option<Generated>> {
        let Some(fullest) = self.theme.fullest_puzzle(solution) else {
            return Err(Error::self_check("a grid does not suit the theme").into());
        };
        let recipe = self.recipe;
        let budget = &self.work.uncounted;
        let grid = solution.grid();
        let mut remover = ClueRemover {
            solution: &grid,
            deducer: &mut self.deducer,
            thoroughness: Thoroughness::Quick,
            symmetry: recipe.symmetry,
            budget,
        };
        let mut puzzle = fullest.clone();
        remove_clues(
            &mut puzzle,
            recipe,
            self.theme,
            &mut remover,
            &mut self.random,
        )?;
        let mut rating = remover.deducer.rate(&puzzle, budget)?;

        let mut searched = Ok(());
        if recipe.score.is_some() {
            let mut search = ScoreSearch {
                recipe,
                theme: self.theme,
                fullest: &fullest,
                remover,
                work: self.work,
                random: &mut self.random,
            };
            searched = search.run(&mut puzzle, &mut rating);
        }
        self.shortfall.record(&rating, recipe);
        searched?;

        let is_off = recipe.levels_off(rating.level) > 0 || recipe.points_off(rating.score) > 0;
        if is_off || self.theme.lacks_a_count(&puzzle) {
            return Ok(None);
        }
        if !is_proved_unique(&puzzle, &grid, None, Thoroughness::Exhaustive, budget)? {
            return Err(Error::self_check("a generated puzzle has a second solution").into());
        }
        Ok(Some(Generated {
            puzzle,
            solution: solution.clone(),
            level: rating.level,
            score: rating.score,
        }))
    }
}

/// Removes the optional clues that the recipe's level can do without. For a minimal puzzle it then
/// removes all that can go, and leaves the remover exhaustive.
fn remove_clues(
    puzzle: &mut Puzzle,
    recipe: &Recipe,
    theme: &Theme<'_>,
    remover: &mut ClueRemover<'_>,
    random: &mut Random,
) -> Stoppable<()> {
    let mut clues = theme.shuffled_optional_clues(puzzle, random);
    if recipe.keeps_all_counts() {
        clues.retain(|clue| !clue.is_count());
    }
    remover.remove_spare(puzzle, &clues, recipe.ceiling())?;

    if recipe.minimal {
        let clues = theme.shuffled_optional_clues(puzzle, random);
        remover.thoroughness = Thoroughness::Exhaustive;
        remover.remove_spare(puzzle, &clues, Level::Unreasonable)?;
    }
    Ok(())
}
