//! Prolog terms: `counts(Top, Bottom, Left, Right)`, alone or in `tower(N, Grid, Counts)`.

use super::ReadOptions;
use super::draft::Draft;
use crate::Result;
use crate::input::records::Text;
use crate::input::term::{self, Term, is_variable};
use crate::input::{Line, Token};
use crate::towers::{Puzzle, Side};
use itertools::Itertools;

const TOWERS: [&str; 4] = ["tower", "ntower", "plain_tower", "plain_ntower"];

/// The name of the term that a line opens.
fn functor(line: &Line) -> Option<Token<'_>> {
    let content = line.content();
    let text = content
        .text
        .split_once("?-")
        .map_or(content.text, |(_, query)| query);
    Some(content.part(text.split_once('(')?.0.trim_start()))
}

pub fn read(text: &mut dyn Text, options: &ReadOptions) -> Option<Result<Draft>> {
    functor(text.peek(0)?).filter(|name| name.is_any_of(&TOWERS) || name.is_any_of(&["counts"]))?;
    let opens_another = |line: &Line| functor(line).is_some_and(|name| name.is_any_of(&TOWERS));
    let lines = term::take_lines(text, &opens_another);
    Some(term::parse(&lines).and_then(|term| parse(&term, options)))
}

fn parse(term: &Term<'_>, options: &ReadOptions) -> Result<Draft> {
    let (size, grid, counts) = match term {
        Term::Call { name, arguments } if name.is_any_of(&TOWERS) => match &arguments[..] {
            [size, grid, counts] => (
                atom(size)?.map(Token::number).transpose()?,
                Some(grid),
                counts,
            ),
            _ => {
                return Err(name.error(format!(
                    "expected {}(N, Grid, Counts), found {} arguments",
                    name.text,
                    arguments.len()
                )));
            }
        },
        counts => (None, None, counts),
    };
    let sides = match counts {
        Term::Call { name, arguments } if name.is_any_of(&["counts"]) && arguments.len() == 4 => {
            &arguments[..]
        }
        Term::Atom(token) if is_variable(*token) => &[],
        other => {
            return Err(other
                .token()
                .unexpected("counts(Top, Bottom, Left, Right) or a variable"));
        }
    };
    let rows = grid
        .map(|grid| list(grid, None))
        .transpose()?
        .unwrap_or_default();
    let closed = sides
        .iter()
        .chain(grid)
        .chain(rows)
        .find_map(|term| match term {
            Term::List {
                items,
                open_tail: false,
                ..
            } => Some(items.len()),
            _ => None,
        });
    let size = size.or(closed).or(options.size);
    let mut draft = Draft::new(size.ok_or_else(|| {
        term.token()
            .error("no list is whole, so the size is unknown")
            .with_hint("give it with --size")
    })?)?;
    for (side, counts) in Side::ALL.into_iter().zip(sides) {
        for (index, count) in list(counts, Some(draft.size))?.iter().enumerate() {
            atom(count)?.map_or(Ok(()), |token| draft.count(side, index, token))?;
        }
    }
    for (row, cells) in grid
        .map(|grid| list(grid, Some(draft.size)))
        .transpose()?
        .into_iter()
        .flatten()
        .enumerate()
    {
        for (column, cell) in list(cells, Some(draft.size))?.iter().enumerate() {
            atom(cell)?.map_or(Ok(()), |token| draft.cell(row, column, token))?;
        }
    }
    refuse_shared_variables(term, &mut Vec::new())?;
    Ok(draft)
}

/// A number, or `None` for a variable.
fn atom<'a>(term: &Term<'a>) -> Result<Option<Token<'a>>> {
    match *term {
        Term::Atom(token) => Ok(Some(token).filter(|&token| !is_variable(token))),
        _ => Err(term.token().unexpected("a number or a variable")),
    }
}

/// The items that are known of a list, which must fit `size`. A variable has none.
fn list<'a, 'b>(term: &'b Term<'a>, size: Option<usize>) -> Result<&'b [Term<'a>]> {
    match term {
        Term::List {
            open,
            items,
            open_tail,
        } => match size {
            Some(size) if items.len() > size || items.len() < size && !open_tail => {
                Err(open.error(format!("expected a list of {size}, found {}", items.len())))
            }
            _ => Ok(items),
        },
        Term::Atom(token) if is_variable(*token) => Ok(&[]),
        _ => Err(term.token().unexpected("a list or a variable")),
    }
}

/// In Prolog a variable that stands twice says that two things are equal, which a puzzle cannot say.
fn refuse_shared_variables<'a>(term: &Term<'a>, seen: &mut Vec<&'a str>) -> Result<()> {
    match term {
        Term::Atom(token) if is_variable(*token) && token.text != "_" => {
            if seen.contains(&token.text) {
                return Err(token
                    .error(format!("the variable {} stands twice", token.text))
                    .with_hint("write _ for each unknown"));
            }
            seen.push(token.text);
            Ok(())
        }
        Term::Atom(_) => Ok(()),
        Term::List { items: terms, .. }
        | Term::Call {
            arguments: terms, ..
        } => terms
            .iter()
            .try_for_each(|term| refuse_shared_variables(term, seen)),
    }
}

pub fn write(puzzle: &Puzzle) -> String {
    let span = || 0..puzzle.size();
    let list = |at: &dyn Fn(usize) -> Option<usize>| {
        format!(
            "[{}]",
            span()
                .map(|index| at(index).map_or("_".to_owned(), |number| number.to_string()))
                .join(",")
        )
    };
    let counts = Side::ALL
        .map(|side| list(&|index| puzzle.count(side, index)))
        .join(",");
    let rows = span()
        .map(|row| list(&|column| puzzle.cell(row, column)))
        .join(",");
    let grid = if puzzle.givens().next().is_some() {
        format!("[{rows}]")
    } else {
        "T".to_owned()
    };
    format!("tower({}, {grid}, counts({counts})).", puzzle.size())
}
