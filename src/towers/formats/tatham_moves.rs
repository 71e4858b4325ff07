//! The steps of a saved game of Tatham's Towers, played up to the position on the screen.
//!
//! | step | effect |
//! |---|---|
//! | `Rx,y,n` | Enters `n` in column `x` of row `y`, from 0, and erases the marks. 0 is no entry. |
//! | `Px,y,n` | Turns the pencil mark `n` on or off. |
//! | `M` | Puts every mark in every empty cell. |
//! | `S` and the digits of all cells | Fills in the solution. |
//! | `Dx,y` | Greys out a count, which changes no cell. |
//! | The key `RESTART` | Erases everything. |

use crate::base::bits;
use crate::base::error::Result;
use crate::input::Token;
use crate::input::saved_game::{Field, SavedGame};
use crate::towers::puzzle::Puzzle;
use itertools::Itertools;

/// What the player has written in a cell.
#[derive(Clone, Copy, Default)]
struct Writing {
    entry: Option<usize>,
    /// Bit `h` is the mark for height `h`.
    marks: u64,
}

/// Gives the puzzle the entries and marks that the game shows on loading the file.
pub fn replay(puzzle: &mut Puzzle, game: &SavedGame<'_>) -> Result<()> {
    let size = puzzle.size();
    let mut cells = vec![Writing::default(); size * size];
    for step in game.steps()?.played {
        play(step, puzzle, &mut cells)?;
    }
    for (cell, writing) in cells.into_iter().enumerate() {
        let (row, column) = (cell / size, cell % size);
        if writing.entry.is_some() {
            puzzle.set_entry(row, column, writing.entry)?;
        }
        if writing.marks != 0 {
            puzzle.set_marks(row, column, &bits::members(writing.marks).collect_vec())?;
        }
    }
    Ok(())
}

fn play(step: &Field<'_>, puzzle: &Puzzle, cells: &mut [Writing]) -> Result<()> {
    if step.key.is_any_of(&["RESTART"]) {
        cells.fill(Writing::default());
        return Ok(());
    }
    let text = step.value;
    let (letter, rest) = text.text.split_at_checked(1).unwrap_or_default();
    match letter.to_ascii_uppercase().as_str() {
        "R" | "P" => {
            let (cell, height) = cell_and_height(text.part(rest), puzzle)?;
            let is_pencil = letter.eq_ignore_ascii_case("P");
            match height {
                Some(height) if is_pencil => cells[cell].marks ^= 1 << height,
                entry => cells[cell] = Writing { entry, marks: 0 },
            }
        }
        "M" => {
            let every_mark = u64::from(bits::below(puzzle.tallest())) << 1;
            for writing in cells {
                if writing.entry.is_none() {
                    writing.marks = every_mark;
                }
            }
        }
        "S" => fill_in(text.part(rest), puzzle, cells)?,
        "D" => {}
        _ => return Err(text.unexpected("a move of Towers")),
    }
    Ok(())
}

/// The cell number and the height of `x,y,n`.
fn cell_and_height(numbers: Token<'_>, puzzle: &Puzzle) -> Result<(usize, Option<usize>)> {
    let Some((column, row, height)) = numbers.split(',').collect_tuple() else {
        return Err(numbers.unexpected("a column, a row and a height"));
    };
    let size = puzzle.size();
    let (row, column) = (row.number()?, column.number()?);
    if row >= size || column >= size {
        return Err(numbers.error(format!("this move lies outside the {size}x{size} grid")));
    }
    let cell = row * size + column;
    if let Some(given) = puzzle.cell(row, column) {
        let given = puzzle.given(cell, given);
        return Err(numbers.error(format!("this move changes {given}, which is given")));
    }
    Ok((cell, read_height(height, puzzle)?))
}

/// 0 is no height.
fn read_height(token: Token<'_>, puzzle: &Puzzle) -> Result<Option<usize>> {
    match token.number()? {
        0 => Ok(None),
        height if height <= puzzle.tallest() => Ok(Some(height)),
        _ => Err(token.unexpected(&format!("a height up to {}", puzzle.tallest()))),
    }
}

fn fill_in(digits: Token<'_>, puzzle: &Puzzle, cells: &mut [Writing]) -> Result<()> {
    if digits.text.len() != cells.len() || !digits.text.is_ascii() {
        return Err(digits.unexpected(&format!("a digit for each of {} cells", cells.len())));
    }
    for (cell, writing) in cells.iter_mut().enumerate() {
        let entry = read_height(digits.part(&digits.text[cell..=cell]), puzzle)?;
        *writing = Writing { entry, marks: 0 };
    }
    Ok(())
}
