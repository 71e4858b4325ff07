//! The goals that compare two arithmetic expressions.

use super::arithmetic::Arithmetic;
use super::heap::{Address, Heap};
use super::number::Number;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
}

impl Comparator {
    fn holds(self, left: Number, right: Number) -> bool {
        let order = left.compare(right);
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::Greater => order.is_gt(),
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// As in `<`: a free variable or a division by zero is an error.
    Immediate,
    /// As in `#<`: it takes integers, waits for its variables, and fails on a division by zero.
    FiniteDomain,
}

/// A comparison as the bindings stood when it was read.
pub struct ArithmeticComparison {
    pub evaluation: Evaluation,
    pub comparator: Comparator,
    pub left: Arithmetic,
    pub right: Arithmetic,
}

impl ArithmeticComparison {
    pub fn read(
        heap: &Heap<'_>,
        evaluation: Evaluation,
        comparator: Comparator,
        [left, right]: [Address; 2],
    ) -> Result<Self> {
        let left = Arithmetic::read(heap, left)?;
        let right = Arithmetic::read(heap, right)?;
        if evaluation == Evaluation::FiniteDomain {
            require_integers(&left)?;
            require_integers(&right)?;
        }
        Ok(Self {
            evaluation,
            comparator,
            left,
            right,
        })
    }

    /// Every occurrence of a variable.
    pub fn variables(&self) -> Vec<Address> {
        [self.left.variables(), self.right.variables()].concat()
    }

    /// Whether a comparison without variables holds.
    pub fn holds(&self) -> Result<bool> {
        debug_assert!(self.variables().is_empty());
        match (self.left.value()?, self.right.value()?) {
            (Some(left), Some(right)) => Ok(self.comparator.holds(left, right)),
            _ if self.evaluation == Evaluation::FiniteDomain => Ok(false),
            _ => Err(division_by_zero()),
        }
    }

    /// For a `#=` in which one variable is not known: that variable, and the only value that it can
    /// have. The equation must still be checked with that value.
    pub fn definition(
        &self,
        is_known: impl Fn(Address) -> bool,
    ) -> Result<Option<(Address, Arithmetic)>> {
        if self.evaluation != Evaluation::FiniteDomain || self.comparator != Comparator::Equal {
            return Ok(None);
        }
        let mut unknowns = self.variables();
        unknowns.retain(|&variable| !is_known(variable));
        let [unknown] = unknowns[..] else {
            return Ok(None);
        };
        let value = if self.left.variables().contains(&unknown) {
            self.left.isolate(unknown, self.right.clone())?
        } else {
            self.right.isolate(unknown, self.left.clone())?
        };
        Ok(value.map(|value| (unknown, value)))
    }
}

fn require_integers(expression: &Arithmetic) -> Result<()> {
    for leaf in expression.leaves() {
        if let Arithmetic::Number(float @ Number::Float(_)) = leaf {
            let message = format!("type error: expected an integer, found {float}");
            return Err(Error::input(message).with_hint("compare floats without the #"));
        }
    }
    Ok(())
}

pub fn division_by_zero() -> Error {
    Error::input("evaluation error: division by zero")
}
