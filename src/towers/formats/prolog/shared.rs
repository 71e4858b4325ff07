//! Variables that stand twice in a term. Their places are equal, which becomes a constraint.

use crate::base::error::Result;
use crate::input::Token;
use crate::input::term::{Term, is_variable};
use crate::towers::formats::draft::Draft;
use crate::towers::rules::Side;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// What a variable can stand for. Two of its occurrences must agree on this.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Number,
    /// A list of this many numbers, or an empty list of anything.
    Numbers(usize),
    /// A list of this many rows, which is at least one.
    Rows(usize),
    Counts,
}

impl Shape {
    fn describe(self) -> String {
        match self {
            Self::Number => "a number".to_owned(),
            Self::Numbers(length) => format!("a list of length {length}"),
            Self::Rows(length) => format!("a list of rows of length {length}"),
            Self::Counts => "all the counts".to_owned(),
        }
    }
}

/// A variable where it stands in the term.
struct Occurrence<'a> {
    variable: Token<'a>,
    shape: Shape,
    /// The numbers that it covers, as a constraint names them.
    places: Vec<String>,
}

/// Makes each later occurrence of a variable equal to its first. `of_tower` is N, the grid and the
/// counts, if the term has them. Every list is known to fit the size.
pub fn equate<'a>(
    draft: &mut Draft,
    of_tower: Option<[&Term<'a>; 3]>,
    sides: &[Term<'a>],
) -> Result<()> {
    let occurrences = occurrences(of_tower, sides, draft.size);
    let mut firsts: FxHashMap<&str, &Occurrence<'_>> = FxHashMap::default();
    for occurrence in &occurrences {
        let name = occurrence.variable.text;
        if name == "_" {
            continue;
        }
        let Some(&first) = firsts.get(name) else {
            firsts.insert(name, occurrence);
            continue;
        };
        refuse_unless_shared(first, occurrence)?;
        for (one, other) in first.places.iter().zip(&occurrence.places) {
            draft.constrain(&format!("{one} = {other}"))?;
        }
    }
    Ok(())
}

/// Every variable of the term, from left to right.
fn occurrences<'a>(
    of_tower: Option<[&Term<'a>; 3]>,
    sides: &[Term<'a>],
    size: usize,
) -> Vec<Occurrence<'a>> {
    let mut found = Vec::new();
    let cells = |row: usize| (1..=size).map(move |column| format!("r{}c{column}", row + 1));
    if let Some([order, grid, counts]) = of_tower {
        if let Some(variable) = as_variable(order) {
            found.push(Occurrence {
                variable,
                shape: Shape::Number,
                places: vec!["n".to_owned()],
            });
        }
        let (rows, tail) = items_and_tail(grid);
        for (row, list) in rows.iter().enumerate() {
            add_occurrences_in_line(&mut found, list, &cells(row).collect_vec());
        }
        if let Some(variable) = tail {
            let shape = match size - rows.len() {
                0 => Shape::Numbers(0),
                length => Shape::Rows(length),
            };
            found.push(Occurrence {
                variable,
                shape,
                places: (rows.len()..size).flat_map(cells).collect(),
            });
        }
        if let Some(variable) = as_variable(counts) {
            found.push(Occurrence {
                variable,
                shape: Shape::Counts,
                places: Vec::new(),
            });
        }
    }
    for (side, list) in Side::ALL.into_iter().zip(sides) {
        let counts = (1..=size).map(|index| format!("{side}[{index}]"));
        add_occurrences_in_line(&mut found, list, &counts.collect_vec());
    }
    found
}

/// Takes a row or a side, and the names of its places.
fn add_occurrences_in_line<'a>(
    found: &mut Vec<Occurrence<'a>>,
    list: &Term<'a>,
    places: &[String],
) {
    let (items, tail) = items_and_tail(list);
    for (item, place) in items.iter().zip(places) {
        if let Some(variable) = as_variable(item) {
            found.push(Occurrence {
                variable,
                shape: Shape::Number,
                places: vec![place.clone()],
            });
        }
    }
    if let Some(variable) = tail {
        let rest = &places[items.len()..];
        found.push(Occurrence {
            variable,
            shape: Shape::Numbers(rest.len()),
            places: rest.to_vec(),
        });
    }
}

/// A variable is a list that is all tail.
fn items_and_tail<'t, 'a>(list: &'t Term<'a>) -> (&'t [Term<'a>], Option<Token<'a>>) {
    match list {
        Term::List { items, tail, .. } => (items, *tail),
        _ => (&[], as_variable(list)),
    }
}

fn as_variable<'a>(term: &Term<'a>) -> Option<Token<'a>> {
    match *term {
        Term::Atom(token) if is_variable(token) => Some(token),
        _ => None,
    }
}

/// Refuses a name that stands twice, but cannot be one Prolog variable.
fn refuse_unless_shared(first: &Occurrence<'_>, again: &Occurrence<'_>) -> Result<()> {
    let name = again.variable.excerpt();
    // A name in lower case is no variable to Prolog, and may be a mark for any unknown.
    if name.starts_with(char::is_lowercase) {
        let error = again
            .variable
            .error(format!("the name {name} stands twice"));
        let hint = "write _ for each unknown, or a name with a capital for places that are equal";
        return Err(error.with_hint(hint));
    }
    if first.shape != again.shape {
        return Err(again.variable.error(format!(
            "the variable {name} cannot be both {} and {}",
            first.shape.describe(),
            again.shape.describe()
        )));
    }
    Ok(())
}
