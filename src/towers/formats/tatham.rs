//! Simon Tatham's Towers: game IDs and saved games.
//!
//! An ID is `PARAMETERS:COUNTS,CELLS`. The parameters start with the size, and the counts stand
//! between slashes. Among the cells, a letter from `a` to `z` stands for 1 to 26 unknowns, and `_`
//! parts two heights.

use super::draft::Draft;
use super::setup::Setup;
use super::{player, tatham_moves};
use crate::base::error::Result;
use crate::input::saved_game::SavedGame;
use crate::input::{Ahead, Classified, Entry, Key, MOST_ITEMS, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// The sizes that the game opens.
pub const GAME_SIZES: RangeInclusive<usize> = 3..=9;

/// The line without quotes, a label `Game ID:` or the address of the game's page.
fn unwrapped(line: &Classified) -> Token<'_> {
    let token = match line.key {
        Some(Key::Id | Key::GameId) => line.value(),
        _ => line.content(),
    };
    let text = token.text.trim_matches(['"', '\'', ',', ';']);
    match text.split_once(".html#") {
        Some((_, id)) => token.part(id),
        None => token.part(text),
    }
}

/// What follows the parameters and the separator, if the text starts with them.
fn after_parameters(text: &str, separator: char) -> Option<&str> {
    let (head, rest) = text.split_once(separator)?;
    let is_parameters = head.starts_with(|c: char| c.is_ascii_digit())
        && head.chars().all(|c| c.is_ascii_alphanumeric());
    if is_parameters { Some(rest) } else { None }
}

pub fn is_id(line: &Classified) -> bool {
    let text = unwrapped(line).text;
    let is_seed = after_parameters(text, '#').is_some();
    let has_size = after_parameters(text, ':').is_some_and(|rest| rest.contains('/'));
    let counts = text.split(',').next().unwrap_or_default();
    let is_bare = text.matches('/').count() >= 3 && !counts.contains(char::is_alphabetic);
    is_seed || has_size || is_bare
}

pub fn read_id(line: &Classified, _: &mut Ahead<'_>, setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
    let id = unwrapped(line);
    if after_parameters(id.text, '#').is_some() {
        return Err(id
            .error("this is a random seed, which holds no puzzle")
            .with_hint("in the game, choose Game, Specific, and copy the ID with the slashes"));
    }
    let draft = match id.split_once(&[':']) {
        Some((parameters, description)) => parse(Some(parameters), description, setup)?,
        None => parse(None, id, setup)?,
    };
    Ok(draft.finish())
}

pub fn opens_save(line: &Classified) -> bool {
    SavedGame::opens(line)
}

pub fn read_save<'a>(
    header: &'a Classified,
    rest: &mut Ahead<'a>,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    let game = SavedGame::read(header, rest, "Towers")?;
    let mut entry = parse(game.parameters(), game.description()?, setup)?.finish();
    player::add(&mut entry, |puzzle| tatham_moves::replay(puzzle, &game));
    Ok(entry)
}

fn leading_digits(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_digit())
        .next()
        .unwrap_or_default()
}

fn parse(
    parameters: Option<Token<'_>>,
    description: Token<'_>,
    setup: &Setup<'_>,
) -> Result<Draft> {
    let (counts, cells) = description
        .text
        .split_once(',')
        .unwrap_or((description.text, ""));
    let counts = description
        .part(counts)
        .split('/')
        .take(MOST_ITEMS)
        .collect_vec();
    let size = match parameters {
        Some(parameters) => parameters.part(leading_digits(parameters.text)).number()?,
        None => counts.len().div_ceil(4),
    };
    let mut draft = Draft::new(size, setup)?;
    if counts.len() != 4 * size {
        return Err(description.error(format!(
            "expected {} counts between slashes for a {size}x{size} grid, found {}",
            4 * size,
            counts.len()
        )));
    }
    for (at, count) in counts.into_iter().enumerate() {
        draft.count(Side::ALL[at / size], at % size, count)?;
    }
    if !cells.trim().is_empty() {
        read_cells(&mut draft, description.part(cells.trim()))?;
    }
    Ok(draft)
}

fn read_cells(draft: &mut Draft, cells: Token<'_>) -> Result<()> {
    let size = draft.size;
    let total = size * size;
    let mut rest = cells.text;
    let mut cell = 0;
    while let Some(first) = rest.chars().next() {
        let length = leading_digits(rest).len().max(first.len_utf8());
        let token = cells.part(&rest[..length]);
        rest = &rest[length..];
        let step = match first.to_ascii_lowercase() {
            '_' => 0,
            '0'..='9' => 1,
            letter @ 'a'..='z' => letter as usize - 'a' as usize + 1,
            _ => return Err(token.unexpected("a height, a letter that skips cells, or _")),
        };
        if cell + step > total {
            return Err(token.error(format!("this runs past the {total} cells of the grid")));
        }
        if first.is_ascii_digit() {
            draft.cell(cell / size, cell % size, token)?;
        }
        cell += step;
    }
    if cell < total {
        return Err(cells
            .part(rest)
            .error(format!("the ID ends after {cell} of {total} cells")));
    }
    Ok(())
}
