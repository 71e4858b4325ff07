//! Which of a solution's clues a recipe lets a puzzle show.
//!
//! A slot is *fixed* if it or its image under the symmetry holds a starting clue, and every puzzle
//! shows those. Any other slot is *optional* if the recipe allows a clue both there and at its
//! image. Without a symmetry, a slot is its own image.

use super::recipe::Recipe;
use super::removal::shuffled_clues;
use crate::base::random::Random;
use crate::towers::slot::ClueSlot;
use crate::towers::{Clue, Puzzle, Solution};
use itertools::Itertools;
use rand::seq::IndexedRandom;

pub(super) struct Theme<'a> {
    recipe: &'a Recipe,
    /// The size, the rules and the starting clues.
    pub start: Puzzle,
    /// The fixed slots that `start` leaves empty.
    images_of_start: Vec<ClueSlot>,
    /// One of each optional slot and its image.
    optional: Vec<ClueSlot>,
    /// Whether a puzzle without a count misses the point of the recipe.
    needs_a_count: bool,
}

impl<'a> Theme<'a> {
    pub fn new(recipe: &'a Recipe, start: Puzzle) -> Self {
        let mut theme = Self {
            recipe,
            start,
            images_of_start: Vec::new(),
            optional: Vec::new(),
            needs_a_count: false,
        };
        for slot in ClueSlot::all(recipe.size) {
            if theme.is_optional(slot) {
                theme.optional.push(slot);
            } else if !theme.is_in_start(slot) && theme.is_in_start(theme.image(slot)) {
                theme.images_of_start.push(slot);
            }
        }
        let may_add_a_count = theme.optional.iter().any(|slot| slot.is_count());
        theme.needs_a_count = recipe.counts.is_some() && may_add_a_count;
        theme
    }

    pub fn image(&self, slot: ClueSlot) -> ClueSlot {
        match self.recipe.symmetry {
            Some(symmetry) => symmetry.image(slot, self.recipe.size),
            None => slot,
        }
    }

    /// Whether the slot is optional, and the first of itself and its image.
    pub fn is_optional(&self, slot: ClueSlot) -> bool {
        let size = self.recipe.size;
        let image = self.image(slot);
        let is_open = |slot| self.allows_slot(slot) && !self.is_in_start(slot);
        slot.number(size) <= image.number(size) && is_open(slot) && is_open(image)
    }

    /// The optional clues of a puzzle, one of each pair, in the order in which to remove them.
    pub fn shuffled_optional_clues(&self, puzzle: &Puzzle, random: &mut Random) -> Vec<Clue> {
        let mut clues = shuffled_clues(puzzle, random);
        clues.retain(|&clue| self.is_optional(ClueSlot::of(clue)));
        clues
    }

    fn is_in_start(&self, slot: ClueSlot) -> bool {
        slot.clue_in(&self.start).is_some()
    }

    fn allows_slot(&self, slot: ClueSlot) -> bool {
        let is_barred_cell = self.recipe.edges_only && !slot.is_count();
        !is_barred_cell && self.is_in_places(slot)
    }

    fn is_in_places(&self, slot: ClueSlot) -> bool {
        let places = self.recipe.places.as_ref();
        places.is_none_or(|places| places.has_slot(slot))
    }

    /// The solution's clue in the slot, if the recipe allows its value.
    fn allowed_clue(&self, slot: ClueSlot, solution: &Solution) -> Option<Clue> {
        let clue = slot.clue_in(solution.as_puzzle())?;
        if let Clue::Count { count, .. } = clue
            && let Some(counts) = &self.recipe.counts
            && !counts.contains(&count)
        {
            return None;
        }
        Some(clue)
    }

    /// A slot in which the symmetry calls for a clue, though it is not one of the places.
    pub fn misplaced_image(&self) -> Option<ClueSlot> {
        let mut images = self.images_of_start.iter().copied();
        images.find(|&slot| !self.is_in_places(slot))
    }

    /// Whether no puzzle of the theme can have any clue.
    pub fn has_no_place(&self) -> bool {
        self.optional.is_empty() && self.start.clues().next().is_none()
    }

    /// Whether the recipe calls for a count, and no puzzle of the theme can have one.
    pub fn has_no_place_for_count(&self) -> bool {
        let starts_with_count = self.start.clues().any(|clue| clue.is_count());
        self.recipe.counts.is_some() && !self.needs_a_count && !starts_with_count
    }

    /// Whether some cell may be barred, so that not every grid can be made a puzzle.
    pub fn bars_cells(&self) -> bool {
        self.recipe.edges_only || self.recipe.places.is_some()
    }

    pub fn lacks_a_count(&self, puzzle: &Puzzle) -> bool {
        self.needs_a_count && !puzzle.clues().any(|clue| clue.is_count())
    }

    /// The puzzle with every clue that may be shown of a solution of `start`. It is `None` if the
    /// solution lacks an allowed count where one is needed.
    pub fn fullest_puzzle(&self, solution: &Solution) -> Option<Puzzle> {
        let mut puzzle = self.start.clone();
        for &slot in &self.images_of_start {
            puzzle.set(self.allowed_clue(slot, solution)?);
        }
        for &slot in &self.optional {
            if let Some(clue) = self.allowed_clue(slot, solution)
                && let Some(image) = self.allowed_clue(self.image(slot), solution)
            {
                puzzle.set(clue);
                puzzle.set(image);
            }
        }
        if self.lacks_a_count(&puzzle) {
            return None;
        }
        Some(puzzle)
    }

    /// `start` with a random allowed count wherever one is needed. Each of its solutions has a
    /// [`fullest_puzzle`](Self::fullest_puzzle), but it may have none.
    pub fn with_needed_counts(&self, random: &mut Random) -> Puzzle {
        let mut needed = self.images_of_start.clone();
        if self.lacks_a_count(&self.start) {
            let counts = self.optional.iter().filter(|slot| slot.is_count());
            if let Some(&&slot) = counts.collect_vec().choose(random) {
                needed.extend([slot, self.image(slot)]);
            }
        }
        needed.retain(|slot| slot.is_count());

        let allowed = self.recipe.counts.as_deref().unwrap_or_default();
        let mut puzzle = self.start.clone();
        for slot in needed {
            if let Some(&count) = allowed.choose(random) {
                puzzle.set(slot.holding(count));
            }
        }
        puzzle
    }
}
