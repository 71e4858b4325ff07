//! The choices about what to generate.

use super::symmetry::Symmetry;
use crate::towers::deduction::Level;
use crate::towers::{Places, Puzzle, Rules};
use crate::{Error, Result};
use std::ops::RangeInclusive;

/// What to generate. Start from [`Recipe::new`] or [`Recipe::starting_from`], and set fields.
///
/// `symmetry`, `places`, `counts`, `start` and `score` make up a *theme*, in any combination.
///
/// ```
/// use ziggusat::Budget;
/// use ziggusat::towers::{Clue, Recipe, Symmetry};
///
/// let mut recipe = Recipe::new(5);
/// recipe.symmetry = Some(Symmetry::Rotate);
/// recipe.counts = Some(vec![2, 3]);
/// recipe.edges_only = true;
/// let made = recipe.generate(0, &Budget::default())?.found().unwrap();
/// assert!(made.puzzle.clues().all(|clue| matches!(clue, Clue::Count { count: 2 | 3, .. })));
/// # Ok::<(), ziggusat::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// Cells along a side.
    pub size: usize,
    /// The variants.
    pub rules: Rules,
    /// The level to reach. With `None` the puzzle is at most hard, unless it is to be minimal or to
    /// have a certain score.
    pub level: Option<Level>,
    /// Whether to give no cells, beyond those that `start` calls for.
    pub edges_only: bool,
    /// Whether dropping any one clue must allow a second solution. With a symmetry that means a
    /// clue and its image together, and the clues of `start` are exempt.
    pub minimal: bool,
    /// Names the series of puzzles. It stays the same within a release, on any machine.
    pub seed: u64,
    /// The symmetry of the places where clues stand.
    pub symmetry: Option<Symmetry>,
    /// The only places where clues are added.
    pub places: Option<Places>,
    /// The only values that an added count may have. The puzzle then has at least one count.
    pub counts: Option<Vec<usize>>,
    /// Clues that are kept and added to. It has the recipe's size and rules, and no constraints.
    pub start: Option<Puzzle>,
    /// The range in which the puzzle's score must lie.
    pub score: Option<RangeInclusive<u32>>,
    /// Whether grids get equal chances. Otherwise each attempt takes the first that a search finds.
    pub(crate) draws_evenly: bool,
}

impl Recipe {
    /// Plain rules, any level, no theme, seed 0.
    pub fn new(size: usize) -> Self {
        Self {
            size,
            rules: Rules::default(),
            level: None,
            edges_only: false,
            minimal: false,
            seed: 0,
            symmetry: None,
            places: None,
            counts: None,
            start: None,
            score: None,
            draws_evenly: true,
        }
    }

    /// As [`new`](Self::new), with the size, rules and clues of this puzzle.
    pub fn starting_from(start: Puzzle) -> Self {
        let size = start.size();
        Self {
            rules: start.rules(),
            start: Some(start),
            ..Self::new(size)
        }
    }

    /// Results are compared across releases, so a benchmark keeps the puzzles that it has had.
    #[cfg(feature = "lab")]
    pub(crate) fn for_benchmarks(size: usize) -> Self {
        Self {
            draws_evenly: false,
            ..Self::new(size)
        }
    }

    /// Refuses a size, rules or a level that is out of reach, and a theme that does not fit them.
    pub fn validate(&self) -> Result<()> {
        let empty = Puzzle::with_rules(self.size, self.rules)?;
        self.validate_level()?;
        if let Some(places) = &self.places {
            places.validate(self.size)?;
        }
        if let Some(counts) = &self.counts {
            validate_counts(counts, &empty)?;
        }
        if let Some(start) = &self.start {
            self.validate_start(start)?;
        }
        if let Some(range) = &self.score
            && range.is_empty()
        {
            let message = format!("no score lies in {}..{}", range.start(), range.end());
            return Err(Error::input(message).with_hint("write the lower end first"));
        }
        Ok(())
    }

    fn validate_level(&self) -> Result<()> {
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

    fn validate_start(&self, start: &Puzzle) -> Result<()> {
        if start.size() != self.size || start.rules() != self.rules {
            let message =
                "the puzzle to start from has another size or other rules than the new one";
            return Err(Error::input(message));
        }
        if start.has_constraints() {
            let message = "levels take no account of constraints, so the puzzle to start from \
                           cannot have any";
            let hint =
                "`sample` draws a grid that keeps them, and `minimize` drops its spare clues";
            return Err(Error::input(message).with_hint(hint));
        }
        Ok(())
    }

    pub(crate) fn has_theme(&self) -> bool {
        self.symmetry.is_some()
            || self.places.is_some()
            || self.counts.is_some()
            || self.start.is_some()
            || self.score.is_some()
    }

    /// The size, the rules and the clues to start from. A player's entries are no clues.
    pub(super) fn starting_clues(&self) -> Result<Puzzle> {
        let empty = Puzzle::with_rules(self.size, self.rules)?;
        let Some(start) = &self.start else {
            return Ok(empty);
        };
        self.validate_start(start)?;
        Ok(empty.with_only(start.clues()))
    }

    /// The hardest level that a puzzle may have.
    pub(super) fn ceiling(&self) -> Level {
        match self.level {
            Some(level) => level,
            None if self.minimal => Level::Unreasonable,
            None if self.score.is_some() => Level::Extreme,
            None => Level::Hard,
        }
    }

    /// An easy puzzle keeps all its counts, as players expect.
    pub(super) fn keeps_all_counts(&self) -> bool {
        self.ceiling() == Level::Easy && !self.minimal
    }

    /// By how many levels a puzzle of this grade misses the recipe.
    pub(super) fn levels_off(&self, grade: Level) -> usize {
        let nearest = self.level.unwrap_or(grade.min(self.ceiling()));
        (grade as usize).abs_diff(nearest as usize)
    }

    /// How far a score lies outside the range.
    pub(super) fn points_off(&self, score: u32) -> u32 {
        match &self.score {
            Some(range) => score.abs_diff(score.clamp(*range.start(), *range.end())),
            None => 0,
        }
    }
}

fn validate_counts(counts: &[usize], empty: &Puzzle) -> Result<()> {
    let size = empty.size();
    let least = empty.rules().weight(empty.tallest()).max(1);
    let largest = empty.largest_count();
    let hint = format!("counts run from {least} to {largest}");
    if counts.is_empty() {
        return Err(Error::input("option `counts` names no count").with_hint(hint));
    }
    for count in counts {
        if !(least..=largest).contains(count) {
            let message = format!("no line of this {size}x{size} grid can have the count {count}");
            return Err(Error::input(message).with_hint(hint));
        }
    }
    Ok(())
}
