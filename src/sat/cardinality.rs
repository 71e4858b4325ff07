//! Sums of small numbers in unary.
//!
//! Both encodings are built from one adder and differ in the shape of the sum: a chain or a balanced tree.
//! Every output is defined in both directions, so a sum can be read as well as required.

use super::cnf::{Cnf, Lit};
use super::options::Cardinality;
use itertools::Itertools;

/// A number whose literal `k - 1` says "at least `k`".
#[derive(Clone, Debug, Default)]
pub(crate) struct Unary(pub Vec<Lit>);

impl Unary {
    /// `weight` if the literal holds, else zero.
    pub fn weighted(literal: Lit, weight: usize) -> Self {
        Self(if literal == Lit::FALSE {
            Vec::new()
        } else {
            vec![literal; weight]
        })
    }

    pub fn constant(value: usize) -> Self {
        Self::weighted(Lit::TRUE, value)
    }

    pub fn at_least(&self, value: usize) -> Lit {
        value.checked_sub(1).map_or(Lit::TRUE, |at| {
            self.0.get(at).copied().unwrap_or(Lit::FALSE)
        })
    }

    /// The two literals that hold together exactly when the number is `value`.
    pub fn equals(&self, value: usize) -> [Lit; 2] {
        [self.at_least(value), !self.at_least(value + 1)]
    }

    /// The values that the number can take: none hides between two equal literals.
    fn values(&self) -> impl Iterator<Item = usize> + Clone {
        (0..=self.0.len()).filter(|&value| self.at_least(value) != self.at_least(value + 1))
    }
}

impl Cnf<'_> {
    /// The sum of the terms, or `cap` if that is smaller.
    pub fn sum(&mut self, terms: &[Unary], cap: usize) -> Unary {
        match self.cardinality {
            Cardinality::Sequential => terms
                .iter()
                .fold(Unary::default(), |total, term| self.plus(&total, term, cap)),
            Cardinality::Totalizer => self.tree_sum(terms, cap),
        }
    }

    fn tree_sum(&mut self, terms: &[Unary], cap: usize) -> Unary {
        match terms {
            [] => Unary::default(),
            [only] => self.plus(only, &Unary::default(), cap),
            _ => {
                let (left, right) = terms.split_at(terms.len() / 2);
                let (left, right) = (self.tree_sum(left, cap), self.tree_sum(right, cap));
                self.plus(&left, &right, cap)
            }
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

    /// Requires no more of the literals to hold than the bound. A one-way totalizer: its outputs may be too high.
    pub fn at_most(&mut self, literals: &[Lit], bound: &Unary) {
        let total = self.upper_sum(literals, bound.0.len() + 1);
        for (count, &reached) in (1..).zip(&total.0) {
            self.implies(reached, bound.at_least(count));
        }
    }

    fn upper_sum(&mut self, literals: &[Lit], cap: usize) -> Unary {
        if literals.len() < 2 {
            return Unary(literals.to_vec());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (a, b) = (self.upper_sum(left, cap), self.upper_sum(right, cap));
        let total = Unary(
            (0..literals.len().min(cap))
                .map(|_| self.variable())
                .collect(),
        );
        for (i, j) in (0..=a.0.len())
            .cartesian_product(0..=b.0.len())
            .filter(|(i, j)| i + j <= cap)
        {
            self.add([!a.at_least(i), !b.at_least(j), total.at_least(i + j)]);
        }
        total
    }

    fn plus(&mut self, a: &Unary, b: &Unary, cap: usize) -> Unary {
        let pairs = || a.values().flat_map(|i| b.values().map(move |j| (i, j)));
        let (Some(least), Some(most)) = (pairs().next(), pairs().last()) else {
            return Unary::default();
        };
        let (least, most) = (least.0 + least.1, (most.0 + most.1).min(cap));
        for (fixed, other) in [(a, b), (b, a)] {
            if let [value] = fixed.values().collect::<Vec<_>>()[..] {
                return Unary(
                    (1..=most)
                        .map(|k| other.at_least(k.saturating_sub(value)))
                        .collect(),
                );
            }
        }
        let total = Unary(
            (1..=most)
                .map(|k| {
                    if k <= least {
                        Lit::TRUE
                    } else {
                        self.variable()
                    }
                })
                .collect(),
        );
        for (i, j) in pairs() {
            // A pair past the cap adds nothing where a smaller pair reaches the cap too.
            let smaller = |term: &Unary, value: usize| {
                value > 0 && term.at_least(value - 1) != term.at_least(value)
            };
            if i + j <= cap || !(smaller(a, i) || smaller(b, j)) {
                self.add([
                    !a.at_least(i),
                    !b.at_least(j),
                    total.at_least((i + j).min(cap)),
                ]);
            }
            if i + j < most {
                self.add([
                    a.at_least(i + 1),
                    b.at_least(j + 1),
                    !total.at_least(i + j + 1),
                ]);
            }
        }
        // Where the terms skip values, the pairs alone do not keep the outputs in order.
        if [a, b].iter().any(|term| {
            term.0
                .iter()
                .tuple_windows()
                .any(|(x, y)| x == y && !x.is_constant())
        }) {
            for k in 1..most {
                self.implies(total.at_least(k + 1), total.at_least(k));
            }
        }
        total
    }
}
