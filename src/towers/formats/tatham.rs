//! Simon Tatham's Towers: game IDs and saved games.

use super::ReadOptions;
use super::draft::{Draft, MOST_ITEMS};
use crate::Result;
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::towers::{Puzzle, Side};
use itertools::Itertools;

pub fn read_id(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    id_in(text.peek(0)?)?;
    let line = text.next()?;
    let id = id_in(&line)?;
    Some(match id.text.split_once([':', '#']) {
        Some((parameters, _)) if id.text[parameters.len()..].starts_with('#') => Err(id
            .error("this is a random seed, which holds no puzzle")
            .with_hint("in the game, choose Game, Specific, and copy the ID with the slashes")),
        Some((parameters, description)) => parse(Some(id.part(parameters)), id.part(description)),
        None => parse(None, id),
    })
}

/// The ID that a line holds: alone, in quotes, after `Game ID:`, or at the end of the address of the game's web page.
fn id_in(line: &Line) -> Option<Token<'_>> {
    let content = line
        .labelled()
        .filter(|(key, _)| key.is_any_of(&["id", "game id"]))
        .map_or(line.content(), |(_, id)| id);
    let text = content.text.trim_matches(['"', '\'', ',', ';']);
    let text = text.split_once(".html#").map_or(text, |(_, id)| id);
    let is_parameters = |head: &str| {
        head.starts_with(|c: char| c.is_ascii_digit())
            && head.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let is_seed = text
        .split_once('#')
        .is_some_and(|(head, _)| is_parameters(head));
    let is_sized = text
        .split_once(':')
        .is_some_and(|(head, rest)| is_parameters(head) && rest.contains('/'));
    let is_bare = text.matches('/').count() >= 3
        && text
            .split(',')
            .next()
            .is_some_and(|counts| !counts.contains(char::is_alphabetic));
    (is_seed || is_sized || is_bare).then(|| content.part(text))
}

pub fn read_save(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    fn field(line: &Line) -> Option<(String, Token<'_>)> {
        let (key, _length, value) = line.text.splitn(3, ':').collect_tuple()?;
        Some((
            key.trim().to_ascii_uppercase(),
            Token {
                line,
                text: value.trim(),
            },
        ))
    }
    let opens = |line: &Line| field(line).is_some_and(|(key, _)| key == "SAVEFILE");
    let header = text.next_if(&opens)?;
    let mut lines = Vec::new();
    while let Some(line) = text.next_if(&|line| {
        field(line).is_some_and(|(key, _)| key.chars().all(char::is_alphabetic)) && !opens(line)
    }) {
        // The moves of a long game are many, and say nothing of the puzzle.
        lines.extend(
            field(&line)
                .is_some_and(|(key, _)| ["GAME", "PARAMS", "CPARAMS", "DESC"].contains(&&*key))
                .then_some(line),
        );
    }
    let value = |wanted: &str| {
        lines
            .iter()
            .filter_map(field)
            .find(|(key, _)| key == wanted)
            .map(|(_, value)| value)
    };
    Some(match (value("GAME"), value("DESC")) {
        (Some(game), _) if !game.is_any_of(&["Towers"]) => {
            Err(game.unexpected("a saved game of Towers"))
        }
        (_, Some(description)) => parse(value("CPARAMS").or(value("PARAMS")), description),
        _ => Err(header.error("the saved game has no DESC line")),
    })
}

fn parse(parameters: Option<Token<'_>>, description: Token<'_>) -> Result<Draft> {
    let (counts, cells) = description
        .text
        .split_once(',')
        .unwrap_or((description.text, ""));
    let counts = description
        .part(counts)
        .split('/')
        .take(MOST_ITEMS)
        .collect_vec();
    let digits = |token: Token<'_>| {
        token
            .part(
                token
                    .text
                    .split(|c: char| !c.is_ascii_digit())
                    .next()
                    .unwrap_or_default(),
            )
            .number()
    };
    let mut draft = Draft::new(parameters.map_or(Ok(counts.len().div_ceil(4)), digits)?)?;
    let size = draft.size;
    if counts.len() != 4 * size {
        return Err(description.error(format!(
            "expected {} counts between slashes for a {size}x{size} grid, found {}",
            4 * size,
            counts.len()
        )));
    }
    for (side, tokens) in Side::ALL.into_iter().zip(counts.chunks(size.max(1))) {
        draft.side(side, description, tokens)?;
    }
    let (mut rest, mut cell) = (cells.trim(), 0);
    while let Some(first) = rest.chars().next() {
        let length = rest
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(rest.len())
            .max(first.len_utf8());
        let token = description.part(&rest[..length]);
        match first.to_ascii_lowercase() {
            '_' => {}
            letter @ 'a'..='z' => cell += letter as usize - 'a' as usize + 1,
            '0'..='9' => {
                draft.cell(cell / size, cell % size, token)?;
                cell += 1;
            }
            _ => return Err(token.unexpected("a height, a letter that skips cells, or _")),
        }
        if cell > size * size {
            return Err(token.error(format!(
                "this runs past the {} cells of the grid",
                size * size
            )));
        }
        rest = &rest[length..];
    }
    if !cells.trim().is_empty() && cell < size * size {
        return Err(description
            .part(rest)
            .error(format!("the ID ends after {cell} of {} cells", size * size)));
    }
    Ok(draft)
}

pub fn write(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let counts = puzzle
        .places()
        .map(|(side, index)| {
            puzzle
                .count(side, index)
                .map_or(String::new(), |count| count.to_string())
        })
        .join("/");
    let skip = |cells: usize| {
        "z".repeat(cells / 26)
            + &(cells % 26)
                .checked_sub(1)
                .map_or(String::new(), |rest| char::from(b'a' + rest as u8).into())
    };
    let (mut cells, mut next) = (String::new(), 0);
    for (cell, height) in puzzle.givens() {
        cells += &format!(
            "{}{height}",
            if cell == next && cell > 0 {
                "_".to_owned()
            } else {
                skip(cell - next)
            }
        );
        next = cell + 1;
    }
    if cells.is_empty() {
        format!("{size}:{counts}")
    } else {
        format!("{size}:{counts},{cells}{}", skip(size * size - next))
    }
}
