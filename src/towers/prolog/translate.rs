//! Prolog's arithmetic in the language of constraints.
//!
//! The two differ in division. A constraint divides only by constants, and its `div` and `mod` are
//! Prolog's `//` and `rem`. So a division by a variable becomes a sum over the divisor's values,
//! and Prolog's `div` and `mod` are built from the other two.
//!
//! A translation is `None` where it would be too large, or where the expression has a float or a
//! variable that the grid does not determine.

use super::arithmetic::Arithmetic;
use super::comparison::{ArithmeticComparison, Comparator, Evaluation};
use super::heap::Address;
use super::number::{Number, Operation};
use rustc_hash::FxHashMap;

/// Definitions that use each other can double the text at every step.
const MAX_TEXT_BYTES: usize = 64 << 10;
/// The largest divisor whose values are listed.
const MAX_VARIABLE_DIVISOR: u64 = 1024;

/// An integer expression in the language of constraints.
#[derive(Clone)]
pub struct Translation {
    pub text: String,
    /// Whether the text needs no brackets as an operand.
    is_atomic: bool,
    /// No value is further from zero than this.
    magnitude: u64,
    /// The divisors in it that may be zero. Where one is, the expression's value has no meaning.
    divisors: Vec<String>,
}

/// The variables whose values the grid determines.
pub type KnownVariables = FxHashMap<Address, Translation>;

impl Translation {
    /// A cell or a count of a grid of this size.
    pub fn place(name: String, size: usize) -> Self {
        Self::atomic(name, size as u64)
    }

    fn atomic(text: String, magnitude: u64) -> Self {
        Self {
            text,
            is_atomic: true,
            magnitude,
            divisors: Vec::new(),
        }
    }

    pub fn of(expression: &Arithmetic, known: &KnownVariables) -> Option<Self> {
        let translation = match expression {
            Arithmetic::Number(Number::Integer(value)) => Self {
                is_atomic: *value >= 0,
                ..Self::atomic(value.to_string(), value.unsigned_abs())
            },
            Arithmetic::Number(Number::Float(_)) => return None,
            Arithmetic::Variable(variable) => known.get(variable)?.clone(),
            Arithmetic::Abs(argument) => {
                let argument = Self::of(argument, known)?;
                Self {
                    text: format!("abs({})", argument.text),
                    is_atomic: true,
                    ..argument
                }
            }
            Arithmetic::Binary(operation, left, right) => {
                let is_by_constant = matches!(right.value(), Ok(Some(value)) if !value.is_zero());
                let left = Self::of(left, known)?;
                let right = Self::of(right, known)?;
                if operation.divides() && !is_by_constant {
                    Self::division_by_variable(*operation, &left, &right)?
                } else {
                    Self::binary(*operation, &left, &right)
                }
            }
        };
        if translation.bytes() > MAX_TEXT_BYTES {
            return None;
        }
        Some(translation)
    }

    fn bytes(&self) -> usize {
        self.text.len() + self.divisors.iter().map(String::len).sum::<usize>()
    }

    fn operand(&self) -> String {
        if self.is_atomic {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    /// If the operation divides, `right` is a constant other than zero.
    fn binary(operation: Operation, left: &Self, right: &Self) -> Self {
        let (a, b) = (left.operand(), right.operand());
        let modulo = format!("({a} mod {b} + {b}) mod {b}");
        let text = match operation {
            // The left side goes without brackets, so that a long sum does not nest.
            Operation::Add => format!("{} + {b}", left.text),
            Operation::Subtract => format!("{} - {b}", left.text),
            Operation::Multiply => format!("{a} * {b}"),
            Operation::Quotient => format!("{a} div {b}"),
            Operation::Remainder => format!("{a} mod {b}"),
            Operation::FlooredQuotient => format!("({a} - {modulo}) div {b}"),
            Operation::Modulo => modulo,
            Operation::Min => format!("min([{a}, {b}])"),
            Operation::Max => format!("max([{a}, {b}])"),
        };
        let magnitude = match operation {
            Operation::Add | Operation::Subtract => left.magnitude.saturating_add(right.magnitude),
            Operation::Multiply => left.magnitude.saturating_mul(right.magnitude),
            Operation::Quotient | Operation::FlooredQuotient => left.magnitude,
            Operation::Remainder | Operation::Modulo => right.magnitude,
            Operation::Min | Operation::Max => left.magnitude.max(right.magnitude),
        };
        Self {
            text,
            is_atomic: matches!(operation, Operation::Min | Operation::Max),
            magnitude,
            divisors: [&left.divisors[..], &right.divisors].concat(),
        }
    }

    fn division_by_variable(operation: Operation, dividend: &Self, divisor: &Self) -> Option<Self> {
        let most = divisor.magnitude;
        if most > MAX_VARIABLE_DIVISOR {
            return None;
        }
        // A loop inside the operands is closed there, so its `d` and this one never meet.
        let by_each = Self::binary(operation, dividend, &Self::atomic("d".to_owned(), most));
        let text = format!(
            "sum(d in -{most}..{most} where d != 0)(({} = d) * ({}))",
            divisor.text, by_each.text
        );
        let mut divisors = [&dividend.divisors[..], &divisor.divisors].concat();
        divisors.push(divisor.text.clone());
        Some(Self {
            text,
            is_atomic: true,
            magnitude: by_each.magnitude,
            divisors,
        })
    }
}

/// A constraint that keeps the grids on which the comparison holds, and those on which it raises an
/// error by dividing by zero.
pub fn constraint(comparison: &ArithmeticComparison, known: &KnownVariables) -> Option<String> {
    let left = Translation::of(&comparison.left, known)?;
    let right = Translation::of(&comparison.right, known)?;
    let operator = match comparison.comparator {
        Comparator::Equal => "=",
        Comparator::Unequal => "!=",
        Comparator::Less => "<",
        Comparator::Greater => ">",
        Comparator::AtMost => "<=",
        Comparator::AtLeast => ">=",
    };
    let mut text = format!("{} {operator} {}", left.text, right.text);
    for divisor in left.divisors.iter().chain(&right.divisors) {
        text += &match comparison.evaluation {
            Evaluation::FiniteDomain => format!(" /\\ {divisor} != 0"),
            Evaluation::Immediate => format!(" \\/ {divisor} = 0"),
        };
    }
    Some(text)
}
