//! Constraints in SMT-LIB: a `define-fun` for each term, so what is shared is written once.
//!
//! Bit vectors are signed here, and all as wide as the largest bound of any term needs. So none
//! overflows, and the arithmetic is that of the integers.

use super::terms::Terms;
use crate::sat::smt::{Arithmetic, Sort, apply};
use crate::towers::Side;
use crate::towers::constraints::tree::{Node, Term, Tree};
use crate::{Error, Result};
use rustc_hash::FxHashMap;

/// The length past which the definitions are refused.
const MAX_BYTES: usize = 64 << 20;

/// How a script spells the numbers of a grid, which are unsigned.
pub(super) struct GridSpelling<'a> {
    pub sort: Sort,
    pub cells: &'a [String],
    pub count: &'a dyn Fn(Side, usize) -> String,
}

/// The names of the terms, and the commands that define them.
pub(super) struct SmtTerms<'a> {
    tree: &'a Tree,
    arithmetic: Arithmetic,
    /// A constant has no name, since it is written out.
    names: FxHashMap<Term, String>,
}

impl<'a> SmtTerms<'a> {
    /// Defines the terms, under names that start with `prefix`.
    pub fn define(terms: &'a Terms<'_>, grid: &GridSpelling<'_>, prefix: String) -> Result<Self> {
        let needed = terms.needed();
        let sort = signed_sort(&terms.tree, &needed, grid.sort);
        let mut defined = Self {
            tree: &terms.tree,
            arithmetic: Arithmetic::new(sort, prefix),
            names: FxHashMap::default(),
        };
        for term in needed {
            if terms.tree.value(term).is_none() {
                defined.define_one(term, grid)?;
            }
        }
        Ok(defined)
    }

    pub fn sort(&self) -> Sort {
        self.arithmetic.sort()
    }

    pub fn into_commands(self) -> Vec<String> {
        self.arithmetic.into_commands()
    }

    /// The term as a number.
    pub fn number(&self, term: Term) -> String {
        if let Some(value) = self.tree.value(term) {
            return self.arithmetic.constant(value);
        }
        let name = &self.names[&term];
        if !self.is_boolean(term) {
            return name.clone();
        }
        let [one, zero] = [1, 0].map(|value| self.arithmetic.constant(value));
        format!("(ite {name} {one} {zero})")
    }

    /// The term, which is 0 or 1, as a truth value.
    pub fn truth(&self, term: Term) -> String {
        if self.is_boolean(term) {
            self.names[&term].clone()
        } else {
            self.equals(term, 1)
        }
    }

    fn equals(&self, term: Term, value: i64) -> String {
        let value = self.arithmetic.constant(value);
        format!("(= {} {value})", self.number(term))
    }

    /// Whether the term's name has the sort `Bool`.
    fn is_boolean(&self, term: Term) -> bool {
        matches!(
            self.tree.node(term),
            Node::Less(..) | Node::Equal(..) | Node::In(..) | Node::Not(_) | Node::And(_)
        )
    }

    fn define_one(&mut self, term: Term, grid: &GridSpelling<'_>) -> Result<()> {
        let body = self.body(term, grid);
        let name = if self.is_boolean(term) {
            self.arithmetic.name_truth(&body)
        } else {
            self.arithmetic.name_number(&body)
        };
        self.names.insert(term, name);
        if self.arithmetic.bytes() > MAX_BYTES {
            return Err(Error::out_of_reach(format!(
                "the constraints take more than {} MiB of SMT-LIB, which is the limit",
                MAX_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// The term's operation, on the names of its operands.
    fn body(&mut self, term: Term, grid: &GridSpelling<'_>) -> String {
        let tree = self.tree;
        match *tree.node(term) {
            Node::Constant(value) => self.arithmetic.constant(value),
            Node::Cell(cell) => self.arithmetic.widened(&grid.cells[cell], grid.sort),
            Node::Count { side, index, .. } => {
                let count = (grid.count)(side, index);
                self.arithmetic.widened(&count, grid.sort)
            }
            Node::Negate(a) => self.arithmetic.negate(&self.number(a)),
            Node::Abs(a) => self.arithmetic.abs(&self.number(a)),
            Node::Div(a, divisor) => self.arithmetic.quotient(&self.number(a), divisor),
            Node::Mod(a, divisor) => self.arithmetic.remainder(&self.number(a), divisor),
            Node::Plus(a, b) => self.arithmetic.plus(&self.number(a), &self.number(b)),
            Node::Times(a, b) => self.product([a, b]),
            Node::Max(a, b) => self.arithmetic.max(&self.number(a), &self.number(b)),
            Node::If(condition, a, b) => {
                let condition = self.truth(condition);
                format!("(ite {condition} {} {})", self.number(a), self.number(b))
            }
            Node::Less(a, b) => self.arithmetic.less(&self.number(a), &self.number(b)),
            Node::Equal(a, b) => format!("(= {} {})", self.number(a), self.number(b)),
            Node::In(a, ref members) => {
                let ways = members.iter().map(|&member| self.equals(a, member));
                apply("or", "false", ways)
            }
            Node::Not(a) => format!("(not {})", self.truth(a)),
            Node::And(ref terms) => apply("and", "true", terms.iter().map(|&a| self.truth(a))),
        }
    }

    fn product(&mut self, mut factors: [Term; 2]) -> String {
        factors.sort_by_key(|&factor| {
            let bounds = self.tree.bounds(factor);
            bounds.high - bounds.low
        });
        let bounds = self.tree.bounds(factors[0]);
        let [narrower, wider] = factors.map(|factor| self.number(factor));
        self.arithmetic
            .times(&narrower, bounds.low..=bounds.high, &wider)
    }
}

/// The sort that holds each of these terms, their divisors and the grid's numbers, with a sign.
fn signed_sort(tree: &Tree, terms: &[Term], unsigned: Sort) -> Sort {
    let Sort::Bits(grid_width) = unsigned else {
        return unsigned;
    };
    let mut magnitude = 1;
    for &term in terms {
        magnitude = magnitude.max(tree.bounds(term).magnitude());
        if let Node::Div(_, divisor) | Node::Mod(_, divisor) = *tree.node(term) {
            magnitude = magnitude.max(divisor.abs());
        }
    }
    let digits = magnitude.ilog2() + 1;
    Sort::Bits(digits.max(grid_width) + 1)
}
