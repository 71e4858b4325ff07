//! Arithmetic expressions: reading one from a term, its value, and solving an equation for its one
//! unknown.

use super::heap::{Address, Heap, HeapCell};
use super::limits;
use super::number::{Number, Operation};
use crate::{Error, Result};

/// An expression as the bindings stood when it was read.
#[derive(Clone, Debug)]
pub enum Arithmetic {
    Number(Number),
    /// A free variable.
    Variable(Address),
    Abs(Box<Self>),
    Binary(Operation, Box<Self>, Box<Self>),
}

impl Arithmetic {
    pub fn read(heap: &Heap<'_>, term: Address) -> Result<Self> {
        Self::read_at_depth(heap, term, 0)
    }

    fn read_at_depth(heap: &Heap<'_>, term: Address, depth: usize) -> Result<Self> {
        if depth > limits::DEPTH {
            return Err(Error::input(format!(
                "an expression is deeper than the limit of {} operations",
                limits::DEPTH
            )));
        }
        let (name, arguments) = match heap.resolve(term)? {
            (variable, HeapCell::Variable { .. }) => return Ok(Self::Variable(variable)),
            (_, HeapCell::Number(number)) => return Ok(Self::Number(*number)),
            (_, HeapCell::Structure { name, arguments }) => (*name, &arguments[..]),
        };
        let read = |argument| Self::read_at_depth(heap, argument, depth + 1);
        match (name, arguments, Operation::named(name)) {
            ("abs", &[argument], _) => Ok(Self::Abs(Box::new(read(argument)?))),
            ("-", &[argument], _) => {
                let zero = Self::Number(Number::Integer(0));
                Ok(Self::binary(Operation::Subtract, zero, read(argument)?))
            }
            (_, &[left, right], Some(operation)) => {
                Ok(Self::binary(operation, read(left)?, read(right)?))
            }
            _ => Err(not_arithmetic(&heap.describe(term)?)),
        }
    }

    fn binary(operation: Operation, left: Self, right: Self) -> Self {
        Self::Binary(operation, Box::new(left), Box::new(right))
    }

    /// The numbers and variables, from left to right.
    pub fn leaves(&self) -> Vec<&Self> {
        let mut leaves = Vec::new();
        let mut parts = vec![self];
        while let Some(part) = parts.pop() {
            match part {
                Self::Number(_) | Self::Variable(_) => leaves.push(part),
                Self::Abs(argument) => parts.push(argument),
                Self::Binary(_, left, right) => parts.extend([&**right, &**left]),
            }
        }
        leaves
    }

    /// Every occurrence of a variable.
    pub fn variables(&self) -> Vec<Address> {
        let mut variables = Vec::new();
        for leaf in self.leaves() {
            if let Self::Variable(variable) = leaf {
                variables.push(*variable);
            }
        }
        variables
    }

    /// The value, or `None` if there is a variable or a division by zero.
    pub fn value(&self) -> Result<Option<Number>> {
        match self {
            Self::Number(number) => Ok(Some(*number)),
            Self::Variable(_) => Ok(None),
            Self::Abs(argument) => argument.value()?.map(Number::abs).transpose(),
            Self::Binary(operation, left, right) => match (left.value()?, right.value()?) {
                (Some(left), Some(right)) => operation.apply(left, right),
                _ => Ok(None),
            },
        }
    }

    /// The only value of `unknown`, which occurs here once, for which this can equal `other`. It
    /// need not be a solution: for `2 * X = 5` it is `5 // 2`.
    ///
    /// There is `None` unless the unknown is reached through sums, differences and products with a
    /// constant other than zero.
    pub fn isolate(&self, unknown: Address, other: Self) -> Result<Option<Self>> {
        let (operation, left, right) = match self {
            Self::Variable(_) => return Ok(Some(other)),
            Self::Number(_) | Self::Abs(_) => return Ok(None),
            Self::Binary(operation, left, right) => (operation, left, right),
        };
        let is_on_right = right.variables().contains(&unknown);
        let inner = if is_on_right { right } else { left };
        let known = Self::clone(if is_on_right { left } else { right });
        let other = match operation {
            Operation::Add => Self::binary(Operation::Subtract, other, known),
            Operation::Subtract if is_on_right => Self::binary(Operation::Subtract, known, other),
            Operation::Subtract => Self::binary(Operation::Add, other, known),
            Operation::Multiply if known.value()?.is_some_and(|factor| !factor.is_zero()) => {
                Self::binary(Operation::Quotient, other, known)
            }
            _ => return Ok(None),
        };
        inner.isolate(unknown, other)
    }
}

fn not_arithmetic(found: &str) -> Error {
    Error::input(format!("type error: expected arithmetic, found {found}"))
        .with_hint("arithmetic has numbers, variables, + - * // rem div mod, abs, min and max")
}
