//! The URLs of puzz.link.
//!
//! A URL lists the counts of the top, bottom, left and right, and then perhaps the cells. A number
//! is a hex digit, or `-` and two. A letter from `g` to `z` stands for 1 to 20 unknowns.

use super::draft::Draft;
use super::pzprv3;
use super::setup::Setup;
use crate::base::error::Result;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::towers::clue::Clue;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;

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

pub fn read_url(line: &Classified, _: &mut Ahead<'_>, setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let query = query(line).expect("the line is a URL");
    if let Some(start) = query.text.find(pzprv3::MARK) {
        return pzprv3::read_in_url(query.part(&query.text[start..]), setup);
    }
    let is_variant_flag = |part: &Token<'_>| part.text.starts_with("v:");
    let mut parts = query.split('/').filter(|part| !is_variant_flag(part));
    let Some((name, width, height, body)) = parts.next_tuple() else {
        return Err(query.unexpected("skyscrapers/WIDTH/HEIGHT/CLUES"));
    };
    let name = name.part(
        name.text
            .trim_end_matches("_edit")
            .trim_end_matches("_play"),
    );
    let mut draft = pzprv3::empty_grid(name, width, height, setup)?;
    read_clues(&mut draft, body)?;
    if let Some(flag) = query.split('/').find(is_variant_flag)
        && !draft.has_variants()
    {
        draft.warn(
            flag,
            "the URL's `v:` says that the puzzle has variant rules but not which, so the plain \
             rules are used; name them in a `rules:` line above it",
        );
    }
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
