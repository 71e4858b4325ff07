//! puzz.link: its URLs and its `pzprv3` files.

use super::ReadOptions;
use super::draft::{Draft, items};
use crate::Result;
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::towers::{Clue, Puzzle, Side};
use itertools::Itertools;

const NAMES: [&str; 3] = ["skyscrapers", "skyscraper", "building"];

pub fn read_url(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    fn query(line: &Line) -> Option<Token<'_>> {
        let (address, query) = line
            .content()
            .text
            .trim_matches(['"', '\'', ',', ';', '<', '>'])
            .split_once('?')?;
        (address.contains('/') && query.contains('/')).then(|| line.content().part(query))
    }
    query(text.peek(0)?)?;
    let line = text.next()?;
    query(&line).map(parse_url)
}

fn parse_url(query: Token<'_>) -> Result<Draft> {
    let mut parts = query.split('/').filter(|part| !part.text.starts_with("v:"));
    let Some((name, width, height, body)) = parts.next_tuple() else {
        return Err(query.unexpected("skyscrapers/WIDTH/HEIGHT/CLUES"));
    };
    let mut draft = square(
        name.part(name.text.trim_end_matches("_edit")),
        width,
        height,
    )?;
    let (size, mut rest, mut place) = (draft.size, body.text, 0);
    while let Some(first) = rest.chars().next() {
        let token = body.part(
            rest.get(..if first == '-' { 3 } else { first.len_utf8() })
                .unwrap_or(rest),
        );
        if place >= size * (4 + size) {
            return Err(token.error("this runs past the end of the grid"));
        }
        let number = match first.to_ascii_lowercase() {
            letter @ 'g'..='z' => {
                // A run of blanks may overshoot the counts, but never reaches into the cells.
                let limit = if place < 4 * size {
                    4 * size
                } else {
                    usize::MAX
                };
                place = limit.min(place + letter as usize - 'f' as usize) - 1;
                0
            }
            '.' => 0,
            _ => usize::from_str_radix(token.text.trim_start_matches('-'), 16)
                .map_err(|_| token.unexpected("a hex digit or a letter from g to z"))?,
        };
        match (number, place.checked_sub(4 * size)) {
            (0, _) => {}
            (count, None) => draft.add(
                Clue::Count {
                    side: Side::ALL[place / size],
                    index: place % size,
                    count,
                },
                token,
            ),
            (height, Some(cell)) => draft.add(
                Clue::Cell {
                    row: cell / size,
                    column: cell % size,
                    height,
                },
                token,
            ),
        }
        (rest, place) = (&rest[token.text.len()..], place + 1);
    }
    if place != 4 * size && place < size * (4 + size) {
        return Err(body
            .part(rest)
            .error("the URL ends before its puzzle does")
            .with_hint("was it cut short?"));
    }
    Ok(draft)
}

fn square(name: Token<'_>, width: Token<'_>, height: Token<'_>) -> Result<Draft> {
    if !name.is_any_of(&NAMES) {
        return Err(name.unexpected("a skyscrapers puzzle"));
    }
    if width.number()? != height.number()? {
        return Err(height.error(format!(
            "the grid must be square, not {}x{}",
            width.text, height.text
        )));
    }
    Draft::new(width.number()?).map_err(|error| error.at(width.place()))
}

pub fn read_file(text: &mut dyn Text, _: &ReadOptions) -> Option<Result<Draft>> {
    let header =
        text.next_if(&|line| line.text.trim().to_ascii_lowercase().starts_with("pzprv3"))?;
    let draft = parse_file(&header, text);
    if draft.is_err() {
        text.skip_paragraph();
    }
    Some(draft)
}

fn parse_file(header: &Line, text: &mut dyn Text) -> Result<Draft> {
    let mut next = || {
        text.next_if(&|_| true)
            .ok_or_else(|| header.error("the pzprv3 file ends before its puzzle does"))
    };
    let (name, height, width) = (next()?, next()?, next()?);
    let mut draft = square(name.content(), width.content(), height.content())?;
    for row in 0..draft.size + 2 {
        let line = next()?;
        let tokens = items(line.content());
        if tokens.len() != draft.size + 2 {
            return Err(line.error(format!(
                "expected {} entries, found {}",
                draft.size + 2,
                tokens.len()
            )));
        }
        for (column, token) in tokens.into_iter().enumerate() {
            let inside = [row, column]
                .iter()
                .all(|index| (1..=draft.size).contains(index));
            match token.text.strip_prefix(['q', 'Q']) {
                Some(given) => draft.bordered(row, column, token.part(given))?,
                // Any other entry inside the border is a player's, not the puzzle's.
                None if inside => {}
                None => draft.bordered(row, column, token)?,
            }
        }
    }
    Ok(draft)
}

pub fn write(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let mut body = run_lengths(
        puzzle
            .places()
            .map(|(side, index)| puzzle.count(side, index)),
    );
    if puzzle.givens().next().is_some() {
        body += &run_lengths((0..size * size).map(|cell| puzzle.cell(cell / size, cell % size)));
    }
    format!("https://puzz.link/p?skyscrapers/{size}/{size}/{body}")
}

fn run_lengths(numbers: impl Iterator<Item = Option<usize>>) -> String {
    let runs = numbers
        .dedup_with_count()
        .map(|(times, number)| match number {
            Some(number @ 0..16) => format!("{number:x}").repeat(times),
            Some(number) => format!("-{number:02x}").repeat(times),
            None => (0..times)
                .step_by(20)
                .map(|done| char::from(b'f' + (times - done).min(20) as u8))
                .collect(),
        });
    runs.collect()
}
