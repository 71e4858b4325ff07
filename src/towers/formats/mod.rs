//! Towers as people write it: telling the formats apart, and reading and writing each.

mod draft;
mod flat;
mod framed;
pub(super) mod json;
mod keywords;
mod labelled;
mod prolog;
mod puzzlink;
mod sheet;
mod tatham;
mod unframed;

use super::{Clue, Puzzle, Rules, Solution};
use crate::base::named::named_enum;
use crate::input::json::Object;
use crate::input::records::{Formats, Records, Text};
use crate::input::{self, Line};
use crate::{Entry, Error, Id, Result};
use draft::Draft;
use std::io::Read;
use std::{fmt, str::FromStr};

named_enum! {
    /// The spellings of a puzzle that can be both read and written.
    Format, "format" {
        /// One JSON object.
        Json = "json",
        /// Counts around a drawn grid. Pictures without a frame, and janko.at's and puzzlekit's blocks, are read too.
        Text = "text",
        /// A game ID of Simon Tatham's Towers. Its saved games and copied pictures are read too.
        Tatham = "tatham",
        /// A puzz.link URL. Its `pzprv3` files are read too.
        Puzzlink = "puzzlink",
        /// A spreadsheet with the counts around the grid.
        Csv = "csv",
        /// 4N counts: top →, right ↓, bottom ←, left ↑.
        Clockwise = "clockwise",
        /// 4N counts: top, bottom, left, right.
        Sides = "sides",
        /// `tower(N, Grid, counts(Top, Bottom, Left, Right))`.
        Prolog = "prolog",
    }
}

impl Format {
    /// The puzzle in this format, without a final newline. Only JSON holds the id.
    /// It is an error if the format cannot hold the puzzle.
    pub fn write(self, puzzle: &Puzzle, id: Option<&Id>) -> Result<String> {
        let holds_all = matches!(self, Self::Json | Self::Text);
        let lost = if puzzle.rules() != Rules::default() && !holds_all {
            Some(format!("a puzzle with {}", puzzle.rules()))
        } else if puzzle.size() == 0 && !holds_all {
            Some("a grid without cells".to_owned())
        } else if matches!(self, Self::Clockwise | Self::Sides)
            && puzzle.clues().any(|clue| matches!(clue, Clue::Cell { .. }))
        {
            Some("given cells".to_owned())
        } else {
            None
        };
        if let Some(lost) = lost {
            return Err(
                Error::input(format!("the {self} format cannot hold {lost}"))
                    .with_hint("json and text hold everything"),
            );
        }
        Ok(match self {
            Self::Json => json::object(puzzle, id),
            Self::Text => puzzle.to_string(),
            Self::Tatham => tatham::write(puzzle),
            Self::Puzzlink => puzzlink::write(puzzle),
            Self::Csv => sheet::write(puzzle),
            Self::Clockwise | Self::Sides => flat::write(puzzle, self),
            Self::Prolog => prolog::write(puzzle),
        })
    }
}

/// What is known of the input beforehand. A puzzle that says otherwise is an error.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, instead of detecting it. A flat list of counts needs it.
    pub format: Option<Format>,
    /// The size of every puzzle.
    pub size: Option<usize>,
    /// Variants to add to every puzzle, as most formats cannot state them.
    pub rules: Rules,
}

/// The puzzles of a file, one at a time. A bad puzzle gives an error, and the rest still come.
pub fn read<R: Read>(
    source: R,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Entry<Puzzle>>> {
    let mut records = Records::new(source);
    std::iter::from_fn(move || records.read(&options))
}

/// Reads the puzzle ahead if it is in this reader's format, and otherwise takes nothing.
type Reader = fn(&mut dyn Text, &ReadOptions) -> Option<Result<Draft>>;

/// The most distinctive first.
const READERS: &[(&[Format], Reader)] = &[
    (&[Format::Puzzlink], puzzlink::read_url),
    (&[Format::Puzzlink], puzzlink::read_file),
    (&[Format::Tatham], tatham::read_save),
    (&[Format::Text, Format::Sides], labelled::read_sides),
    (&[Format::Prolog], prolog::read),
    (&[Format::Tatham], tatham::read_id),
    (&[Format::Text], keywords::read_janko),
    (&[Format::Text], framed::read),
    (&[Format::Text], keywords::read_puzzlekit),
    (&[Format::Clockwise, Format::Sides], flat::read),
    (&[Format::Csv], sheet::read),
    (&[Format::Text, Format::Tatham], unframed::read),
];

impl Formats for ReadOptions {
    type Puzzle = Puzzle;

    fn read_json(&self, object: &Object) -> Result<Entry<Puzzle>> {
        match self.format {
            None | Some(Format::Json) => json::read(object, self),
            Some(format) => Err(
                Error::input(format!("expected the {format} format, found JSON"))
                    .at(object.place_of("")),
            ),
        }
    }

    fn read_text(&self, text: &mut dyn Text) -> Option<Result<Entry<Puzzle>>> {
        let first = text.peek(0)?;
        let (line, place) = (first.number, first.content().place());
        let readers = READERS
            .iter()
            .filter(|(formats, _)| self.format.is_none_or(|format| formats.contains(&format)));
        let puzzle = labelled::with_rules(text, |text| {
            readers.clone().find_map(|(_, read)| read(text, self))
        })?
        .and_then(|draft| draft.finish(self));
        Some(
            puzzle
                .map(|puzzle| Entry {
                    id: None,
                    line,
                    puzzle,
                    warnings: Vec::new(),
                })
                .map_err(|error| error.at(place)),
        )
    }

    fn refusal(&self, line: &Line) -> Error {
        match self.format {
            Some(format) => line.content().unexpected(&format!("a puzzle in the {format} format")),
            None => line.content().unexpected("a Towers puzzle").with_hint(
                "a puzzle is JSON, a game ID, a puzz.link URL, a drawn grid, a spreadsheet, a list of counts or a Prolog term",
            ),
        }
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        input::only(read(text.as_bytes(), ReadOptions::default()))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&framed::write(self, &|_, _| false))
    }
}

impl Solution {
    /// The text picture, with a `*` after each cell that differs in `other`.
    pub fn picture_against(&self, other: &Self) -> String {
        framed::write(self.as_puzzle(), &|row, column| {
            self.as_puzzle().cell(row, column) != other.as_puzzle().cell(row, column)
        })
    }
}
