//! From the lines ahead to the reader for them.

use super::candidate::{self, Candidate};
use super::format::Format;
use super::options::ReadOptions;
use super::setup::Setup;
use super::{flat, framed, janko, json, labelled, list, listed, part, prolog, puzzlink, pzprv3};
use super::{player, player_text};
use super::{puzzlekit, sheet, size_line, tatham, tatham_picture, unframed};
use crate::base::error::{Error, Result};
use crate::input::json::Object;
use crate::input::{self, Ahead, Classified, Entry, Formats, Key, Kind, Reading, Records};
use crate::towers::puzzle::Puzzle;
use std::io::Read;
use std::str::FromStr;

/// The puzzles of a file, one at a time. A bad puzzle gives an error, and the rest still come.
pub fn read<R: Read>(
    source: R,
    options: ReadOptions,
) -> impl Iterator<Item = Result<Entry<Puzzle>>> {
    read_from(source, options, false)
}

/// As [`read`]. If the input `is_whole`, as a file is and a pipe is not, it looks past each puzzle
/// for constraints and a player's lines.
pub(crate) fn read_from<R: Read>(
    source: R,
    options: ReadOptions,
    is_whole: bool,
) -> impl Iterator<Item = Result<Entry<Puzzle>>> {
    Records::new(source, options).whole(is_whole)
}

/// As [`read_from`], for a question about the player: entries or pencil marks that cannot be read
/// are an error, and not just a warning.
pub(crate) fn read_games_from<R: Read>(
    source: R,
    options: ReadOptions,
    is_whole: bool,
) -> impl Iterator<Item = Result<Entry<Puzzle>>> {
    read_from(source, options, is_whole).map(|entry| player::require(entry?))
}

/// Parses the one puzzle of a text, in any format. Titles, keys and a player's faulty entries that
/// are passed over get no warning here, so use [`read`] for text that people supply.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        input::only(read_from(text.as_bytes(), ReadOptions::default(), true))
    }
}

/// A format that is known by its first line.
struct Signature {
    /// The values of option `from` under which it is read.
    formats: &'static [Format],
    opens: fn(&Classified) -> bool,
    /// Takes the first line, and moves the cursor past the others that it uses.
    read: for<'a> fn(&'a Classified, &mut Ahead<'a>, &Setup<'_>) -> Result<Entry<Puzzle>>,
}

const SIGNATURES: &[Signature] = &[
    Signature {
        formats: &[Format::Puzzlink],
        opens: puzzlink::is_url,
        read: puzzlink::read_url,
    },
    Signature {
        formats: &[Format::Puzzlink, Format::Pzprv3],
        opens: pzprv3::opens,
        read: pzprv3::read,
    },
    Signature {
        formats: &[Format::Tatham],
        opens: tatham::opens_save,
        read: tatham::read_save,
    },
    Signature {
        formats: &[Format::Tatham],
        opens: tatham::is_id,
        read: tatham::read_id,
    },
    Signature {
        formats: &[Format::Prolog],
        opens: prolog::binds_counts,
        read: labelled::read,
    },
    Signature {
        formats: &[Format::Prolog],
        opens: prolog::opens,
        read: prolog::read,
    },
    Signature {
        formats: &[Format::Text],
        opens: janko::opens,
        read: janko::read,
    },
    Signature {
        formats: &[Format::Text, Format::Sides],
        opens: part::is_side,
        read: labelled::read,
    },
];

/// The values of option `from` under which lists in brackets are read.
const LISTS: &[Format] = &[
    Format::Text,
    Format::Prolog,
    Format::Sides,
    Format::Clockwise,
];

impl Formats for ReadOptions {
    type Puzzle = Puzzle;

    const HEADINGS: &[Key] = &[
        Key::Rules,
        Key::Parks,
        Key::Diagonals,
        Key::Sums,
        Key::Boxes,
    ];

    fn signature(&self, line: &Classified) -> Option<usize> {
        let setup = Setup::new(self);
        SIGNATURES
            .iter()
            .position(|signature| setup.allows(signature.formats) && (signature.opens)(line))
    }

    fn read_json(&self, object: &Object<'_>) -> Result<Entry<Puzzle>> {
        match self.format {
            None | Some(Format::Json | Format::Sides | Format::Clockwise) => {
                json::read(object, self)
            }
            Some(format) => {
                let message = format!("expected the {format} format, found JSON");
                Err(Error::input(message).at(object.place()))
            }
        }
    }

    fn read_text(
        &self,
        headings: &[Classified],
        lines: Ahead<'_>,
    ) -> Option<Reading<Entry<Puzzle>>> {
        let mut setup = Setup::new(self);
        let rules = headings
            .iter()
            .try_for_each(|line| setup.read_heading(line));
        // The puzzle under a bad heading is still read, so that the two give one error.
        let reading = read_under_size(&lines, &setup).or_else(|| read_puzzle(lines, &setup))?;
        Some(Reading {
            result: rules.and(reading.result),
            last_line: reading.last_line,
        })
    }

    fn constrain(puzzle: &mut Puzzle, expression: &str) -> Result<()> {
        puzzle.constrain(expression)
    }

    fn add_play(entry: &mut Entry<Puzzle>, lines: &[&Classified]) {
        player::add(entry, |puzzle| player_text::read(puzzle, lines));
    }

    fn appendix_end(&self, lines: Ahead<'_>) -> Option<usize> {
        let first = lines.peek()?;
        if prolog::is_verdict(first) {
            return Some(first.number());
        }
        pzprv3::appendix_end(lines)
    }

    fn refusal(&self, line: &Classified) -> Error {
        match self.format {
            Some(format) => line
                .content()
                .unexpected(&format!("a puzzle in the {format} format")),
            None => line.content().unexpected("a Towers puzzle").with_hint(
                "a puzzle is JSON, a game ID, a puzz.link URL, a drawn grid, a spreadsheet, \
                 a list of counts or a Prolog term",
            ),
        }
    }
}

/// The puzzle under a line that states its size.
fn read_under_size(lines: &Ahead<'_>, setup: &Setup<'_>) -> Option<Reading<Entry<Puzzle>>> {
    let mut rest = lines.clone();
    let first = rest.next()?;
    let size = size_line::stated(first)?;
    while rest.peek()?.is_blank() {
        rest.next();
    }
    // A lone number may also be the only clue on the first line of a picture.
    let is_indented = first.content().start() > rest.peek()?.content().start();
    if first.is_row() && (is_indented || !tatham_picture::candidates(lines, setup).is_empty()) {
        return None;
    }
    let mut setup = *setup;
    setup.size = Some(size);
    let reading = read_puzzle(rest, &setup)?;
    // Words that do not fit the puzzle are left to be passed over as a title.
    if reading.result.is_err() && !first.is_row() {
        return None;
    }
    Some(reading)
}

fn read_puzzle(lines: Ahead<'_>, setup: &Setup<'_>) -> Option<Reading<Entry<Puzzle>>> {
    let mut rest = lines.clone();
    let first = rest.next()?;
    if let Kind::Signature(index) = first.kind {
        let puzzle = (SIGNATURES[index].read)(first, &mut rest, setup);
        return Some(rest.reading(puzzle));
    }
    if setup.allows(LISTS)
        && let Some(reading) = labelled::read_joined(lines.clone(), setup)
    {
        return Some(reading);
    }
    if setup.allows(&[Format::Text])
        && let Some(reading) = framed::read(lines.clone(), setup)
    {
        return Some(reading);
    }
    if let Some(reading) = candidate::choose(candidates(first, &lines, setup), setup) {
        return Some(reading);
    }
    if !first.is_row() || !setup.allows(&[Format::Text, Format::Tatham]) {
        return None;
    }
    rest.skip_paragraph();
    Some(rest.reading(Err(unframed::refusal(first, &lines))))
}

/// Every way to read the bare rows that start at `first`.
fn candidates<'a>(first: &'a Classified, lines: &Ahead<'a>, setup: &Setup<'_>) -> Vec<Candidate> {
    let is_bare_row = first.is_row() && !first.has_label() && list::is_one_row(first);
    let names_counts = part::names_all_counts(first);
    if setup.allows(LISTS) && (names_counts || (first.opens_list() && !is_bare_row)) {
        let mut rest = lines.clone();
        rest.next();
        return listed::candidates(first, &rest, setup);
    }
    let mut found = Vec::new();
    if setup.allows(&flat::ORDERS) {
        found.extend(flat::candidates(lines, setup));
    }
    if setup.allows(&[Format::Text]) {
        found.extend(puzzlekit::candidates(lines, setup));
    }
    // The other layouts do not see empty cells, so they would misplace a sheet's entries.
    if setup.allows(&[Format::Csv])
        && !first.opens_list()
        && let Some(sheet) = sheet::Spreadsheet::ahead(lines)
    {
        found.extend(sheet.candidates(setup));
    } else if setup.allows(&[Format::Text, Format::Tatham]) {
        found.extend(unframed::candidates(lines, setup));
        found.extend(tatham_picture::candidates(lines, setup));
    }
    found
}
