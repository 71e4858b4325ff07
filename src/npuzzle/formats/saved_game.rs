//! A saved game of Simon Tatham's Fifteen, read as the position that the game shows on loading it.
//!
//! The file holds the first position and every step since, undone ones included. `STATEPOS`
//! numbers the position on the screen, from 1.

use super::options::ReadOptions;
use super::sized;
use crate::base::error::Result;
use crate::input::saved_game::SavedGame;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::npuzzle::board::{Board, Goal};

pub fn opens(line: &Classified, _: &ReadOptions) -> bool {
    SavedGame::opens(line)
}

pub fn read<'a>(
    header: &'a Classified,
    rest: &mut Ahead<'a>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    let game = SavedGame::read(header, rest, "Fifteen")?;
    options.forbid_format("a saved game of Tatham's Fifteen")?;
    let Some(size) = game.parameters() else {
        return Err(header.error("the saved game has no PARAMS line"));
    };
    let mut board = sized::board(size, game.description()?, options)?;
    let steps = game.steps()?;
    for step in steps.played {
        if step.key.is_any_of(&["RESTART"]) {
            board = sized::board(size, step.value, options)?;
        } else if step.value.text == "S" {
            board = Board::solved(board.width(), board.height(), &Goal::BlankLast)?;
        } else if slide(&mut board, step.value).is_none() {
            return Err(step.value.unexpected("a move in the blank's row or column"));
        }
    }
    let mut entry = Entry::new(None, board);
    if let Some(first) = steps.undone.first() {
        entry.warn(
            first.key.line.number,
            "the moves from here on were undone, and are passed over; \
             redo them in the game and save again to include them",
        );
    }
    Ok(entry)
}

/// Plays `Mx,y`, which takes the blank in a straight line to that column and row, if it is legal.
fn slide(board: &mut Board, step: Token<'_>) -> Option<()> {
    let (column, row) = step.part(step.text.strip_prefix('M')?).split_once(&[','])?;
    let (column, row) = (column.as_number()?, row.as_number()?);
    let width = board.width();
    if column >= width || row >= board.height() {
        return None;
    }
    let mut blank = board.blank();
    let stride = if blank / width == row {
        1
    } else if blank % width == column {
        width
    } else {
        return None;
    };
    let target = row * width + column;
    while blank != target {
        let next = if blank < target {
            blank + stride
        } else {
            blank - stride
        };
        board.tiles.swap(blank, next);
        blank = next;
    }
    Some(())
}
