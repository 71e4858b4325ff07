//! What becomes of a player's entries and pencil marks that cannot be read.
//!
//! They are no part of the puzzle, so a fault in them must not cost the puzzle. It is read without
//! any of them, with a warning. The fault is kept for the questions that are about the player.

use crate::base::error::Result;
use crate::input::Entry;
use crate::towers::play::Play;
use crate::towers::puzzle::Puzzle;

/// Lets `read` add entries and marks to a puzzle whose clues are complete.
pub fn add(entry: &mut Entry<Puzzle>, read: impl FnOnce(&mut Puzzle) -> Result<()>) {
    if entry.puzzle.play().and_then(Play::fault).is_some() {
        return;
    }
    let Err(fault) = read(&mut entry.puzzle) else {
        return;
    };
    let line = fault.place().map_or(entry.line, |place| place.line);
    let mut sentence = format!(
        "the player's entries and pencil marks are passed over: {}",
        fault.message()
    );
    if let Some(hint) = fault.hint() {
        sentence += &format!("; {hint}");
    }
    entry.warn(line, sentence);
    entry.puzzle.set_play(Play::unreadable(fault));
}

/// The entry, or the fault in the player's entries and marks as its error.
pub fn require(entry: Entry<Puzzle>) -> Result<Entry<Puzzle>> {
    match entry.puzzle.play().and_then(Play::fault) {
        Some(fault) => Err(fault.clone().about(entry.id)),
        None => Ok(entry),
    }
}

/// The name of a cell, such as `r2c3`, for a row and a column from 0.
pub fn cell_name(row: usize, column: usize) -> String {
    format!("r{}c{}", row + 1, column + 1)
}
