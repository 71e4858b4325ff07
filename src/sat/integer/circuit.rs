//! Arithmetic that is planned in full before any of it becomes clauses.
//!
//! There are three passes, and each is a loop over the gates, whose operands come before them.
//!
//! 1. As a gate is added, the values that it can take are worked out from those of its operands.
//!    That bounds its clauses, so a circuit that is too large is refused while it is still cheap.
//! 2. [`Circuit::require`] goes from the last gate to the first, and drops each value of an operand
//!    that cannot give a value which the gate still has. That holds in every model, so it is sound
//!    for an operand that other gates share.
//! 3. [`Circuit::encode`] has each gadget hold its gate to the values that are left. A gate with
//!    one value left is a constant, and so what is required gets no variable.

use super::gate::{Gate, Operator, Wire};
use super::number::Integer;
use crate::base::outcome::Stoppable;
use crate::sat::cnf::Cnf;
use crate::{Error, Result};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The estimate of its clauses past which a circuit is refused. It also bounds the time and the
/// memory that planning takes.
const MAX_CLAUSES: usize = 20_000_000;
/// About what one value costs in order and direct literals, and in the gadgets that read them.
const CLAUSES_PER_VALUE: usize = 8;
/// A lower and an upper bound on the result.
const CLAUSES_PER_PAIR: usize = 2;

const TRUTH_VALUES: [i64; 2] = [0, 1];

/// The caller must see to it that no gate can overflow.
#[derive(Default)]
pub(crate) struct Circuit<'a> {
    gates: Vec<Gate<'a>>,
    /// By gate, in rising order. If a gate has none left, there is no model.
    values: Vec<Vec<i64>>,
    inputs: usize,
    estimated_clauses: usize,
}

impl<'a> Circuit<'a> {
    /// The values that a wire can still take, in rising order.
    pub fn values(&self, wire: Wire) -> &[i64] {
        &self.values[wire.0]
    }

    /// The next of the integers that [`encode`](Self::encode) will be given, held to these values.
    pub fn input(&mut self, values: impl IntoIterator<Item = i64>) -> Result<Wire> {
        self.inputs += 1;
        self.push(Gate::Input(self.inputs - 1), values)
    }

    pub fn constant(&mut self, value: i64) -> Result<Wire> {
        self.push(Gate::Constant(value), [value])
    }

    pub fn unary(&mut self, operand: Wire, function: impl Fn(i64) -> i64 + 'a) -> Result<Wire> {
        self.expect_clauses(self.values(operand).len())?;
        let images = self.values(operand).iter().map(|&value| function(value));
        let images = images.collect_vec();
        self.push(Gate::Unary(operand, Box::new(function)), images)
    }

    pub fn binary(&mut self, operator: Operator, [a, b]: [Wire; 2]) -> Result<Wire> {
        let pairs = self.values(a).len().saturating_mul(self.values(b).len());
        self.expect_clauses(pairs.saturating_mul(CLAUSES_PER_PAIR))?;
        let mut results = FxHashSet::default();
        for &x in self.values(a) {
            results.extend(self.values(b).iter().map(|&y| operator.apply(x, y)));
            refuse_over_limit(self.estimated_clauses + results.len() * CLAUSES_PER_VALUE)?;
        }
        self.push(Gate::Binary(operator, [a, b]), results)
    }

    /// 1 if the two are equal, else 0.
    pub fn equal(&mut self, [a, b]: [Wire; 2]) -> Result<Wire> {
        self.expect_clauses(self.values(a).len() + self.values(b).len())?;
        self.push(Gate::Equal([a, b]), TRUTH_VALUES)
    }

    /// The first branch if the condition is 1, and the second if it is 0.
    pub fn choice(&mut self, condition: Wire, [then, otherwise]: [Wire; 2]) -> Result<Wire> {
        let values = [self.values(then), self.values(otherwise)].concat();
        self.push(Gate::Choice(condition, [then, otherwise]), values)
    }

    /// 1 if all these truth values are, else 0.
    pub fn all(&mut self, operands: Vec<Wire>) -> Result<Wire> {
        self.expect_clauses(operands.len())?;
        self.push(Gate::All(operands), TRUTH_VALUES)
    }

    fn push(&mut self, gate: Gate<'a>, values: impl IntoIterator<Item = i64>) -> Result<Wire> {
        let values = values.into_iter().sorted_unstable().dedup().collect_vec();
        self.expect_clauses(values.len() * CLAUSES_PER_VALUE)?;
        self.gates.push(gate);
        self.values.push(values);
        Ok(Wire(self.gates.len() - 1))
    }

    fn expect_clauses(&mut self, more: usize) -> Result<()> {
        self.estimated_clauses = self.estimated_clauses.saturating_add(more);
        refuse_over_limit(self.estimated_clauses)
    }

    /// Requires these truth values to be 1.
    pub fn require(&mut self, facts: &[Wire]) {
        for fact in facts {
            self.values[fact.0].retain(|&value| value == 1);
        }
        for (position, gate) in self.gates.iter().enumerate().rev() {
            let (earlier, own) = self.values.split_at_mut(position);
            narrow_operands(gate, &own[0], earlier);
        }
    }

    /// Writes the clauses, and gives the integers on the `outputs`.
    pub fn encode(
        &self,
        cnf: &mut Cnf<'_>,
        inputs: &[Integer],
        outputs: &[Wire],
    ) -> Stoppable<Vec<Integer>> {
        debug_assert_eq!(inputs.len(), self.inputs);
        let mut results = Vec::with_capacity(self.gates.len());
        for (gate, allowed) in self.gates.iter().zip(&self.values) {
            cnf.checkpoint()?;
            results.push(gate.encode(cnf, inputs, &results, allowed));
        }
        Ok(outputs.iter().map(|wire| results[wire.0].clone()).collect())
    }
}

/// Drops values of the gate's operands with which its result cannot be an `allowed` one.
fn narrow_operands(gate: &Gate<'_>, allowed: &[i64], values: &mut [Vec<i64>]) {
    let is_allowed = |result: i64| allowed.binary_search(&result).is_ok();
    match gate {
        Gate::Unary(operand, function) => values[operand.0].retain(|&x| is_allowed(function(x))),
        Gate::Binary(operator, [a, b]) => {
            let ys = values[b.0].clone();
            values[a.0].retain(|&x| ys.iter().any(|&y| is_allowed(operator.apply(x, y))));
            let xs = values[a.0].clone();
            values[b.0].retain(|&y| xs.iter().any(|&x| is_allowed(operator.apply(x, y))));
        }
        Gate::Equal([a, b]) => {
            for [one, other] in [[a, b], [b, a]] {
                let others = values[other.0].clone();
                values[one.0].retain(|&x| {
                    let can_be_equal = others.binary_search(&x).is_ok();
                    let can_differ = others != [x];
                    (can_be_equal && is_allowed(1)) || (can_differ && is_allowed(0))
                });
            }
        }
        Gate::Choice(condition, [then, otherwise]) => {
            for (truth, branch) in [(1, then), (0, otherwise)] {
                if !values[branch.0].iter().any(|&x| is_allowed(x)) {
                    values[condition.0].retain(|&value| value != truth);
                }
            }
        }
        Gate::All(operands) if allowed == [1] => {
            for operand in operands {
                values[operand.0].retain(|&value| value == 1);
            }
        }
        Gate::All(_) | Gate::Input(_) | Gate::Constant(_) => {}
    }
}

fn refuse_over_limit(estimated_clauses: usize) -> Result<()> {
    if estimated_clauses > MAX_CLAUSES {
        return Err(Error::out_of_reach(format!(
            "the arithmetic could take more than {MAX_CLAUSES} clauses, which is the limit"
        ))
        .with_hint(
            "CNF needs clauses for every value of a sum or product; for large numbers, \
             choose option `engine=z3` or option `engine=native`",
        ));
    }
    Ok(())
}
