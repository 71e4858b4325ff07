//! A goal as text: a name, a flat list of tiles, or a board in any format.

use super::tiles::{FEWEST_CELLS, tile};
use crate::base::error::{Error, Result};
use crate::input::Line;
use crate::npuzzle::board::{Board, Goal};
use std::str::FromStr;

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        for named in Self::NAMED {
            if named
                .name()
                .is_some_and(|name| name.eq_ignore_ascii_case(text.trim()))
            {
                return Ok(named.clone());
            }
        }
        if let Some(tiles) = flat_tiles(text) {
            return Ok(Self::Tiles(tiles));
        }
        match text.parse::<Board>() {
            Ok(board) => Ok(Self::Board(board)),
            Err(cause) => Err(
                Error::input(format!("\"{text:.60}\" is no goal")).with_hint(format!(
                    "a goal is blank-last, blank-first, snail or a board; as a board: {}",
                    cause.message()
                )),
            ),
        }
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
        text: text.to_owned(),
    };
    let tiles: Vec<usize> = line
        .content()
        .items()
        .map(tile)
        .collect::<Result<_>>()
        .ok()?;
    if tiles.len() < FEWEST_CELLS {
        None
    } else {
        Some(tiles)
    }
}
