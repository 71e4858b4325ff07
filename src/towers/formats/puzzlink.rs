//! puzz.link: its URLs and its `pzprv3` files.
//!
//! A URL lists the counts of the top, bottom, left and right, and then perhaps the cells. A number
//! is a hex digit, or `-` and two. A letter from `g` to `z` stands for 1 to 20 unknowns.

use super::draft::Draft;
use super::setup::Setup;
use crate::base::error::Result;
use crate::input::{Ahead, Classified, Token};
use crate::towers::puzzle::{Clue, Puzzle};
use crate::towers::rules::Side;
use itertools::Itertools;

const NAMES: &[&str] = &["skyscrapers", "skyscraper", "building"];

/// The part of a URL after its `?`.
fn query(line: &Classified) -> Option<Token<'_>> {
    let content = line.content();
    let url = content.text.trim_matches(['"', '\'', ',', ';', '<', '>']);
    let (address, query) = url.split_once('?')?;
    if address.contains('/') && query.contains('/') {
        Some(content.part(query))
    } else {
        None
    }
}

pub fn is_url(line: &Classified) -> bool {
    query(line).is_some()
}

pub fn read_url(line: &Classified, _: &mut Ahead<'_>, setup: &Setup<'_>) -> Result<Puzzle> {
    let query = query(line).expect("the line is a URL");
    let mut parts = query.split('/').filter(|part| !part.text.starts_with("v:"));
    let Some((name, width, height, body)) = parts.next_tuple() else {
        return Err(query.unexpected("skyscrapers/WIDTH/HEIGHT/CLUES"));
    };
    let name = name.part(name.text.trim_end_matches("_edit"));
    let mut draft = square(name, width, height, setup)?;
    read_clues(&mut draft, body)?;
    Ok(draft.finish())
}

fn read_clues(draft: &mut Draft, body: Token<'_>) -> Result<()> {
    let counts = 4 * draft.size;
    let places = counts + draft.size * draft.size;
    let mut rest = body.text;
    let mut place = 0;
    while let Some(first) = rest.chars().next() {
        let length = if first == '-' { 3 } else { first.len_utf8() };
        let token = body.part(rest.get(..length).unwrap_or(rest));
        rest = &rest[token.text.len()..];
        if place >= places {
            return Err(token.error("this runs past the end of the grid"));
        }
        match first.to_ascii_lowercase() {
            letter @ 'g'..='z' => {
                let end = place + (letter as usize - 'f' as usize);
                // A run may overshoot the counts, but never reaches into the cells.
                place = if place < counts { end.min(counts) } else { end };
            }
            '.' => place += 1,
            _ => {
                let Ok(number) = usize::from_str_radix(token.text.trim_start_matches('-'), 16)
                else {
                    return Err(token.unexpected("a hex digit or a letter from g to z"));
                };
                if number > 0 {
                    draft.add(clue_at(place, draft.size, number), token)?;
                }
                place += 1;
            }
        }
    }
    if place != counts && place < places {
        let error = body.part(rest).error("the URL ends before its puzzle does");
        return Err(error.with_hint("was it cut short?"));
    }
    Ok(())
}

fn clue_at(place: usize, size: usize, number: usize) -> Clue {
    match place.checked_sub(4 * size) {
        None => Clue::Count {
            side: Side::ALL[place / size],
            index: place % size,
            count: number,
        },
        Some(cell) => Clue::Cell {
            row: cell / size,
            column: cell % size,
            height: number,
        },
    }
}

fn square(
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

pub fn opens_file(line: &Classified) -> bool {
    const MARK: &str = "pzprv3";
    line.content()
        .text
        .get(..MARK.len())
        .is_some_and(|head| head.eq_ignore_ascii_case(MARK))
}

pub fn read_file<'a>(
    header: &'a Classified,
    rest: &mut Ahead<'a>,
    setup: &Setup<'_>,
) -> Result<Puzzle> {
    let puzzle = parse_file(header, rest, setup);
    if puzzle.is_err() {
        rest.skip_paragraph();
    }
    puzzle
}

fn parse_file(header: &Classified, rest: &mut Ahead<'_>, setup: &Setup<'_>) -> Result<Puzzle> {
    let mut next_line = || {
        let missing = || header.error("the pzprv3 file ends before its puzzle does");
        rest.next_if(|_| true).ok_or_else(missing)
    };
    let name = next_line()?.content();
    let height = next_line()?.content();
    let width = next_line()?.content();
    let mut draft = square(name, width, height, setup)?;
    let side = draft.size + 2;
    for row in 0..side {
        let line = next_line()?;
        let entries = line.items();
        if entries.len() != side {
            return Err(line.error(format!("expected {side} entries, found {}", entries.len())));
        }
        for (column, entry) in entries.into_iter().enumerate() {
            let is_cell = draft.inner(row).is_some() && draft.inner(column).is_some();
            match entry.text.strip_prefix(['q', 'Q']) {
                Some(given) => draft.bordered(row, column, entry.part(given))?,
                // A cell without the `q` is a player's entry, and no part of the puzzle.
                None if is_cell => {}
                None => draft.bordered(row, column, entry)?,
            }
        }
    }
    Ok(draft.finish())
}
