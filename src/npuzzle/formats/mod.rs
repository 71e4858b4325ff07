//! Boards as people write them: telling the formats apart, and reading and writing each.

pub(super) mod json;
mod lists;
mod rows;
mod tiles;

use super::{Board, Goal};
use crate::base::named::named_enum;
use crate::input::json::Object;
use crate::input::records::{Formats, Records, Text, with_heading};
use crate::input::{self, Line};
use crate::{Entry, Error, Id, Result};
use itertools::Itertools;
use std::io::Read;
use std::{fmt, str::FromStr};

named_enum! {
    /// The spellings of a board. Only JSON holds the goal.
    Format, "format" {
        /// One JSON object.
        Json = "json",
        /// A row on each line, perhaps under a size line.
        Text = "text",
        /// The same, with commas.
        Csv = "csv",
        /// Rows split by slashes: `1 2 3/4 8 5/7 0 6`.
        Slashes = "slashes",
        /// All the tiles on one line, perhaps after a running number.
        Flat = "flat",
        /// `[[1,2,3],[4,8,5],[7,0,6]]`.
        Nested = "nested",
        /// A hex digit for each tile, on boards of up to 16 cells.
        Hex = "hex",
        /// One line with the cell of each tile, the blank first. It looks like `flat`, so it is never detected.
        Positions = "positions",
    }
}

impl Format {
    /// The board in this format, without a final newline. Only JSON holds the id and the goal.
    /// It is an error if the format cannot hold the board's shape.
    pub fn write(self, board: &Board, id: Option<&Id>) -> Result<String> {
        let rows = |separator: &'static str| {
            board
                .tiles
                .chunks(board.width())
                .map(move |row| row.iter().join(separator))
        };
        let is_flat = matches!(self, Self::Flat | Self::Hex | Self::Positions);
        if is_flat && board.width() != board.height() || self == Self::Hex && board.tiles.len() > 16
        {
            return Err(Error::input(format!(
                "the {self} format cannot hold a {} board",
                board.shape
            ))
            .with_hint("slashes holds any shape on one line"));
        }
        Ok(match self {
            Self::Json => json::object(board, id),
            Self::Text => board.to_string(),
            Self::Csv => rows(",").join("\n"),
            Self::Slashes => rows(" ").join("/"),
            Self::Flat => rows(" ").join(" "),
            Self::Nested => format!("[[{}]]", rows(",").join("],[")),
            Self::Hex => board.tiles.iter().map(|tile| format!("{tile:x}")).collect(),
            Self::Positions => super::position::inverse(&board.tiles).iter().join(" "),
        })
    }
}

/// What is known of the input beforehand. A board that says otherwise is an error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, instead of detecting it.
    pub format: Option<Format>,
    /// The width and height of every board. A flat list whose length is no square needs it.
    pub size: Option<(usize, usize)>,
    /// The goal of every board, instead of [`Goal::BlankLast`].
    pub goal: Option<Goal>,
}

/// The boards of a file, one at a time. A bad board gives an error, and the rest still come.
pub fn read<R: Read>(
    source: R,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Entry<Board>>> {
    let mut records = Records::new(source);
    std::iter::from_fn(move || records.read(&options))
}

/// The key of a line that states the goal of the board under it.
const GOAL: [&str; 1] = ["goal"];

impl ReadOptions {
    /// The board with the goal that the input states or the options give it.
    fn aimed(&self, board: &Board, stated: Option<Goal>) -> Result<Board> {
        let settled = |goal: Option<&Goal>| {
            goal.map(|goal| board.with_goal(goal).map(|aimed| aimed.goal()))
                .transpose()
        };
        let agreed = input::agree(
            "goal",
            settled(stated.as_ref())?,
            settled(self.goal.as_ref())?,
        )?;
        board.with_goal(&agreed.unwrap_or_default())
    }
}

impl Formats for ReadOptions {
    type Puzzle = Board;

    fn read_json(&self, object: &Object) -> Result<Entry<Board>> {
        match self.format {
            None | Some(Format::Json) => json::read(object, self),
            Some(format) => Err(
                Error::input(format!("expected the {format} format, found JSON"))
                    .at(object.place_of("")),
            ),
        }
    }

    fn read_text(&self, text: &mut dyn Text) -> Option<Result<Entry<Board>>> {
        let first = text
            .peek(0)
            .filter(|line| !line.is_void() && self.format != Some(Format::Json))?;
        let (line, place) = (first.number, first.content().place());
        let read = |text: &mut dyn Text| {
            text.peek(0).filter(|line| !line.is_void())?;
            lists::read_hex(text, self)
                .or_else(|| lists::read(text, self))
                .or_else(|| rows::read(text, self))
        };
        let found = with_heading(&GOAL, text, read)?;
        let entry = |(heading, (id, board)): (Option<Line>, (Option<Id>, Board))| {
            let stated = heading
                .as_ref()
                .and_then(Line::labelled)
                .map(|(_, goal)| goal.text.parse())
                .transpose()?;
            Ok(Entry {
                id,
                line,
                puzzle: self.aimed(&board, stated)?,
                warnings: Vec::new(),
            })
        };
        Some(found.and_then(entry).map_err(|error| error.at(place)))
    }

    fn refusal(&self, line: &Line) -> Error {
        match self.format {
            Some(format) => line
                .content()
                .unexpected(&format!("a board in the {format} format")),
            None => line
                .content()
                .unexpected("a board")
                .with_hint("write its rows on lines, or as in \"1 2 3/4 8 5/7 0 6\""),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        input::only(read(text.as_bytes(), ReadOptions::default()))
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(named) = Self::NAMED.iter().find(|named| {
            named
                .name()
                .is_some_and(|name| name.eq_ignore_ascii_case(text.trim()))
        }) {
            return Ok(named.clone());
        }
        // A flat list needs no shape here: it takes the board's.
        let line = Line {
            number: 1,
            text: text.to_owned(),
        };
        let is_flat = !text.trim().contains(['/', '\n']) && text.matches('[').count() < 2;
        let flat = line
            .content()
            .items()
            .map(tiles::tile)
            .collect::<Result<Vec<_>>>()
            .ok()
            .filter(|tiles| is_flat && tiles.len() >= 4);
        flat.map(Self::Tiles)
            .or_else(|| text.parse().ok().map(Self::Board))
            .ok_or_else(|| {
                Error::input(format!("\"{text:.60}\" is no goal"))
                    .with_hint("a goal is blank-last, blank-first, snail or a board")
            })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = (self.tiles.len() - 1).to_string().len();
        let entry = |&tile: &u16| {
            if tile == 0 {
                format!("{:>width$}", ".")
            } else {
                format!("{tile:>width$}")
            }
        };
        f.write_str(
            &self
                .tiles
                .chunks(self.width())
                .map(|row| row.iter().map(entry).join(" "))
                .join("\n"),
        )
    }
}
