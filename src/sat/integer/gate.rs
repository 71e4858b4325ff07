//! The operations of a circuit, and the gadget that encodes each.

use super::gadgets;
use super::number::Integer;
use crate::sat::cnf::Cnf;

/// The result of a gate, by the gate's position in its circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wire(pub(super) usize);

/// A function of two integers whose values are found by trying every pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Sum,
    Product,
    Maximum,
    /// 1 if the first is less than the second, else 0.
    Less,
}

impl Operator {
    pub(super) fn apply(self, x: i64, y: i64) -> i64 {
        match self {
            Self::Sum => x + y,
            Self::Product => x * y,
            Self::Maximum => x.max(y),
            Self::Less => (x < y).into(),
        }
    }
}

/// A truth value is an integer that is 0 or 1.
pub(super) enum Gate<'a> {
    /// By its number among the inputs.
    Input(usize),
    Constant(i64),
    Unary(Wire, Box<dyn Fn(i64) -> i64 + 'a>),
    Binary(Operator, [Wire; 2]),
    Equal([Wire; 2]),
    /// The first branch if the condition is true, else the second.
    Choice(Wire, [Wire; 2]),
    All(Vec<Wire>),
}

impl Gate<'_> {
    /// The gate's result, held to the `allowed` values. `earlier` has the results of the gates
    /// before it.
    pub fn encode(
        &self,
        cnf: &mut Cnf<'_>,
        inputs: &[Integer],
        earlier: &[Integer],
        allowed: &[i64],
    ) -> Integer {
        let of = |wire: Wire| &earlier[wire.0];
        match self {
            Self::Input(number) => gadgets::unary(cnf, &inputs[*number], |x| x, allowed),
            Self::Constant(value) => {
                gadgets::unary(cnf, &Integer::constant(*value), |x| x, allowed)
            }
            Self::Unary(operand, function) => gadgets::unary(cnf, of(*operand), function, allowed),
            Self::Binary(operator, operands) => binary(cnf, *operator, operands.map(of), allowed),
            Self::Equal(operands) => {
                let operands = operands.map(of);
                with_constant(cnf, operands, |x, y| (x == y).into(), allowed)
                    .unwrap_or_else(|| gadgets::equality(cnf, operands, allowed))
            }
            Self::Choice(condition, branches) => {
                gadgets::choice(cnf, of(*condition).is(1), branches.map(of), allowed)
            }
            Self::All(operands) => {
                let literals = operands.iter().map(|&wire| of(wire).is(1));
                gadgets::conjunction(cnf, literals.collect(), allowed)
            }
        }
    }
}

fn binary(
    cnf: &mut Cnf<'_>,
    operator: Operator,
    [a, b]: [&Integer; 2],
    allowed: &[i64],
) -> Integer {
    let function = |x, y| operator.apply(x, y);
    if let Some(result) = with_constant(cnf, [a, b], function, allowed) {
        return result;
    }
    match operator {
        Operator::Sum | Operator::Maximum => gadgets::monotone(cnf, [a, b], function, allowed),
        // A comparison falls as its first operand rises, so it rises with the negation of that.
        Operator::Less => {
            gadgets::monotone(cnf, [&a.negated(), b], |x, y| function(-x, y), allowed)
        }
        Operator::Product => gadgets::tabulated(cnf, [a, b], function, allowed),
    }
}

/// If one operand is a constant, the result as a function of the other.
fn with_constant(
    cnf: &mut Cnf<'_>,
    [a, b]: [&Integer; 2],
    function: impl Fn(i64, i64) -> i64,
    allowed: &[i64],
) -> Option<Integer> {
    match (a.values(), b.values()) {
        (&[x], _) => Some(gadgets::unary(cnf, b, |y| function(x, y), allowed)),
        (_, &[y]) => Some(gadgets::unary(cnf, a, |x| function(x, y), allowed)),
        _ => None,
    }
}
