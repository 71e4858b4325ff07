//! One answer: the values of a query's variables, copied off the heap.

use super::goal::COUNTS;
use super::heap::{Address, CONS, Heap, HeapCell, NIL};
use super::limits;
use super::number::Number;
use super::program::ShownVariable;
use crate::towers::rules::Side;
use crate::{Error, Result};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use std::fmt;

// Prolog's priorities. A term is bracketed where its operator's priority is above what may stand.
const CONJUNCTION: usize = 1000;
const ARGUMENT: usize = CONJUNCTION - 1;
const COMPARISON: usize = 700;
const SUM: usize = 500;
const PRODUCT: usize = 400;

/// One answer to a query: the value of each variable whose name does not start with `_`, in the
/// order in which they first appear.
///
/// `Display` writes a line `Name = value` for each, with commas between them, or `true` if there is
/// none. `Serialize` gives a map in which numbers and lists are as they are, `counts(...)` is a map
/// of the four sides, and any other term is its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<(String, GroundTerm)>);

/// A term without variables.
#[derive(Clone, Debug, PartialEq)]
enum GroundTerm {
    Number(Number),
    List {
        items: Vec<Self>,
        /// What the list ends in, if that is not `[]`.
        tail: Option<Box<Self>>,
    },
    Structure {
        name: String,
        arguments: Vec<Self>,
    },
}

impl Bindings {
    pub(super) fn read(heap: &Heap<'_>, variables: &[ShownVariable<'_>]) -> Result<Self> {
        let mut bindings = Vec::new();
        for &ShownVariable { name, term } in variables {
            if !heap.free_variables(term)?.is_empty() {
                let message = format!("instantiation error: {name:.40} is not fully bound");
                let hint = format!("bind it, or call it _{name:.40} to leave it out of the answer");
                return Err(Error::input(message).with_hint(hint));
            }
            bindings.push((name.to_owned(), GroundTerm::read(heap, term, 0)?));
        }
        Ok(Self(bindings))
    }
}

impl GroundTerm {
    fn read(heap: &Heap<'_>, term: Address, depth: usize) -> Result<Self> {
        if depth > limits::DEPTH {
            return Err(Error::input(format!(
                "an answer is nested deeper than the limit of {}",
                limits::DEPTH
            )));
        }
        match heap.resolve(term)?.1 {
            HeapCell::Variable { .. } => unreachable!("the term has no free variable"),
            HeapCell::Number(number) => Ok(Self::Number(*number)),
            HeapCell::Structure {
                name: CONS | NIL, ..
            } => Self::read_list(heap, term, depth),
            HeapCell::Structure { name, arguments } => {
                let mut copies = Vec::new();
                for &argument in arguments {
                    copies.push(Self::read(heap, argument, depth + 1)?);
                }
                Ok(Self::Structure {
                    name: (*name).to_owned(),
                    arguments: copies,
                })
            }
        }
    }

    fn read_list(heap: &Heap<'_>, mut list: Address, depth: usize) -> Result<Self> {
        let mut items = Vec::new();
        loop {
            match heap.resolve(list)?.1 {
                HeapCell::Structure {
                    name: CONS,
                    arguments,
                } => {
                    items.push(Self::read(heap, arguments[0], depth + 1)?);
                    list = arguments[1];
                }
                HeapCell::Structure { name: NIL, .. } => {
                    return Ok(Self::List { items, tail: None });
                }
                _ => {
                    let tail = Some(Box::new(Self::read(heap, list, depth + 1)?));
                    return Ok(Self::List { items, tail });
                }
            }
        }
    }

    /// The term as Prolog writes it, where operators up to this priority need no brackets.
    fn text(&self, allowed: usize) -> String {
        let joined = |terms: &[Self]| terms.iter().map(|term| term.text(ARGUMENT)).join(",");
        match self {
            Self::Number(number) => number.to_string(),
            Self::List { items, tail: None } => format!("[{}]", joined(items)),
            Self::List {
                items,
                tail: Some(tail),
            } => format!("[{}|{}]", joined(items), tail.text(ARGUMENT)),
            Self::Structure { name, arguments } => match (&arguments[..], infix_priority(name)) {
                ([], _) => name.clone(),
                ([left, right], Some(priority)) if priority <= allowed => {
                    infix_text(left, name, right, priority)
                }
                ([_, _], Some(priority)) => format!("({})", self.text(priority)),
                _ => format!("{name}({})", joined(arguments)),
            },
        }
    }
}

fn infix_priority(name: &str) -> Option<usize> {
    match name {
        "," => Some(CONJUNCTION),
        "+" | "-" => Some(SUM),
        "*" | "/" | "//" | "mod" | "rem" | "div" => Some(PRODUCT),
        "is" => Some(COMPARISON),
        _ if name.starts_with(char::is_alphabetic) => None,
        _ => Some(COMPARISON),
    }
}

fn infix_text(left: &GroundTerm, name: &str, right: &GroundTerm, priority: usize) -> String {
    let associates = priority != COMPARISON;
    let left = left.text(if associates { priority } else { priority - 1 });
    let right = right.text(priority - 1);
    if name.starts_with(char::is_alphabetic) {
        format!("{left} {name} {right}")
    } else if right.starts_with('-') {
        format!("{left}{name} {right}")
    } else {
        format!("{left}{name}{right}")
    }
}

impl fmt::Display for Bindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("true");
        }
        for (index, (name, value)) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(",\n")?;
            }
            write!(f, "{name} = {}", value.text(COMPARISON - 1))?;
        }
        Ok(())
    }
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Serialize for GroundTerm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(Number::Integer(integer)) => serializer.serialize_i64(*integer),
            Self::Number(Number::Float(float)) => serializer.serialize_f64(*float),
            Self::List { items, tail: None } => serializer.collect_seq(items),
            Self::Structure { name, arguments }
                if name == COUNTS && arguments.len() == Side::ALL.len() =>
            {
                serializer.collect_map(Side::ALL.map(Side::name).into_iter().zip(arguments))
            }
            _ => serializer.serialize_str(&self.text(ARGUMENT)),
        }
    }
}
