//! How near the generator has come to a recipe, and the advice that follows if it gives up.

use super::recipe::Recipe;
use crate::towers::deduction::{Level, Rating};

/// The first thing that no attempt has achieved.
#[derive(Clone, Copy)]
pub(super) enum Shortfall {
    /// No grid was determined by the clues that it may show.
    NoGrid,
    /// No puzzle had the level. This was the last one's.
    WrongLevel(Level),
    /// Of the puzzles that had the level, this score was the nearest to the range.
    WrongScore(u32),
}

impl Shortfall {
    /// Takes note of a puzzle that was made.
    pub fn record(&mut self, rating: &Rating, recipe: &Recipe) {
        let has_level = recipe.levels_off(rating.level) == 0;
        match *self {
            Self::WrongScore(nearest) => {
                if has_level && recipe.points_off(rating.score) < recipe.points_off(nearest) {
                    *self = Self::WrongScore(rating.score);
                }
            }
            _ if has_level => *self = Self::WrongScore(rating.score),
            _ => *self = Self::WrongLevel(rating.level),
        }
    }

    pub fn advice(self, recipe: &Recipe) -> String {
        match self {
            Self::NoGrid if recipe.has_theme() => advice_on_clues(recipe.ceiling()),
            Self::WrongLevel(level) if recipe.minimal && level > recipe.ceiling() => {
                "few minimal puzzles are of this level; \
                 `minimize` with option `level` drops all that the level allows"
                    .to_owned()
            }
            Self::WrongLevel(level) if recipe.has_theme() => format!(
                "puzzles with this theme came out at other levels, such as {level}; \
                 try another level, or a looser theme"
            ),
            Self::WrongScore(nearest) if recipe.points_off(nearest) > 0 => format!(
                "the nearest score that turned up was {nearest}; \
                 widen option `score`, or try another level or size"
            ),
            _ => "no such puzzle turned up; try another level or size".to_owned(),
        }
    }
}

fn advice_on_clues(ceiling: Level) -> String {
    let ways_out = "allow more places or counts, or try another seed";
    if ceiling == Level::Unreasonable {
        return format!("no grid turned up that clues of this theme determine; {ways_out}");
    }
    format!(
        "no grid turned up that clues of this theme solve within level {ceiling}; \
         raise option `level`, {ways_out}"
    )
}
