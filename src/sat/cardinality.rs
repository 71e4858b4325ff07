//! Sums of small numbers in unary.
//!
//! Both encodings are built from one adder and differ in the shape of the sum: a chain or a
//! balanced tree. Every output is defined in both directions, so a sum can be read as well as
//! required.

use super::cnf::{Cnf, Lit};
use super::options::Cardinality;
use itertools::{Itertools, iproduct};

/// A number whose literal `k - 1` says "at least `k`".
///
/// The same literal in two neighbouring places rules out the value between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unary(pub Vec<Lit>);

impl Unary {
    /// `weight` if the literal holds, else zero.
    pub fn weighted(literal: Lit, weight: usize) -> Self {
        if literal == Lit::FALSE {
            Self::default()
        } else {
            Self(vec![literal; weight])
        }
    }

    pub fn constant(value: usize) -> Self {
        Self::weighted(Lit::TRUE, value)
    }

    pub fn at_least(&self, value: usize) -> Lit {
        if value == 0 {
            return Lit::TRUE;
        }
        self.0.get(value - 1).copied().unwrap_or(Lit::FALSE)
    }

    /// The two literals that hold together exactly when the number is `value`.
    pub fn equals(&self, value: usize) -> [Lit; 2] {
        [self.at_least(value), !self.at_least(value + 1)]
    }

    fn can_be(&self, value: usize) -> bool {
        self.at_least(value) != self.at_least(value + 1)
    }

    fn can_be_one_less_than(&self, value: usize) -> bool {
        value > 0 && self.can_be(value - 1)
    }

    /// The values that the number can take, in rising order. There is always one, since
    /// `at_least` runs from true to false.
    pub(super) fn values(&self) -> Vec<usize> {
        (0..=self.0.len())
            .filter(|&value| self.can_be(value))
            .collect()
    }

    /// Whether a value is ruled out between two that are possible.
    fn skips_values(&self) -> bool {
        let mut neighbours = self.0.iter().tuple_windows();
        neighbours.any(|(lower, higher)| lower == higher && !lower.is_constant())
    }

    /// This number plus a constant, up to `most`. That needs no clauses.
    fn shifted(&self, constant: usize, most: usize) -> Self {
        let literals = (1..=most).map(|value| self.at_least(value.saturating_sub(constant)));
        Self(literals.collect())
    }
}

impl Cnf<'_> {
    /// The sum of the terms, or `cap` if that is smaller.
    pub fn sum(&mut self, terms: &[Unary], cap: usize) -> Unary {
        match self.cardinality {
            Cardinality::Sequential => self.chain_sum(terms, cap),
            Cardinality::Totalizer => self.tree_sum(terms, cap),
        }
    }

    pub fn require(&mut self, number: &Unary, value: usize) {
        for literal in number.equals(value) {
            self.add([literal]);
        }
    }

    /// Requires exactly `count` of the literals to hold.
    pub fn exactly(&mut self, count: usize, literals: &[Lit]) {
        let terms: Vec<Unary> = literals
            .iter()
            .map(|&literal| Unary::weighted(literal, 1))
            .collect();
        let total = self.sum(&terms, count + 1);
        self.require(&total, count);
    }

    /// Requires no more of the literals to hold than the bound.
    pub fn at_most(&mut self, literals: &[Lit], bound: &Unary) {
        let total = self.upper_sum(literals, bound.0.len() + 1);
        for (count, &reached) in (1..).zip(&total.0) {
            self.implies(reached, bound.at_least(count));
        }
    }

    fn chain_sum(&mut self, terms: &[Unary], cap: usize) -> Unary {
        let mut total = Unary::default();
        for term in terms {
            total = self.plus(&total, term, cap);
        }
        total
    }

    fn tree_sum(&mut self, terms: &[Unary], cap: usize) -> Unary {
        match terms {
            [] => Unary::default(),
            [only] => self.plus(only, &Unary::default(), cap),
            _ => {
                let (left, right) = terms.split_at(terms.len() / 2);
                let a = self.tree_sum(left, cap);
                let b = self.tree_sum(right, cap);
                self.plus(&a, &b, cap)
            }
        }
    }

    /// A one-way totalizer: its outputs count at least the literals that hold, and may count more.
    fn upper_sum(&mut self, literals: &[Lit], cap: usize) -> Unary {
        if literals.len() < 2 {
            return Unary(literals.to_vec());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let a = self.upper_sum(left, cap);
        let b = self.upper_sum(right, cap);
        let total = self.number_between(0, literals.len().min(cap));
        for (i, j) in iproduct!(0..=a.0.len(), 0..=b.0.len()) {
            if i + j <= cap {
                self.add([!a.at_least(i), !b.at_least(j), total.at_least(i + j)]);
            }
        }
        total
    }

    /// A number with a new variable for each value above `least`, up to `most`.
    fn number_between(&mut self, least: usize, most: usize) -> Unary {
        let mut literals = vec![Lit::TRUE; least.min(most)];
        literals.resize_with(most, || self.variable());
        Unary(literals)
    }

    /// The adder: `a + b`, or `cap` if that is smaller.
    fn plus(&mut self, a: &Unary, b: &Unary, cap: usize) -> Unary {
        let a_values = a.values();
        let b_values = b.values();
        let least = a_values[0] + b_values[0];
        let most = cap.min(a_values[a_values.len() - 1] + b_values[b_values.len() - 1]);
        if let [constant] = a_values[..] {
            return b.shifted(constant, most);
        }
        if let [constant] = b_values[..] {
            return a.shifted(constant, most);
        }

        let total = self.number_between(least, most);
        for (&i, &j) in iproduct!(&a_values, &b_values) {
            // If a >= i and b >= j, then total >= i + j. Past the cap, this follows from the clause
            // of a smaller pair that reaches the cap too.
            let has_smaller_pair = a.can_be_one_less_than(i) || b.can_be_one_less_than(j);
            if i + j <= cap || !has_smaller_pair {
                let reached = total.at_least(cap.min(i + j));
                self.add([!a.at_least(i), !b.at_least(j), reached]);
            }
            // If a <= i and b <= j, then total <= i + j.
            if i + j < most {
                let exceeded = total.at_least(i + j + 1);
                self.add([a.at_least(i + 1), b.at_least(j + 1), !exceeded]);
            }
        }
        // Where the terms skip values, the pairs alone do not keep the outputs in order.
        if a.skips_values() || b.skips_values() {
            for value in 1..most {
                self.implies(total.at_least(value + 1), total.at_least(value));
            }
        }
        total
    }
}
