//! Boards that say where they end: strings of digits, brackets and slashes.

use super::format::Format;
use super::options::ReadOptions;
use super::tiles::{FEWEST_CELLS, from_flat, from_rows, tile};
use crate::base::error::Result;
use crate::input::spellings::SHEET_ERRORS;
use crate::input::term::{self, Term};
use crate::input::{Ahead, Classified, Entry, MOST_ITEMS, Token};
use crate::npuzzle::board::Board;
use itertools::Itertools;

/// The line's only word, without a `0x`.
fn hex_digits(line: &Classified) -> Option<Token<'_>> {
    let word = line.content().items().exactly_one().ok()?;
    match word.text.get(..2) {
        Some("0x" | "0X") => Some(word.part(&word.text[2..])),
        _ => Some(word),
    }
}

pub fn is_hex(line: &Classified, options: &ReadOptions) -> bool {
    let Some(Token { text, .. }) = hex_digits(line) else {
        return false;
    };
    // A size line is shorter than any board, and a title is not mostly digits.
    let looks_like_board = text.len() >= FEWEST_CELLS
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && 2 * text.matches(|c: char| c.is_ascii_digit()).count() > text.len();
    looks_like_board || options.format == Some(Format::Hex)
}

pub fn read_hex(
    line: &Classified,
    _: &mut Ahead<'_>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    let word = hex_digits(line).expect("the line is one word");
    let characters = word.text.split_inclusive(|_| true).take(MOST_ITEMS);
    let digits = characters.map(|digit| word.part(digit)).collect_vec();
    if options.size.is_none() && ![4, 9, 16].contains(&digits.len()) {
        return Err(word
            .error(format!(
                "a string of digits has 4, 9 or 16, not {}",
                digits.len()
            ))
            .with_hint("give any other shape with option `size`"));
    }
    from_flat(&digits, None, options, hex_tile)
}

fn hex_tile(digit: Token<'_>) -> Result<usize> {
    usize::from_str_radix(digit.text, 16).or_else(|_| tile(digit))
}

/// A list with a label is not read, since the label may say that it is a goal and not a start.
pub fn opens_brackets(line: &Classified, _: &ReadOptions) -> bool {
    line.opens_list() && !line.has_label()
}

pub fn read_brackets<'a>(
    first: &'a Classified,
    rest: &mut Ahead<'a>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    let list = term::parse(&term::take_lines(first, rest, |_| false))?;
    let items = items_of(&list)?;
    if matches!(items[0], Term::Atom(_)) {
        return from_flat(&tiles_of(&list)?, None, options, tile);
    }
    let rows: Vec<_> = items.iter().map(tiles_of).try_collect()?;
    from_rows(&rows, options)
}

fn items_of<'a>(list: &'a Term<'a>) -> Result<&'a [Term<'a>]> {
    match list {
        Term::List {
            items,
            open_tail: false,
            ..
        } if !items.is_empty() => Ok(items),
        _ => Err(list.token().unexpected("a whole list of tiles")),
    }
}

fn tiles_of<'a>(list: &'a Term<'a>) -> Result<Vec<Token<'a>>> {
    let mut tiles = Vec::new();
    for item in items_of(list)? {
        match item {
            Term::Atom(token) => tiles.push(*token),
            _ => return Err(item.token().unexpected("a tile")),
        }
    }
    Ok(tiles)
}

/// Whether slashes part the line into rows. Those of a spreadsheet's `#DIV/0!` do not.
pub fn has_slashes(line: &Classified, _: &ReadOptions) -> bool {
    let parts_rows = |item: Token<'_>| item.text.contains('/') && !item.is_any_of(SHEET_ERRORS);
    line.is_row() && line.content().items().any(parts_rows)
}

pub fn read_slashes(
    line: &Classified,
    _: &mut Ahead<'_>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    let rows = line
        .content()
        .split('/')
        .take(MOST_ITEMS)
        .map(Token::item_list);
    from_rows(&rows.collect_vec(), options)
}
