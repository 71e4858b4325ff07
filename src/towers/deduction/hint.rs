//! A hint from where the player is. Every step is checked against solutions that an engine has
//! found.

use super::deducer::Deducer;
use super::explanation::Step;
use super::mistake::Mistake;
use super::narration::{Narrator, check_steps};
use super::next_tower::next_tower;
use super::position::Position;
use crate::base::outcome::Stoppable;
use crate::towers::{Puzzle, Solution, Solver};
use crate::{Budget, Outcome, Result};

/// What a player is told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Hint {
    /// Nothing is wrong, and these steps lead on. The last places a new tower, or a whole line if
    /// a count sees it all. The others only rule heights out, and only those that it needs.
    Steps(Vec<Step>),
    /// These cells must be mended first, as [`Solver::mistakes`] gives them.
    Mistakes(Vec<Mistake>),
    /// The grid is full and right.
    Solved,
}

impl Solver {
    /// A hint from the puzzle's clues and the player's [entries](Puzzle::entry) and
    /// [pencil marks](Puzzle::marks). [`Outcome::Impossible`] means that the puzzle itself has no
    /// solution. Constraints count in finding mistakes, but no technique reasons about them.
    ///
    /// ```
    /// use ziggusat::towers::{Hint, Puzzle, Solver};
    ///
    /// let mut game: Puzzle = r#"{"top": [2, 0, 0, 0]}"#.parse()?;
    /// game.set_entry(0, 0, Some(1))?;
    /// let Some(Hint::Steps(steps)) = Solver::default().hint(&game)?.found() else {
    ///     panic!("the entry is in a solution");
    /// };
    /// assert!(steps[0].text.ends_with("so r2c1 is 4."));
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn hint(&mut self, puzzle: &Puzzle) -> Result<Outcome<Hint>> {
        Outcome::of(self.ask(|engine, stats| {
            Ok(match Position::of(engine, puzzle, 2, stats)? {
                Some(Position::Sound(solutions)) => Some(hint(puzzle, &solutions, &engine.budget)?),
                Some(Position::Lost(mistakes)) => Some(Hint::Mistakes(mistakes)),
                None => None,
            })
        }))
    }
}

/// The hint for a position that these one or two solutions fit.
fn hint(puzzle: &Puzzle, solutions: &[Solution], budget: &Budget) -> Stoppable<Hint> {
    let mut deducer = Deducer::new(puzzle);
    deducer.start_explaining(&puzzle.with_entries_given());
    if deducer.is_solved() {
        return Ok(Hint::Solved);
    }
    let size = puzzle.size();
    for cell in 0..size * size {
        let marked = puzzle.mark_bits(cell / size, cell % size) >> deducer.marks.rule.lowest();
        if marked != 0 && !deducer.is_placed(cell) {
            deducer.marks.remove(cell, !(marked as u32));
        }
    }
    let start = deducer.marks.clone();
    deducer.marks.start_log();

    let deductions = next_tower(&mut deducer, solutions, budget)?;
    let mut narrator = Narrator {
        puzzle,
        start: &start,
        groups_singles: false,
        filters: &mut deducer.filters,
        budget,
    };
    let steps = narrator.tell_needed(deductions)?.steps;
    check_steps(&steps, solutions)?;
    Ok(Hint::Steps(steps))
}
