//! From the text of a query to its goals. Every predicate is known before any goal runs.

use super::comparison::Comparator::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use super::comparison::Evaluation::{self, FiniteDomain, Immediate};
use super::goal::{Call, Subgoal, TowerCall};
use super::heap::{ANONYMOUS, Address, CONS, Heap, HeapCell, NIL};
use super::limits;
use super::parse::parse;
use crate::{Error, Result};
use itertools::Itertools;

#[derive(Clone, Copy)]
enum Predicate {
    True,
    Fail,
    Unify,
    Differ,
    Is,
    Compare(Evaluation, Comparator),
    Tower,
    PlainTower,
    Ambiguous,
    Speedup,
}

/// Each predicate with its name and arity. A hint prefers the earlier of two near names.
const PREDICATES: &[(&str, usize, Predicate)] = &[
    ("ntower", 3, Predicate::Tower),
    ("tower", 3, Predicate::Tower),
    ("plain_ntower", 3, Predicate::PlainTower),
    ("plain_tower", 3, Predicate::PlainTower),
    ("ambiguous", 4, Predicate::Ambiguous),
    ("speedup", 1, Predicate::Speedup),
    ("true", 0, Predicate::True),
    ("fail", 0, Predicate::Fail),
    ("false", 0, Predicate::Fail),
    ("=", 2, Predicate::Unify),
    ("\\=", 2, Predicate::Differ),
    ("is", 2, Predicate::Is),
    ("#=", 2, Predicate::Compare(FiniteDomain, Equal)),
    ("#\\=", 2, Predicate::Compare(FiniteDomain, Unequal)),
    ("#<", 2, Predicate::Compare(FiniteDomain, Less)),
    ("#>", 2, Predicate::Compare(FiniteDomain, Greater)),
    ("#=<", 2, Predicate::Compare(FiniteDomain, AtMost)),
    ("#>=", 2, Predicate::Compare(FiniteDomain, AtLeast)),
    ("=:=", 2, Predicate::Compare(Immediate, Equal)),
    ("=\\=", 2, Predicate::Compare(Immediate, Unequal)),
    ("<", 2, Predicate::Compare(Immediate, Less)),
    (">", 2, Predicate::Compare(Immediate, Greater)),
    ("=<", 2, Predicate::Compare(Immediate, AtMost)),
    (">=", 2, Predicate::Compare(Immediate, AtLeast)),
];

/// Operators of other languages, and what they are here. An edit distance would mislead, since
/// every short operator is near every other.
const OTHER_SPELLINGS: &[(&str, &str)] = &[
    ("<=", "=<"),
    ("=>", ">="),
    ("==", "="),
    ("!=", "\\="),
    ("<>", "\\="),
    ("\\==", "\\="),
    ("dif", "\\="),
    ("#<=", "#=<"),
    ("#=>", "#>="),
    ("#==", "#="),
    ("#!=", "#\\="),
];

/// A query that is ready to run.
pub struct QueryProgram<'a> {
    pub heap: Heap<'a>,
    pub goals: Vec<Subgoal>,
    /// The variables that an answer shows: those whose names do not start with `_`.
    pub shown: Vec<ShownVariable<'a>>,
}

pub struct ShownVariable<'a> {
    pub name: &'a str,
    pub term: Address,
}

impl<'a> QueryProgram<'a> {
    pub fn compile(text: &'a str) -> Result<Self> {
        let (terms, query) = parse(text)?;
        let mut goals = Vec::new();
        for term in conjuncts(&terms.heap, query)? {
            let place = terms.place_of(term);
            for call in calls(&terms.heap, term).map_err(|error| error.at(place.clone()))? {
                let place = place.clone();
                goals.push(Subgoal { call, place });
            }
        }
        let mut searches = goals
            .iter()
            .filter(|goal| matches!(goal.call, Call::Tower(_)));
        if let Some(goal) = searches.nth(limits::SEARCHES) {
            let message = format!("the query is past the limit of {} grids", limits::SEARCHES);
            return Err(Error::input(message).at(goal.place.clone()));
        }

        let mut shown = Vec::new();
        for (&name, &term) in &terms.variables {
            if !name.starts_with('_') {
                shown.push(ShownVariable { name, term });
            }
        }
        Ok(Self {
            heap: terms.heap,
            goals,
            shown,
        })
    }
}

/// The terms between the commas, in their order.
fn conjuncts(heap: &Heap<'_>, query: Address) -> Result<Vec<Address>> {
    let mut conjuncts = Vec::new();
    let mut terms = vec![query];
    while let Some(term) = terms.pop() {
        match heap.resolve(term)?.1 {
            HeapCell::Structure {
                name: ",",
                arguments,
            } => terms.extend(arguments.iter().rev()),
            _ => conjuncts.push(term),
        }
    }
    if conjuncts.len() > limits::GOALS {
        let message = format!("the query is past the limit of {} goals", limits::GOALS);
        return Err(Error::input(message));
    }
    Ok(conjuncts)
}

/// What one term of the conjunction stands for.
fn calls(heap: &Heap<'_>, term: Address) -> Result<Vec<Call>> {
    let (name, arguments) = match heap.resolve(term)?.1 {
        HeapCell::Structure { name, arguments } if ![CONS, NIL].contains(name) => (name, arguments),
        _ => {
            let found = heap.describe(term)?;
            let message = format!("type error: expected a goal, found {found}");
            return Err(Error::input(message));
        }
    };
    let pair = || [arguments[0], arguments[1]];
    let tower = |grid, counts, is_plain| {
        Call::Tower(TowerCall {
            size: arguments[0],
            grid,
            counts,
            is_plain,
        })
    };
    Ok(match predicate(name, arguments.len())? {
        Predicate::True => Vec::new(),
        Predicate::Fail => vec![Call::Fail],
        Predicate::Unify => vec![Call::Unify(pair())],
        Predicate::Differ => vec![Call::Differ {
            terms: pair(),
            wildcards: anonymous_variables(heap, term)?,
        }],
        Predicate::Is => vec![Call::Is {
            result: arguments[0],
            expression: arguments[1],
        }],
        Predicate::Compare(evaluation, comparator) => {
            vec![Call::Compare(evaluation, comparator, pair())]
        }
        Predicate::Tower => vec![tower(arguments[1], arguments[2], false)],
        Predicate::PlainTower => vec![tower(arguments[1], arguments[2], true)],
        // ambiguous(N, C, T1, T2) :- ntower(N, T1, C), ntower(N, T2, C), T1 \= T2.
        Predicate::Ambiguous => vec![
            tower(arguments[2], arguments[1], false),
            tower(arguments[3], arguments[1], false),
            Call::Differ {
                terms: [arguments[2], arguments[3]],
                wildcards: Vec::new(),
            },
        ],
        Predicate::Speedup => vec![Call::Speedup(arguments[0])],
    })
}

/// The `_` in the term, in rising order of address.
fn anonymous_variables(heap: &Heap<'_>, term: Address) -> Result<Vec<Address>> {
    let mut anonymous = Vec::new();
    for variable in heap.free_variables(term)? {
        if let HeapCell::Variable {
            name: ANONYMOUS, ..
        } = heap.resolve(variable)?.1
        {
            anonymous.push(variable);
        }
    }
    anonymous.sort_unstable();
    Ok(anonymous)
}

fn predicate(name: &str, arity: usize) -> Result<Predicate> {
    for &(known_name, known_arity, predicate) in PREDICATES {
        if name == known_name && arity == known_arity {
            return Ok(predicate);
        }
    }
    let error = Error::input(format!("unknown predicate {name:.40}/{arity}"));
    Err(error.with_hint(hint_for(name)))
}

/// The predicate that is nearest to the name, or else all of them.
fn hint_for(name: &str) -> String {
    let meant = OTHER_SPELLINGS
        .iter()
        .find(|&&(other, _)| other == name)
        .map_or(name, |&(_, meant)| meant);
    let distance = |known: &str| strsim::osa_distance(meant, known);
    let nearest = PREDICATES
        .iter()
        .filter(|(known, ..)| distance(known) <= known.len() / 3)
        .min_by_key(|(known, ..)| distance(known));
    if let Some((known, arity, _)) = nearest {
        return format!("did you mean {known}/{arity}?");
    }
    let mut all = PREDICATES.iter().map(|(known, ..)| known);
    format!("the predicates are {}", all.join(" "))
}
