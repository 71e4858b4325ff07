//! Writing each format. Whatever is written reads back as the same tiles.

use super::format::Format;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::base::schema::Versioned;
use crate::npuzzle::board::Board;
use crate::npuzzle::position::inverse;
use itertools::Itertools;
use std::fmt;

/// The cells of the largest board whose tiles are one hex digit each.
const HEX_CELLS: usize = 16;

impl Format {
    /// The board in this format, without a final newline. Only JSON holds the id and the goal.
    /// It is an error if the format cannot hold the board's shape.
    pub fn write(self, board: &Board, id: Option<&Id>) -> Result<String> {
        if !self.can_hold(board) {
            let message = format!("the {self} format cannot hold a {} board", board.shape);
            return Err(Error::input(message).with_hint("slashes holds any shape on one line"));
        }
        Ok(match self {
            Self::Json => Versioned::new(board, id).to_json(),
            Self::Text => board.to_string(),
            Self::Csv => join(board, ",", "\n"),
            Self::Slashes => join(board, " ", "/"),
            Self::Flat => join(board, " ", " "),
            Self::Nested => format!("[[{}]]", join(board, ",", "],[")),
            Self::Hex => board.tiles.iter().map(|tile| format!("{tile:x}")).collect(),
            Self::Positions => inverse(&board.tiles).iter().join(" "),
        })
    }

    fn can_hold(self, board: &Board) -> bool {
        let is_square = board.width() == board.height();
        match self {
            Self::Flat | Self::Positions => is_square,
            Self::Hex => is_square && board.tiles.len() <= HEX_CELLS,
            _ => true,
        }
    }
}

fn join(board: &Board, between_tiles: &str, between_rows: &str) -> String {
    let rows = board.tiles.chunks(board.width());
    rows.map(|row| row.iter().join(between_tiles))
        .join(between_rows)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = (self.tiles.len() - 1).to_string().len();
        let entry = |&tile: &u16| match tile {
            0 => format!("{:>digits$}", "."),
            _ => format!("{tile:>digits$}"),
        };
        let rows = self.tiles.chunks(self.width());
        f.write_str(&rows.map(|row| row.iter().map(entry).join(" ")).join("\n"))
    }
}
