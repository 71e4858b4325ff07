//! The proofs that a recipe has no puzzle.

use super::random_grid::few_grids;
use super::theme::Theme;
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::towers::slot::ClueSlot;
use crate::towers::{Puzzle, Solution};

/// Every grid is tried if there are at most this many, divided by the cube of the size. That takes
/// in all those of size 5.
const GRIDS_TIMES_CUBED_SIZE: usize = 25_000_000;

const PLACES_ADVICE: &str =
    "add to option `places`, and with a symmetry add each place's image too";

/// Why a recipe has no puzzle.
pub(super) enum Obstacle {
    /// The rules and the starting clues have no solution.
    NoGrid,
    /// The symmetry calls for a clue in a slot that is not one of the places.
    MisplacedImage(ClueSlot),
    /// The places, the symmetry and the ban on cells leave no slot for a clue.
    NoPlace,
    /// They leave none for a count, though the recipe names the counts to use.
    NoPlaceForCount,
    /// No grid is determined by the clues that it may show.
    NoDeterminedGrid,
}

impl Obstacle {
    /// An obstacle that shows without drawing a grid.
    pub fn in_places(theme: &Theme<'_>) -> Option<Self> {
        // Without a clue, the mirror image of a solution is another.
        let needs_a_clue = theme.start.size() > 1;
        if let Some(slot) = theme.misplaced_image() {
            Some(Self::MisplacedImage(slot))
        } else if theme.has_no_place() && needs_a_clue {
            Some(Self::NoPlace)
        } else if theme.has_no_place_for_count() {
            Some(Self::NoPlaceForCount)
        } else {
            None
        }
    }

    /// In words, for a recipe with these starting clues.
    pub fn sentence(&self, start: &Puzzle) -> String {
        let size = start.size();
        match self {
            Self::NoGrid if start.clues().next().is_some() => {
                "the clues to start from have no solution; `solve` names those that conflict".into()
            }
            Self::NoGrid => format!("no {size}x{size} grid can have {}", start.rules()),
            Self::MisplacedImage(slot) => format!(
                "the symmetry and the clues to start from call for a clue at {slot}; \
                 add it to option `places`"
            ),
            Self::NoPlace => format!("the theme leaves no place for a clue; {PLACES_ADVICE}"),
            Self::NoPlaceForCount => format!(
                "option `counts` calls for a count, and the theme leaves no place for one; \
                 {PLACES_ADVICE}"
            ),
            Self::NoDeterminedGrid => "every grid was tried, and none is the only solution of \
                                       clues that keep to the theme; allow more places or counts"
                .into(),
        }
    }
}

/// Whether the grids are few enough to try them all, and none is determined by its fullest puzzle.
pub(super) fn is_every_grid_ruled_out(theme: &Theme<'_>, budget: &Budget) -> Stoppable<bool> {
    let most = GRIDS_TIMES_CUBED_SIZE / theme.start.size().max(1).pow(3);
    let Some(grids) = few_grids(&theme.start, most, budget)? else {
        return Ok(false);
    };
    for grid in grids {
        budget.check()?;
        let solution = Solution::checked(&theme.start, &grid)?;
        if let Some(fullest) = theme.fullest_puzzle(&solution)
            && few_grids(&fullest, 1, budget)?.is_some()
        {
            return Ok(false);
        }
    }
    Ok(true)
}
