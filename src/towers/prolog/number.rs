//! Prolog's numbers and the operations on them.

use crate::{Error, Result};
use std::cmp::Ordering;
use std::fmt;

/// A float is always finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(i64),
    Float(f64),
}

impl Number {
    /// Compares by value, so that 1 equals 1.0.
    pub fn compare(self, other: Self) -> Ordering {
        if let (Self::Integer(left), Self::Integer(right)) = (self, other) {
            return left.cmp(&right);
        }
        let order = self.as_float().partial_cmp(&other.as_float());
        order.expect("finite floats are ordered")
    }

    pub fn is_zero(self) -> bool {
        self.as_float() == 0.0
    }

    pub fn abs(self) -> Result<Self> {
        match self {
            Self::Integer(value) => value.checked_abs().map(Self::Integer).ok_or_else(overflow),
            Self::Float(value) => Ok(Self::Float(value.abs())),
        }
    }

    fn as_float(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
        }
    }
}

/// An arithmetic function of two arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// `//` rounds towards zero.
    Quotient,
    /// `rem` goes with `//`, and has the sign of the dividend.
    Remainder,
    /// `div` rounds down.
    FlooredQuotient,
    /// `mod` goes with `div`, and has the sign of the divisor.
    Modulo,
    Min,
    Max,
}

impl Operation {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "//" => Self::Quotient,
            "rem" => Self::Remainder,
            "div" => Self::FlooredQuotient,
            "mod" => Self::Modulo,
            "min" => Self::Min,
            "max" => Self::Max,
            _ => return None,
        })
    }

    pub fn divides(self) -> bool {
        matches!(
            self,
            Self::Quotient | Self::Remainder | Self::FlooredQuotient | Self::Modulo
        )
    }

    /// The result, or `None` for a division by zero.
    pub fn apply(self, left: Number, right: Number) -> Result<Option<Number>> {
        if self.divides() && right.is_zero() {
            return Ok(None);
        }
        if let (Number::Integer(left), Number::Integer(right)) = (left, right) {
            let wide = self.on_integers(left.into(), right.into());
            let result = i64::try_from(wide).map_err(|_| overflow())?;
            return Ok(Some(Number::Integer(result)));
        }
        self.on_floats(left, right).map(Some)
    }

    /// The arguments have 64 bits, so no result overflows.
    fn on_integers(self, left: i128, right: i128) -> i128 {
        let modulo = || (left % right + right) % right;
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Quotient => left / right,
            Self::Remainder => left % right,
            Self::FlooredQuotient => (left - modulo()) / right,
            Self::Modulo => modulo(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }

    /// At least one argument is a float.
    fn on_floats(self, left: Number, right: Number) -> Result<Number> {
        let is_rising = left.compare(right).is_lt();
        let result = match self {
            Self::Add => left.as_float() + right.as_float(),
            Self::Subtract => left.as_float() - right.as_float(),
            Self::Multiply => left.as_float() * right.as_float(),
            Self::Min => return Ok(if is_rising { left } else { right }),
            Self::Max => return Ok(if is_rising { right } else { left }),
            Self::Quotient | Self::Remainder | Self::FlooredQuotient | Self::Modulo => {
                return Err(Error::input(format!(
                    "type error: division takes integers, found {left} and {right}"
                )));
            }
        };
        if !result.is_finite() {
            return Err(overflow());
        }
        Ok(Number::Float(result))
    }
}

fn overflow() -> Error {
    Error::input("evaluation error: a result does not fit in 64 bits")
}
