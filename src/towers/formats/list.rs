//! A list in brackets as a program writes it, flat or nested, without the code around it.

use super::row::Row;
use crate::base::error::Result;
use crate::input::spellings::{CLOSING_BRACKETS, OPENING_BRACKETS};
use crate::input::term::{self, Term};
use crate::input::{Ahead, Classified, Token};

pub enum List<'a> {
    Flat(Row<'a>),
    /// There is at least one row.
    Nested(Vec<Row<'a>>),
}

/// The lines of the list that `first` opens. `rest` stands after `first`.
pub fn lines<'a>(first: &'a Classified, rest: &Ahead<'a>) -> Vec<&'a Classified> {
    term::take_lines(first, &mut rest.clone(), Classified::is_assignment)
}

/// Whether the line's value is entries alone, which start and end with a bracket and do not nest.
pub fn is_one_row(line: &Classified) -> bool {
    let text = line.value().text.trim_end_matches([',', ';']);
    let Some(inside) = text.strip_prefix(OPENING_BRACKETS) else {
        return false;
    };
    let is_closed =
        text.matches(OPENING_BRACKETS).count() == text.matches(CLOSING_BRACKETS).count();
    let nests = inside
        .split(CLOSING_BRACKETS)
        .next()
        .is_some_and(|first| first.contains(OPENING_BRACKETS));
    is_closed && !nests && text.ends_with(CLOSING_BRACKETS)
}

impl<'a> List<'a> {
    /// The value of `first`, in brackets or not. The cursor moves past the list's other lines.
    pub fn read(first: &'a Classified, rest: &mut Ahead<'a>) -> Result<Self> {
        if !first.opens_list() || is_one_row(first) {
            return Ok(Self::Flat(Row::of(first.value())));
        }
        let term = term::list(first, rest)?;
        if let Term::List { items, .. } = &term
            && matches!(items.first(), Some(Term::List { .. }))
        {
            return items
                .iter()
                .map(row)
                .collect::<Result<_>>()
                .map(Self::Nested);
        }
        Ok(Self::Flat(row(&term)?))
    }
}

fn row<'a>(term: &Term<'a>) -> Result<Row<'a>> {
    let whole = term.token();
    if matches!(term, Term::Atom(_)) {
        return Err(whole.unexpected("a list"));
    }
    let mut entries = Vec::new();
    add_entries(term, &mut entries)?;
    Ok(Row { whole, entries })
}

fn add_entries<'a>(term: &Term<'a>, entries: &mut Vec<Token<'a>>) -> Result<()> {
    match term {
        Term::Atom(token) => entries.push(*token),
        Term::List {
            items, tail: None, ..
        } => {
            for item in items {
                add_entries(item, entries)?;
            }
        }
        _ => return Err(term.token().unexpected("a number or a whole list")),
    }
    Ok(())
}
