//! Boards that say where they end: strings of digits, brackets, and rows on one line.

use super::format::Format;
use super::labels;
use super::options::ReadOptions;
use super::row;
use super::tiles::{FEWEST_CELLS, from_flat, from_rows, is_whole, tile};
use crate::base::error::Result;
use crate::input::spellings::{CLOSING_BRACKETS, OPENING_BRACKETS, SHEET_ERRORS};
use crate::input::term::{self, Term};
use crate::input::{Ahead, Classified, Entry, MOST_ITEMS, Token};
use crate::npuzzle::board::Board;
use itertools::Itertools;

/// The width of the largest square whose tiles are one hex digit each.
const HEX_ROW: usize = 4;

/// The line's only word, without a `0x`.
fn hex_digits(line: &Classified) -> Option<Token<'_>> {
    let word = line.value().items().exactly_one().ok()?;
    match word.text.get(..2) {
        Some("0x" | "0X") => Some(word.part(&word.text[2..])),
        _ => Some(word),
    }
}

pub fn is_hex(line: &Classified, options: &ReadOptions) -> bool {
    if line.has_label() && !labels::has_labelled_tiles(line) {
        return false;
    }
    let Some(Token { text, .. }) = hex_digits(line) else {
        return false;
    };
    // A size line is shorter than any board, and a title is not mostly digits.
    let looks_like_board = text.len() >= FEWEST_CELLS
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && 2 * text.matches(|c: char| c.is_ascii_digit()).count() > text.len();
    looks_like_board || options.format == Some(Format::Hex)
}

pub fn read_hex<'a>(
    line: &'a Classified,
    rest: &mut Ahead<'a>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    let word = hex_digits(line).expect("the line is one word");
    let mut digits = digits_of(word);
    // Four digits that are not 0 to 3 may be the top row of a 4x4 board.
    if digits.len() == HEX_ROW
        && word
            .text
            .contains(|c: char| c.is_ascii_hexdigit() && c > '3')
    {
        let is_row =
            |row: &Classified| hex_digits(row).is_some_and(|row| row.text.len() == HEX_ROW);
        let mut below = rest.clone();
        let rows = (1..HEX_ROW)
            .map_while(|_| below.next_if(is_row))
            .collect_vec();
        if rows.len() == HEX_ROW - 1 {
            digits.extend(rows.into_iter().filter_map(hex_digits).flat_map(digits_of));
            *rest = below;
        }
    }
    if options.size.is_none() && ![4, 9, 16].contains(&digits.len()) {
        return Err(word
            .error(format!(
                "a string of digits has 4, 9 or 16, not {}",
                digits.len()
            ))
            .with_hint("give any other shape with option `size=WxH`"));
    }
    let mut entry = from_flat(&digits, None, options, hex_tile)?;
    options.check_format(&[Format::Hex], line.number(), &mut entry);
    Ok(entry)
}

fn digits_of(word: Token<'_>) -> Vec<Token<'_>> {
    let characters = word.text.split_inclusive(|_| true).take(MOST_ITEMS);
    characters.map(|digit| word.part(digit)).collect()
}

fn hex_tile(digit: Token<'_>) -> Result<usize> {
    usize::from_str_radix(digit.text, 16).or_else(|_| tile(digit))
}

pub fn opens_brackets(line: &Classified, _: &ReadOptions) -> bool {
    let holds_tiles = !line.has_label() || labels::has_labelled_tiles(line);
    holds_tiles && line.opens_list() && !may_be_row(line.value())
}

/// Whether the text is `[1, 2, 3]` or `[1][2][3]`, and no board beyond doubt. Four tiles that make
/// one may also be the top of a larger board.
fn may_be_row(list: Token<'_>) -> bool {
    let text = list.text.trim_end_matches([',', ';']);
    let mut parts = text.split_inclusive(CLOSING_BRACKETS);
    let is_flat = parts.all(|part| part.matches(OPENING_BRACKETS).count() == 1);
    let lists = text.matches(OPENING_BRACKETS).count();
    let tiles = list.item_list();
    let is_board = tiles.len() > FEWEST_CELLS && is_whole(&tiles);
    let has_rows = text.contains(';') || (lists > 1 && tiles.len() > lists);
    let is_bare = text.starts_with(OPENING_BRACKETS) && text.ends_with(CLOSING_BRACKETS);
    is_bare && is_flat && !has_rows && !is_board
}

pub fn read_brackets<'a>(
    first: &'a Classified,
    rest: &mut Ahead<'a>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    let list = term::list(first, rest)?;
    let items = items_of(&list)?;
    let rows: Vec<_> = match items[0] {
        Term::Atom(_) => matrix_rows(tiles_of(&list)?),
        _ => items.iter().map(tiles_of).try_collect()?,
    };
    let (mut entry, format) = match &rows[..] {
        [flat] => (from_flat(flat, None, options, tile)?, Format::Flat),
        _ => (from_rows(&rows, options)?, Format::Nested),
    };
    options.check_format(&[format], first.number(), &mut entry);
    Ok(entry)
}

/// The rows of `[1 2 3; 4 0 5]`, as MATLAB and Julia write a matrix. Any other list is one row.
fn matrix_rows(tiles: Vec<Token<'_>>) -> Vec<Vec<Token<'_>>> {
    let ends_row = |tile: &Token<'_>| {
        let after = &tile.line.text[tile.start() + tile.text.len()..];
        after.trim_start().starts_with(';')
    };
    let rows = tiles
        .split_inclusive(ends_row)
        .map(<[_]>::to_vec)
        .collect_vec();
    if is_rectangle(&rows) {
        rows
    } else {
        vec![tiles]
    }
}

fn is_rectangle(rows: &[Vec<Token<'_>>]) -> bool {
    rows.len() > 1 && rows[0].len() > 1 && rows.iter().map(Vec::len).all_equal()
}

fn items_of<'a>(list: &'a Term<'a>) -> Result<&'a [Term<'a>]> {
    match list {
        Term::List {
            items, tail: None, ..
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

/// The rows of a board on one line, if something parts them.
///
/// A slash always does, except in a spreadsheet's `#DIV/0!`. The other marks also stand between
/// tiles or for the blank, so they count only where they give a whole board.
fn inline_rows(line: &Classified) -> Option<Vec<Vec<Token<'_>>>> {
    let text = line.value();
    let rows = |mark: char| text.split(mark).take(MOST_ITEMS).map(row_items);
    let has_slash = |item: Token<'_>| item.text.contains('/') && !item.is_any_of(SHEET_ERRORS);
    if text.items().any(has_slash) && text.text.contains(char::is_alphanumeric) {
        return Some(rows('/').collect());
    }
    for mark in [';', '|', '-'] {
        if text.text.contains(mark) {
            let rows = rows(mark).filter(|row| !row.is_empty()).collect_vec();
            if is_rectangle(&rows) && (mark == ';' || is_whole(&rows.concat())) {
                return Some(rows);
            }
        }
    }
    None
}

fn row_items(row: Token<'_>) -> Vec<Token<'_>> {
    let items = row.item_list();
    match items[..] {
        [word] if row::dashed_cells(word).len() > 1 => row::dashed_cells(word),
        _ => items,
    }
}

pub fn has_inline_rows(line: &Classified, _: &ReadOptions) -> bool {
    (line.is_row() || labels::has_labelled_tiles(line)) && inline_rows(line).is_some()
}

pub fn read_inline_rows(
    line: &Classified,
    _: &mut Ahead<'_>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    let rows = inline_rows(line).expect("the line has rows");
    let mut entry = from_rows(&rows, options)?;
    options.check_format(&[Format::Slashes], line.number(), &mut entry);
    Ok(entry)
}
