//! A goal as text: a name, a flat list of tiles, a board in any format, or rows with wildcards.

use super::partial;
use super::tiles::{FEWEST_CELLS, blank_the_highest, is_permutation, tile};
use crate::base::error::{Error, Result};
use crate::input::{Key, Line, lines_of, without_comments};
use crate::npuzzle::board::{Board, Goal};
use std::str::FromStr;

const GOALS: &str = "a goal is blank-last, blank-first, snail, first-row, fringe or a board, \
    in which * stands for any tile";

impl Goal {
    /// The goal with this name, in any letter case.
    pub(super) fn from_name(text: &str) -> Option<Self> {
        let is_named = |goal: &&Self| {
            goal.name()
                .is_some_and(|name| name.eq_ignore_ascii_case(text))
        };
        let mut named = Self::NAMED.iter().chain(Self::NAMED_PARTIAL);
        named.find(is_named).cloned()
    }

    /// The goal in a text that needs no shape: a name, or a flat list with each tile once.
    pub(super) fn without_shape(text: &str) -> Option<Self> {
        match flat_tiles(text) {
            Some(tiles) if is_permutation(&tiles) => Some(Self::Tiles(tiles)),
            _ => Self::from_name(text.trim()),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = &without_comments(text)?;
        let text = without_label(text);
        if let Some(goal) = Self::without_shape(text) {
            return Ok(goal);
        }
        if let Some(goal) = partial::from_lines(&lines_of(text)?) {
            return Ok(goal);
        }
        match (text.parse::<Board>(), flat_tiles(text)) {
            (Ok(board), _) => Ok(Self::Board(board)),
            // What is wrong with the list is best said once the board's shape is known.
            (Err(_), Some(tiles)) => Ok(Self::Tiles(tiles)),
            (Err(cause), None) => {
                Err(no_goal(text).with_hint(format!("{GOALS}; as a board: {}", cause.message())))
            }
        }
    }
}

pub fn no_goal(text: &str) -> Error {
    Error::input(format!("\"{text:.60}\" is no goal")).with_hint(GOALS)
}

/// A file that holds only a goal may still open with `Goal:`.
fn without_label(text: &str) -> &str {
    match text.split_once([':', '=']) {
        Some((label, value)) if Key::from_spelling(label.trim()) == Some(Key::Goal) => value,
        _ => text,
    }
}

/// The tiles of a list without rows. It needs no shape, since it takes the board's.
fn flat_tiles(text: &str) -> Option<Vec<usize>> {
    let has_rows = text.trim().contains(['/', '\n']) || text.matches('[').count() > 1;
    if has_rows {
        return None;
    }
    let line = Line {
        number: 1,
        text: text.trim().to_owned(),
    };
    let mut tiles: Vec<usize> = line
        .content()
        .items()
        .map(tile)
        .collect::<Result<_>>()
        .ok()?;
    blank_the_highest(&mut tiles);
    if tiles.len() < FEWEST_CELLS {
        None
    } else {
        Some(tiles)
    }
}
