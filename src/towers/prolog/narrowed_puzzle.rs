//! A tower goal's puzzle, and the constraints that are added to it only to save time.

use super::goal::place_names;
use crate::towers::puzzle::Puzzle;
use crate::{ErrorKind, Result};

pub struct NarrowedPuzzle {
    pub puzzle: Puzzle,
    /// The places on which the other goals depend, as indices into [`place_names`]. Grids of the
    /// puzzle that agree on these lead to equally many answers.
    pub shared_places: Vec<usize>,
}

impl NarrowedPuzzle {
    /// Excludes every grid that agrees with these values on the shared places.
    pub fn exclude_like(&mut self, values: &[usize]) -> Result<()> {
        let names = place_names(self.puzzle.size());
        let mut inequalities = Vec::new();
        for &place in &self.shared_places {
            inequalities.push(format!("{} != {}", names[place], values[place]));
        }
        constrain_if_within_limits(&mut self.puzzle, &any_of(&inequalities))
    }
}

pub fn any_of(conditions: &[String]) -> String {
    if conditions.is_empty() {
        return "false".to_owned();
    }
    conditions.join(" \\/ ")
}

/// Prolog's arithmetic has wider limits than a constraint. Past those of a constraint, the goals
/// are only tested on each grid.
pub fn constrain_if_within_limits(puzzle: &mut Puzzle, text: &str) -> Result<()> {
    match puzzle.constrain(text) {
        Err(error) if error.kind() == ErrorKind::Input => Ok(()),
        result => result,
    }
}
