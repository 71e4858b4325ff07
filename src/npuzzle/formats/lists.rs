//! Boards that say where they end: slashes, brackets and strings of digits.

use super::tiles::{Found, MOST_ITEMS, from_flat, from_rows, tile};
use super::{Format, ReadOptions};
use crate::Result;
use crate::input::records::Text;
use crate::input::term::{self, Term};
use crate::input::{Line, Token};
use itertools::Itertools;

pub fn read_hex(text: &mut dyn Text, options: &ReadOptions) -> Option<Found> {
    fn digits(token: Token<'_>) -> Option<Token<'_>> {
        let word = token.items().exactly_one().ok()?;
        Some(
            word.part(
                word.text
                    .strip_prefix("0x")
                    .or(word.text.strip_prefix("0X"))
                    .unwrap_or(word.text),
            ),
        )
    }
    let word = digits(text.peek(0)?.content())?.text;
    // A size line has at most three digits, and a title is not mostly digits.
    let looks_right = word.len() >= 4
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && 2 * word.matches(|c: char| c.is_ascii_digit()).count() > word.len();
    if !looks_right && options.format != Some(Format::Hex) {
        return None;
    }
    let line = text.next()?;
    let word = digits(line.content())?;
    let tokens = word
        .text
        .split_inclusive(|_| true)
        .take(MOST_ITEMS)
        .map(|digit| word.part(digit))
        .collect_vec();
    if options.size.is_none() && ![4, 9, 16].contains(&tokens.len()) {
        return Some(Err(word
            .error(format!(
                "a string of digits has 4, 9 or 16, not {}",
                tokens.len()
            ))
            .with_hint("give any other shape with --size WxH")));
    }
    Some(from_flat(&tokens, None, options, |digit| {
        usize::from_str_radix(digit.text, 16).or_else(|_| tile(digit))
    }))
}

/// Whether slashes part the line into rows. Those of a spreadsheet's `n/a` and `#DIV/0!` do not.
pub fn has_slashes(line: &Line) -> bool {
    line.content()
        .items()
        .any(|item| item.text.contains('/') && !item.is_any_of(&["n/a", "#n/a", "#div/0!"]))
}

pub fn read(text: &mut dyn Text, options: &ReadOptions) -> Option<Found> {
    let first = text.peek(0).filter(|line| !line.is_prose())?.content().text;
    if first.starts_with(['[', '(', '{']) {
        let lines = term::take_lines(text, &|_| false);
        return Some(term::parse(&lines).and_then(|term| nested(&term, options)));
    }
    let line = text.next_if(&has_slashes)?;
    let rows = line
        .content()
        .split('/')
        .take(MOST_ITEMS)
        .map(|row| row.items().take(MOST_ITEMS).collect_vec())
        .collect_vec();
    Some(from_rows(&rows, options))
}

fn nested(term: &Term<'_>, options: &ReadOptions) -> Found {
    let items = list(term)?;
    if matches!(items[0], Term::Atom(_)) {
        return from_flat(&atoms(term)?, None, options, tile);
    }
    from_rows(
        &items.iter().map(atoms).collect::<Result<Vec<_>>>()?,
        options,
    )
}

fn list<'a, 'b>(term: &'b Term<'a>) -> Result<&'b [Term<'a>]> {
    match term {
        Term::List {
            items,
            open_tail: false,
            ..
        } if !items.is_empty() => Ok(items),
        _ => Err(term.token().unexpected("a whole list of tiles")),
    }
}

fn atoms<'a>(term: &Term<'a>) -> Result<Vec<Token<'a>>> {
    let atom = |item: &Term<'a>| {
        if let Term::Atom(token) = item {
            Ok(*token)
        } else {
            Err(item.token().unexpected("a tile"))
        }
    };
    list(term)?.iter().map(atom).collect()
}
