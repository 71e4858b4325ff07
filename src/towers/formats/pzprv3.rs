//! The `pzprv3` files of puzz.link.
//!
//! The fields are the mark, the puzzle's name, the height, the width and the N + 2 rows of the
//! grid inside its counts. Each is a line, or they stand on one line between slashes. A given cell
//! is `q3`, a player's entry is `3`, and pencil marks are `.[1,3,,]`. Metadata and the history of
//! moves may follow as JSON, after `info:` or `history:`.

use super::draft::{self, Draft, is_unknown};
use super::player;
use super::setup::Setup;
use crate::base::error::Result;
use crate::input::{Ahead, Classified, Entry, Line, MOST_ITEMS, Token};
use crate::towers::puzzle::Puzzle;
use itertools::Itertools;

pub const MARK: &str = "pzprv3";

/// A cell has a pencil mark in each corner.
pub const MARKS_IN_CELL: usize = 4;

const NAMES: &[&str] = &["skyscrapers", "skyscraper", "building"];

/// How a URL spells the characters of a file that it cannot hold.
const ESCAPES: [(&str, &str); 4] = [("%20", " "), ("%2C", ","), ("%5B", "["), ("%5D", "]")];

/// The line without the quotes of a string.
fn unquoted(line: &Classified) -> Token<'_> {
    let content = line.content();
    content.part(content.text.trim_matches(['"', '\'', ',', ';']))
}

pub fn opens(line: &Classified) -> bool {
    let head = unquoted(line).text.get(..MARK.len());
    head.is_some_and(|head| head.eq_ignore_ascii_case(MARK))
}

pub fn read<'a>(
    header: &'a Classified,
    rest: &mut Ahead<'a>,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    let header = unquoted(header);
    if header.text.contains('/') {
        return parse(header, header.split('/').skip(1), setup);
    }
    let lines = rest.by_ref().filter(|line| !line.is_blank());
    let puzzle = parse(header, lines.map(Classified::content), setup);
    if puzzle.is_err() {
        rest.skip_paragraph();
    }
    puzzle
}

/// Reads a file that is the query of a URL.
pub fn read_in_url(file: Token<'_>, setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let mut line = Line {
        number: file.line.number,
        text: file.text.to_owned(),
    };
    for (escape, character) in ESCAPES {
        line.text = line.text.replace(escape, character);
    }
    let file = line.token(&line.text);
    parse(file, file.split('/').skip(1), setup)
}

/// The number of the last line of the metadata or the history that starts here, if one does.
pub fn appendix_end(lines: Ahead<'_>) -> Option<usize> {
    let first = lines.peek()?.content().text.to_ascii_lowercase();
    if !first.starts_with("info:{") && !first.starts_with("history:{") {
        return None;
    }
    let mut depth = 0;
    for line in lines {
        depth += depth_change(&line.line.text);
        if depth <= 0 {
            return Some(line.number());
        }
    }
    None
}

/// How many more braces a line of JSON opens than it closes, outside its strings.
fn depth_change(json: &str) -> isize {
    let mut change = 0;
    let mut in_string = false;
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b'{' if !in_string => change += 1,
            b'}' if !in_string => change -= 1,
            _ => {}
        }
    }
    change
}

/// The grid that a file or a URL announces.
pub fn empty_grid(
    name: Token<'_>,
    width: Token<'_>,
    height: Token<'_>,
    setup: &Setup<'_>,
) -> Result<Draft> {
    if !name.is_any_of(NAMES) {
        return Err(name.unexpected("a skyscrapers puzzle"));
    }
    if width.number()? != height.number()? {
        return Err(height.error(format!(
            "the grid must be square, not {}x{}",
            width.text, height.text
        )));
    }
    Draft::new(width.number()?, setup).map_err(|error| error.at(width.place()))
}

/// Takes no more of the fields after the mark than the puzzle has.
fn parse<'a>(
    header: Token<'_>,
    mut fields: impl Iterator<Item = Token<'a>>,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    let missing = || header.error("the pzprv3 file ends before its puzzle does");
    let (name, height, width) = fields.next_tuple().ok_or_else(missing)?;
    let mut draft = empty_grid(name, width, height, setup)?;
    let mut played = Vec::new();
    for row in 0..draft.size + 2 {
        let field = fields.next().ok_or_else(missing)?;
        read_row(&mut draft, &mut played, row, field)?;
    }
    let mut entry = draft.finish();
    for cell in played {
        player::add(&mut entry, |puzzle| cell.add_to(puzzle));
    }
    Ok(entry)
}

/// A cell in which the player has written.
struct PlayedCell<'a> {
    row: usize,
    column: usize,
    text: Token<'a>,
}

impl PlayedCell<'_> {
    fn add_to(&self, puzzle: &mut Puzzle) -> Result<()> {
        let Self { row, column, text } = *self;
        let mut entered = text;
        if let Some((before, marks)) = text.split_once(&['[']) {
            entered = before;
            let mut heights = Vec::new();
            for mark in marks.item_list() {
                if let Some(height) = draft::known(mark)? {
                    heights.push(height);
                }
            }
            puzzle
                .set_marks(row, column, &heights)
                .map_err(|error| error.at(marks.place()))?;
        }
        if let Some(height) = draft::known(entered)? {
            puzzle
                .set_entry(row, column, Some(height))
                .map_err(|error| error.at(entered.place()))?;
        }
        Ok(())
    }
}

/// Gives the clues of a row to the draft, and adds the player's cells to `played`.
fn read_row<'a>(
    draft: &mut Draft,
    played: &mut Vec<PlayedCell<'a>>,
    row: usize,
    field: Token<'a>,
) -> Result<()> {
    // Pencil marks have commas and brackets of their own, so there only space parts entries.
    let entries = if field.text.contains('[') {
        let words = field.text.split_whitespace().take(MOST_ITEMS);
        words.map(|word| field.part(word)).collect_vec()
    } else {
        field.item_list()
    };
    let side = draft.size + 2;
    if entries.len() != side {
        return Err(field.error(format!("expected {side} entries, found {}", entries.len())));
    }
    for (column, entry) in entries.into_iter().enumerate() {
        if let Some(given) = entry.text.strip_prefix(['q', 'Q']) {
            draft.bordered(row, column, entry.part(given))?;
        } else if let (Some(row), Some(column)) = (draft.inner(row), draft.inner(column))
            && !is_unknown(entry)
        {
            played.push(PlayedCell {
                row,
                column,
                text: entry,
            });
        } else {
            draft.bordered(row, column, entry)?;
        }
    }
    Ok(())
}
