//! Prolog terms: `counts(Top, Bottom, Left, Right)`, alone or in `tower(N, Grid, Counts)`.

mod shared;

use super::draft::Draft;
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::words::counted;
use crate::input::term::{self, Term, is_variable};
use crate::input::{Ahead, Classified, Entry, Token};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;

const TOWER: &[&str] = &["tower", "ntower", "plain_tower", "plain_ntower"];
const COUNTS: &[&str] = &["counts"];

/// Whether the line opens a term with one of these names.
fn opens_term(line: &Classified, names: &[&str]) -> bool {
    term::code(line)
        .split_once(&['('])
        .is_some_and(|(name, _)| name.is_any_of(names))
}

pub fn opens(line: &Classified) -> bool {
    opens_term(line, TOWER) || opens_term(line, COUNTS)
}

pub fn read<'a>(
    first: &'a Classified,
    rest: &mut Ahead<'a>,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    let lines = term::take_lines(first, rest, |line| opens_term(line, TOWER));
    Ok(draft(&term::parse(&lines)?, setup)?.finish())
}

/// Whether the line is an answer's `C = counts(...)`.
pub fn binds_counts(line: &Classified) -> bool {
    line.has_label() && opens_term(line, COUNTS)
}

/// Whether the line is one with which a top level closes its answers, such as `(4 ms) yes`.
pub fn is_verdict(line: &Classified) -> bool {
    let content = line.content();
    let verdict = match content.split_once(&[')']) {
        Some((time, verdict)) if time.text.ends_with(" ms") => verdict,
        _ => content,
    };
    verdict.is_any_of(&["yes", "no", "true.", "false.", "| ?-", "?-"])
}

/// The puzzle with the clues of a term.
pub fn draft(term: &Term<'_>, setup: &Setup<'_>) -> Result<Draft> {
    let given = Arguments::of(term)?;
    let Some(size) = given.size()?.or(setup.known_size()) else {
        let error = term
            .token()
            .error("no list is whole, so the size is unknown");
        return Err(error.with_hint("give it with option `size`"));
    };
    let mut draft = Draft::new(size, setup)?;
    for (side, counts) in Side::ALL.into_iter().zip(given.sides) {
        for (index, count) in numbers(counts, size)? {
            draft.count(side, index, count)?;
        }
    }
    if let Some(grid) = given.grid {
        for (row, cells) in sized_list(grid, size)?.iter().enumerate() {
            for (column, cell) in numbers(cells, size)? {
                draft.cell(row, column, cell)?;
            }
        }
    }
    shared::equate(&mut draft, given.of_tower, given.sides)?;
    Ok(draft)
}

/// The arguments of a term.
struct Arguments<'a> {
    /// N, the grid and the counts, unless the term is only the counts.
    of_tower: Option<[&'a Term<'a>; 3]>,
    size: Option<Token<'a>>,
    grid: Option<&'a Term<'a>>,
    /// Four, or none where the counts are a variable.
    sides: &'a [Term<'a>],
}

impl<'a> Arguments<'a> {
    fn of(term: &'a Term<'a>) -> Result<Self> {
        match term {
            Term::Call { name, arguments } if name.is_any_of(TOWER) => {
                let [size, grid, counts] = &arguments[..] else {
                    return Err(name.error(format!(
                        "expected {}(N, Grid, Counts), found {}",
                        name.text,
                        counted(arguments.len(), "argument")
                    )));
                };
                Ok(Self {
                    of_tower: Some([size, grid, counts]),
                    size: number(size)?,
                    grid: Some(grid),
                    sides: sides(counts)?,
                })
            }
            counts => Ok(Self {
                of_tower: None,
                size: None,
                grid: None,
                sides: sides(counts)?,
            }),
        }
    }

    /// The size that is stated, or else the length of the first list without an open tail.
    fn size(&self) -> Result<Option<usize>> {
        if let Some(size) = self.size {
            return size.number().map(Some);
        }
        let rows = match self.grid {
            Some(Term::List { items, .. }) => &items[..],
            _ => &[],
        };
        for list in self.sides.iter().chain(self.grid).chain(rows) {
            if let Term::List {
                items, tail: None, ..
            } = list
            {
                return Ok(Some(items.len()));
            }
        }
        Ok(None)
    }
}

fn sides<'a>(counts: &'a Term<'a>) -> Result<&'a [Term<'a>]> {
    match counts {
        Term::Call { name, arguments } if name.is_any_of(COUNTS) && arguments.len() == 4 => {
            Ok(arguments)
        }
        Term::Atom(token) if is_variable(*token) => Ok(&[]),
        _ => Err(counts
            .token()
            .unexpected("counts(Top, Bottom, Left, Right) or a variable")),
    }
}

/// A number's token, or `None` for a variable.
fn number<'a>(term: &Term<'a>) -> Result<Option<Token<'a>>> {
    match *term {
        Term::Atom(token) if is_variable(token) => Ok(None),
        Term::Atom(token) => Ok(Some(token)),
        _ => Err(term.token().unexpected("a number or a variable")),
    }
}

/// The items that are known of a list, which must fit `size`. A variable has none.
fn sized_list<'a>(term: &'a Term<'a>, size: usize) -> Result<&'a [Term<'a>]> {
    match term {
        Term::List { open, items, tail } => {
            if items.len() > size || (items.len() < size && tail.is_none()) {
                return Err(open.error(format!("expected a list of {size}, found {}", items.len())));
            }
            Ok(items)
        }
        Term::Atom(token) if is_variable(*token) => Ok(&[]),
        _ => Err(term.token().unexpected("a list or a variable")),
    }
}

/// The items of a list that are not variables, with their indices.
fn numbers<'a>(list: &'a Term<'a>, size: usize) -> Result<Vec<(usize, Token<'a>)>> {
    let mut numbers = Vec::new();
    for (index, item) in sized_list(list, size)?.iter().enumerate() {
        if let Some(token) = number(item)? {
            numbers.push((index, token));
        }
    }
    Ok(numbers)
}
