//! Pictures without a frame: rows of numbers, and the picture that Tatham's Towers copies.

use super::ReadOptions;
use super::draft::{Draft, height, items};
use crate::input::records::Text;
use crate::input::{Line, Token};
use crate::towers::Side;
use crate::{Result, limits};
use itertools::Itertools;

pub fn read(text: &mut dyn Text, options: &ReadOptions) -> Option<Result<Draft>> {
    let first = text
        .peek(0)
        .filter(|line| !line.is_prose() && !line.is_void())?
        .clone();
    let draft = with_edges(text)
        .or_else(|| by_position(text, options))
        .or_else(|| square(text, options));
    Some(draft.unwrap_or_else(|| {
        text.skip_paragraph();
        Err(first
            .error("these rows make no grid")
            .with_hint("expected N rows of N cells, alone or with the counts around them; write . for an unknown"))
    }))
}

/// The next `count` lines, if each has as many items as `length` says for its place.
fn shaped(text: &mut dyn Text, count: usize, length: impl Fn(usize) -> usize) -> Option<Vec<Line>> {
    let lines = text.preview(count.min(limits::TOWERS_SIZE + 3), &|line| !line.is_prose());
    let fits = lines.len() == count
        && lines
            .iter()
            .enumerate()
            .all(|(at, line)| items(line.content()).len() == length(at));
    fits.then_some(lines)
        .inspect(|lines| text.skip_through(&lines[count - 1]))
}

/// N top counts, N rows between their two counts, N bottom counts.
fn with_edges(text: &mut dyn Text) -> Option<Result<Draft>> {
    let size = items(text.peek(0)?.content()).len();
    let lines = shaped(text, size + 2, |at| {
        if (1..=size).contains(&at) {
            size + 2
        } else {
            size
        }
    })?;
    Some(Draft::new(size).and_then(|mut draft| {
        for (row, line) in lines.iter().enumerate() {
            let tokens = items(line.content());
            let skipped = usize::from(tokens.len() == size);
            tokens
                .into_iter()
                .enumerate()
                .try_for_each(|(column, token)| draft.bordered(row, column + skipped, token))?;
        }
        Ok(draft)
    }))
}

/// M rows of M: the cells alone, or with unknown corners perhaps a smaller grid inside its counts.
fn square(text: &mut dyn Text, options: &ReadOptions) -> Option<Result<Draft>> {
    let side = Some(items(text.peek(0)?.content()).len()).filter(|&side| side > 0)?;
    let lines = shaped(text, side, |_| side)?;
    let rows = lines.iter().map(|line| items(line.content())).collect_vec();
    let value = |token: &Token<'_>| height(*token).ok().flatten();
    let could_be_bordered = side > 2
        && [&rows[0], &rows[side - 1]]
            .iter()
            .all(|row| value(&row[0]).is_none() && value(&row[side - 1]).is_none())
        && (options.rules.sums
            || rows
                .iter()
                .flatten()
                .filter_map(value)
                .all(|number| number <= side - 2));
    let could_be_cells = rows
        .iter()
        .all(|row| row.iter().filter_map(value).all_unique());
    let bordered = match options.size {
        Some(size) => size != side,
        None if could_be_bordered && could_be_cells => {
            let inner = side - 2;
            let error = lines[0]
                .error(format!("this may be a {side}x{side} grid, or a {inner}x{inner} one with its counts around it"));
            return Some(Err(error.with_hint(format!(
                "say which with --size {side} or --size {inner}, and - for standard input"
            ))));
        }
        None => could_be_bordered,
    };
    let bordered = bordered && side > 2;
    Some(
        Draft::new(if bordered { side - 2 } else { side }).and_then(|mut draft| {
            for (row, tokens) in rows.iter().enumerate() {
                for (column, &token) in tokens.iter().enumerate() {
                    if bordered {
                        draft.bordered(row, column, token)
                    } else {
                        draft.cell(row, column, token)
                    }?;
                }
            }
            Ok(draft)
        }),
    )
}

/// Tatham's picture: the top counts, an empty line, the rows, an empty line, the bottom counts.
/// A space is an unknown, so only the position of a digit says what it is.
fn by_position(text: &mut dyn Text, options: &ReadOptions) -> Option<Result<Draft>> {
    let is_part = |line: &&Line| line.text.chars().all(|c| c == ' ' || c.is_ascii_digit());
    let lines = (0..14)
        .map_while(|ahead| text.peek(ahead).filter(is_part).cloned())
        .collect_vec();
    let is_last = text.peek(lines.len()).is_none();
    // A picture must have all its rows, and nothing strange where its bottom counts would be.
    let needed = |size: usize| size + if is_last { 2 } else { 4 };
    let shapes = (1..=9)
        .filter(|&size| options.size.is_none_or(|wanted| wanted == size))
        .flat_map(|size| (0..size + 4).map(move |skipped| (size, skipped)));
    let mut readings = shapes
        .filter(|&(size, skipped)| !lines.is_empty() && lines.len() + skipped >= needed(size))
        .filter_map(|(size, skipped)| Some((size, skipped, picture(&lines, size, skipped)?)))
        .collect_vec();
    // Both lines of counts, or rows padded to their full width, leave one reading of several.
    let is_whole = |&(size, skipped, _): &(usize, usize, Draft)| {
        let padded = lines
            .iter()
            .skip(2usize.saturating_sub(skipped))
            .take(size)
            .all(|line| line.text.len() == 2 * size + 5);
        skipped == 0 && lines.get(size + 3).is_some_and(|line| !line.is_blank()) || padded
    };
    if readings.iter().any(is_whole) {
        readings.retain(is_whole);
    }
    let (size, skipped, draft) = readings.pop()?;
    text.skip_through(&lines[(size + 3 - skipped).min(lines.len() - 1)]);
    if readings.is_empty() {
        return Some(Ok(draft));
    }
    Some(Err(lines[0]
        .error("the picture's empty lines leave it unclear where its rows are")
        .with_hint("give --size, or copy the game ID instead")))
}

/// The reading in which the picture has this size and its first `skipped` lines were empty, if every digit fits.
fn picture(lines: &[Line], size: usize, skipped: usize) -> Option<Draft> {
    let mut draft = Draft::new(size).ok()?;
    for (number, line) in (skipped..size + 5).zip(lines) {
        for digit in line.words() {
            let column = digit
                .start()
                .checked_sub(3)
                .filter(|offset| offset % 2 == 0 && offset / 2 < size)
                .map(|offset| offset / 2);
            let row = number.checked_sub(2).filter(|&row| row < size);
            digit
                .number()
                .ok()
                .filter(|number| (1..=size).contains(number))?;
            match (row, column) {
                (Some(row), Some(column)) => draft.cell(row, column, digit),
                (Some(row), None) if digit.start() == 0 => draft.count(Side::Left, row, digit),
                (Some(row), None) if digit.start() == 2 * size + 4 => {
                    draft.count(Side::Right, row, digit)
                }
                (None, Some(column)) if number == 0 => draft.count(Side::Top, column, digit),
                (None, Some(column)) if number == size + 3 => {
                    draft.count(Side::Bottom, column, digit)
                }
                _ => return None,
            }
            .ok()?;
        }
    }
    Some(draft)
}
