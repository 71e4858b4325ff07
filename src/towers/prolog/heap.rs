//! Terms, unification, and the trail by which bindings are undone.
//!
//! Unification has the occurs check, so no term is cyclic. Every walk over a term goes through
//! [`Heap::resolve`], which counts its steps, so no walk takes long.

use super::limits;
use super::number::Number;
use crate::{Error, Result};
use smallvec::SmallVec;

/// The name of a list's first item and tail.
pub const CONS: &str = "[|]";
pub const NIL: &str = "[]";
/// The variable that is a new one wherever it stands.
pub const ANONYMOUS: &str = "_";

/// Where a term is on the heap.
pub type Address = usize;

#[derive(Debug)]
pub enum HeapCell<'a> {
    Variable {
        name: &'a str,
        value: Option<Address>,
    },
    Number(Number),
    /// An atom is a structure without arguments.
    Structure {
        name: &'a str,
        arguments: SmallVec<[Address; 2]>,
    },
}

/// A state of the heap to return to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    cells: usize,
    trail: usize,
}

#[derive(Default)]
pub struct Heap<'a> {
    cells: Vec<HeapCell<'a>>,
    /// The variables that are bound, in the order of their binding.
    trail: Vec<Address>,
    steps: std::cell::Cell<usize>,
}

impl<'a> Heap<'a> {
    pub fn variable(&mut self, name: &'a str) -> Address {
        self.push(HeapCell::Variable { name, value: None })
    }

    pub fn number(&mut self, number: Number) -> Address {
        self.push(HeapCell::Number(number))
    }

    pub fn structure(&mut self, name: &'a str, arguments: &[Address]) -> Address {
        let arguments = SmallVec::from_slice(arguments);
        self.push(HeapCell::Structure { name, arguments })
    }

    /// The list of the items, which ends with them unless there is a tail.
    pub fn list(&mut self, items: &[Address], tail: Option<Address>) -> Address {
        let mut list = tail.unwrap_or_else(|| self.structure(NIL, &[]));
        for &item in items.iter().rev() {
            list = self.structure(CONS, &[item, list]);
        }
        list
    }

    fn push(&mut self, cell: HeapCell<'a>) -> Address {
        self.cells.push(cell);
        self.cells.len() - 1
    }

    /// Follows bindings, up to a number, a structure or a free variable.
    pub fn resolve(&self, mut term: Address) -> Result<(Address, &HeapCell<'a>)> {
        loop {
            self.steps.set(self.steps.get() + 1);
            if self.steps.get() > limits::STEPS {
                return Err(Error::input(format!(
                    "the terms are too large: working on them is past the limit of {} steps",
                    limits::STEPS
                )));
            }
            match &self.cells[term] {
                HeapCell::Variable {
                    value: Some(value), ..
                } => term = *value,
                cell => return Ok((term, cell)),
            }
        }
    }

    pub fn reset_steps(&mut self) {
        self.steps.set(0);
    }

    /// The term in a few words, for a message.
    pub fn describe(&self, term: Address) -> Result<String> {
        Ok(match self.resolve(term)?.1 {
            HeapCell::Variable { name, .. } => format!("the variable {name:.40}"),
            HeapCell::Number(number) => number.to_string(),
            HeapCell::Structure {
                name: CONS | NIL, ..
            } => "a list".to_owned(),
            HeapCell::Structure { name, arguments } if arguments.is_empty() => {
                format!("the atom {name:.40}")
            }
            HeapCell::Structure { name, arguments } if name.ends_with('/') => {
                format!("({name:.40})/{}", arguments.len())
            }
            HeapCell::Structure { name, arguments } => format!("{name:.40}/{}", arguments.len()),
        })
    }

    /// Makes two terms equal, or returns false. The bindings made before a failure stay until they
    /// are undone.
    ///
    /// Of two free variables an anonymous one is bound to the other, so a named variable never
    /// resolves to an anonymous one.
    pub fn unify(&mut self, left: Address, right: Address) -> Result<bool> {
        let mut pairs = vec![(left, right)];
        while let Some((left, right)) = pairs.pop() {
            let (left, left_cell) = self.resolve(left)?;
            let (right, right_cell) = self.resolve(right)?;
            if left == right {
                continue;
            }
            let is_equal = match (left_cell, right_cell) {
                (
                    _,
                    HeapCell::Variable {
                        name: ANONYMOUS, ..
                    },
                ) => self.bind(right, left)?,
                (HeapCell::Variable { .. }, _) => self.bind(left, right)?,
                (_, HeapCell::Variable { .. }) => self.bind(right, left)?,
                (HeapCell::Number(one), HeapCell::Number(other)) => one == other,
                (
                    HeapCell::Structure { name, arguments },
                    HeapCell::Structure {
                        name: other_name,
                        arguments: other_arguments,
                    },
                ) => {
                    let zipped = arguments.iter().zip(other_arguments);
                    pairs.extend(zipped.map(|(&one, &other)| (one, other)));
                    name == other_name && arguments.len() == other_arguments.len()
                }
                _ => false,
            };
            if !is_equal {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Binds a free variable, or returns false if it occurs in the term.
    fn bind(&mut self, variable: Address, term: Address) -> Result<bool> {
        if self.free_variables(term)?.contains(&variable) {
            return Ok(false);
        }
        self.set_value(variable, Some(term));
        self.trail.push(variable);
        Ok(true)
    }

    fn set_value(&mut self, variable: Address, term: Option<Address>) {
        let HeapCell::Variable { value, .. } = &mut self.cells[variable] else {
            unreachable!("only a variable is bound");
        };
        *value = term;
    }

    /// Every occurrence of a free variable in the term.
    pub fn free_variables(&self, term: Address) -> Result<Vec<Address>> {
        let mut variables = Vec::new();
        let mut subterms: SmallVec<[Address; 8]> = SmallVec::from_slice(&[term]);
        while let Some(subterm) = subterms.pop() {
            match self.resolve(subterm)? {
                (variable, HeapCell::Variable { .. }) => variables.push(variable),
                (_, HeapCell::Number(_)) => {}
                (_, HeapCell::Structure { arguments, .. }) => subterms.extend_from_slice(arguments),
            }
        }
        Ok(variables)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            cells: self.cells.len(),
            trail: self.trail.len(),
        }
    }

    /// The variables that have been bound since the checkpoint.
    pub fn bound_since(&self, checkpoint: Checkpoint) -> &[Address] {
        &self.trail[checkpoint.trail..]
    }

    /// Takes back every binding and every term that was made since the checkpoint.
    pub fn undo(&mut self, checkpoint: Checkpoint) {
        for variable in self.trail.split_off(checkpoint.trail) {
            self.set_value(variable, None);
        }
        self.cells.truncate(checkpoint.cells);
    }
}
