//! Flat lists of 4N counts. Their two orders look alike, so the user must say which is meant.

use super::draft::{Draft, items, known};
use super::{Format, ReadOptions};
use crate::Result;
use crate::input::records::Text;
use crate::input::{Line, Token, term};
use crate::towers::{Puzzle, Side};
use itertools::Itertools;

/// The place of item `at` of a list for a grid of this size.
fn place(order: Format, size: usize, at: usize) -> (Side, usize) {
    let (quarter, index) = (at / size, at % size);
    match order {
        Format::Clockwise => (
            [Side::Top, Side::Right, Side::Bottom, Side::Left][quarter],
            if quarter < 2 { index } else { size - 1 - index },
        ),
        _ => (Side::ALL[quarter], index),
    }
}

pub fn read(text: &mut dyn Text, options: &ReadOptions) -> Option<Result<Draft>> {
    let first = text.peek(0).filter(|line| !line.is_void())?.clone();
    let is_bracketed = list_in(&first).text.starts_with(['[', '(', '{'])
        && (!first.is_title() || first.text.contains('='));
    if first.is_prose() && (!is_bracketed || first.labelled().is_none()) {
        return None;
    }
    let lines = if is_bracketed {
        term::take_lines(text, &|_| false)
    } else {
        let lines = unbracketed(text, &first, options.format.is_some())?;
        text.skip_through(lines.last()?);
        lines
    };
    let tokens = lines
        .iter()
        .flat_map(|line| items(list_in(line)))
        .collect_vec();
    Some(parse(&first, &tokens, options))
}

/// The line without the name that a program gives the list, as in `clues = [2, 1, ...]`.
fn list_in(line: &Line) -> Token<'_> {
    line.labelled().map_or(line.content(), |(_, list)| list)
}

/// The lines of the list: one, or four with a side each. `None` if they look like a grid.
fn unbracketed(text: &mut dyn Text, first: &Line, chosen: bool) -> Option<Vec<Line>> {
    let length = items(first.content()).len();
    let alike = text.preview(4, &|line| {
        items(line.content()).len() == length && !line.is_prose()
    });
    let fits = |line: &Line| {
        items(line.content())
            .into_iter()
            .all(|item| known(item).is_ok_and(|count| count.unwrap_or(0) <= length / 4))
    };
    let whole_lists = length.is_multiple_of(4) && alike.iter().all(fits);
    if chosen {
        return Some(
            if alike.len() == 4
                && !whole_lists
                && length <= crate::limits::TOWERS_SIZE
                && is_paragraph(text, &alike)
            {
                alike
            } else {
                vec![first.clone()]
            },
        );
    }
    if alike.len() == 4 && !whole_lists && could_be_sides(&alike) && is_paragraph(text, &alike) {
        return Some(alike);
    }
    let has_gaps = first.delimiter().is_some_and(|delimiter| {
        first
            .cells(delimiter)
            .next()
            .is_some_and(|cell| cell.text.is_empty())
    });
    let alone = text.preview(2, &|_| true).len() == 1;
    (!has_gaps && length >= 4 && (alone || length > 8 && whole_lists)).then(|| vec![first.clone()])
}

/// Whether four lines repeat a number, as no rows do, and have facing counts that a grid could show.
fn could_be_sides(lines: &[Line]) -> bool {
    let counts = |line: &Line| {
        items(line.content())
            .into_iter()
            .map(|item| known(item).ok())
            .collect::<Option<Vec<_>>>()
    };
    let Some(sides) = lines.iter().map(counts).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let face = |pair: &[Vec<Option<usize>>]| {
        pair[0].iter().zip(&pair[1]).all(|(near, far)| {
            near.zip(*far)
                .is_none_or(|(near, far)| (3..=pair[0].len() + 1).contains(&(near + far)))
        })
    };
    sides.iter().any(|side| !side.iter().flatten().all_unique()) && sides.chunks(2).all(face)
}

/// Whether no line like these follows them directly.
fn is_paragraph(text: &mut dyn Text, lines: &[Line]) -> bool {
    text.preview(5, &|_| true)
        .get(4)
        .is_none_or(|next| next.number > lines[3].number + 1)
}

fn parse(first: &Line, tokens: &[Token<'_>], options: &ReadOptions) -> Result<Draft> {
    if first.content().text.matches('[').count() > crate::limits::NESTING {
        return Err(first.error(format!(
            "the brackets are nested deeper than the limit of {}",
            crate::limits::NESTING
        )));
    }
    if tokens.is_empty() || !tokens.len().is_multiple_of(4) {
        return Err(first
            .error(format!("expected 4N counts, found {}", tokens.len()))
            .with_hint(
                "write a grid with a row on each line, or as the \"grid\" of a JSON object",
            ));
    }
    let mut draft = Draft::new(tokens.len() / 4)?;
    for (at, &token) in tokens.iter().enumerate() {
        let (side, index) = place(options.format.unwrap_or(Format::Sides), draft.size, at);
        draft.count(side, index, token)?;
    }
    if options.format.is_none() {
        return Err(first.error("a flat list of counts can run in two orders").with_hint(
            "say which: --from clockwise (top, right, bottom, left, round the grid) or --from sides (top, bottom, left, right)",
        ));
    }
    Ok(draft)
}

pub fn write(puzzle: &Puzzle, order: Format) -> String {
    let places = (0..4 * puzzle.size()).map(|at| place(order, puzzle.size(), at));
    let mut counts = places.map(|(side, index)| puzzle.count(side, index).unwrap_or(0));
    if order == Format::Clockwise {
        format!("[{}]", counts.join(", "))
    } else {
        counts.join(" ")
    }
}
