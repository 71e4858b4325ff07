//! The operations that make terms. Each works out its bounds, and folds what those decide.
//!
//! The operands of a symmetric operation are sorted, so that `a + b` and `b + a` are one term.

use super::tree::{Bounds, Node, Term, Tree};
use rustc_hash::FxHashMap;

impl Tree {
    pub fn negate(&mut self, a: Term) -> Term {
        if let Node::Negate(inner) = *self.node(a) {
            return inner;
        }
        let bounds = self.bounds(a).times(Bounds::around([-1]));
        self.insert(Node::Negate(a), bounds)
    }

    pub fn abs(&mut self, a: Term) -> Term {
        let bounds = self.bounds(a);
        if bounds.low >= 0 {
            return a;
        }
        self.insert(Node::Abs(a), bounds.abs())
    }

    pub fn quotient(&mut self, a: Term, divisor: i64) -> Term {
        self.insert(Node::Div(a, divisor), self.bounds(a).quotient(divisor))
    }

    pub fn remainder(&mut self, a: Term, divisor: i64) -> Term {
        let divisor = divisor.abs();
        self.insert(Node::Mod(a, divisor), self.bounds(a).remainder(divisor))
    }

    pub fn plus(&mut self, a: Term, b: Term) -> Term {
        if let Some(other) = self.beside_constant(0, a, b) {
            return other;
        }
        let bounds = Bounds {
            low: self.bounds(a).low.saturating_add(self.bounds(b).low),
            high: self.bounds(a).high.saturating_add(self.bounds(b).high),
        };
        self.insert(Node::Plus(a.min(b), a.max(b)), bounds)
    }

    pub fn times(&mut self, a: Term, b: Term) -> Term {
        if let Some(other) = self.beside_constant(1, a, b) {
            return other;
        }
        let bounds = self.bounds(a).times(self.bounds(b));
        self.insert(Node::Times(a.min(b), a.max(b)), bounds)
    }

    /// The other term, if one of the two is this constant.
    fn beside_constant(&self, constant: i64, a: Term, b: Term) -> Option<Term> {
        if self.value(a) == Some(constant) {
            Some(b)
        } else if self.value(b) == Some(constant) {
            Some(a)
        } else {
            None
        }
    }

    pub fn max(&mut self, a: Term, b: Term) -> Term {
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        if a == b || of_a.low >= of_b.high {
            return a;
        }
        if of_b.low >= of_a.high {
            return b;
        }
        let bounds = Bounds {
            low: of_a.low.max(of_b.low),
            high: of_a.high.max(of_b.high),
        };
        self.insert(Node::Max(a.min(b), a.max(b)), bounds)
    }

    pub fn min(&mut self, a: Term, b: Term) -> Term {
        let minus_a = self.negate(a);
        let minus_b = self.negate(b);
        let largest = self.max(minus_a, minus_b);
        self.negate(largest)
    }

    /// Combines terms pairwise, as a balanced tree, which keeps the partial results small.
    pub fn reduce(
        &mut self,
        terms: &[Term],
        combine: fn(&mut Self, Term, Term) -> Term,
    ) -> Option<Term> {
        if terms.len() < 2 {
            return terms.first().copied();
        }
        let (left, right) = terms.split_at(terms.len() / 2);
        let a = self.reduce(left, combine)?;
        let b = self.reduce(right, combine)?;
        Some(combine(self, a, b))
    }

    pub fn sum(&mut self, terms: &[Term]) -> Term {
        let sum = self.reduce(terms, Self::plus);
        sum.unwrap_or_else(|| self.constant(0))
    }

    pub fn product(&mut self, terms: &[Term]) -> Term {
        let product = self.reduce(terms, Self::times);
        product.unwrap_or_else(|| self.constant(1))
    }

    pub fn choose(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        if then == otherwise || self.value(condition) == Some(1) {
            return then;
        }
        if self.value(condition) == Some(0) {
            return otherwise;
        }
        let (a, b) = (self.bounds(then), self.bounds(otherwise));
        let bounds = Bounds::around([a.low, a.high, b.low, b.high]);
        self.insert(Node::If(condition, then, otherwise), bounds)
    }

    pub fn less(&mut self, a: Term, b: Term) -> Term {
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        if of_a.high < of_b.low {
            return self.truth(true);
        }
        if a == b || of_a.low >= of_b.high {
            return self.truth(false);
        }
        self.insert(Node::Less(a, b), Bounds::TRUTH)
    }

    pub fn at_most(&mut self, a: Term, b: Term) -> Term {
        let exceeds = self.less(b, a);
        self.not(exceeds)
    }

    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        if a == b {
            return self.truth(true);
        }
        if of_a.high < of_b.low || of_b.high < of_a.low {
            return self.truth(false);
        }
        self.insert(Node::Equal(a.min(b), a.max(b)), Bounds::TRUTH)
    }

    pub fn differ(&mut self, a: Term, b: Term) -> Term {
        let equal = self.equal(a, b);
        self.not(equal)
    }

    /// Whether the term equals one of the members.
    pub fn is_among(&mut self, term: Term, members: &[Term]) -> Term {
        let bounds = self.bounds(term);
        let mut numbers = Vec::new();
        let mut ways = Vec::new();
        for &member in members {
            match self.value(member) {
                Some(number) if bounds.contains(number) => numbers.push(number),
                Some(_) => {}
                None => ways.push(self.equal(term, member)),
            }
        }
        numbers.sort_unstable();
        numbers.dedup();
        if numbers.len() as u64 > bounds.high.abs_diff(bounds.low) {
            return self.truth(true);
        }
        if !numbers.is_empty() {
            ways.push(self.insert(Node::In(term, numbers.into()), Bounds::TRUTH));
        }
        self.any(&ways)
    }

    pub fn not(&mut self, a: Term) -> Term {
        match *self.node(a) {
            Node::Constant(value) => self.truth(value == 0),
            Node::Not(inner) => inner,
            _ => self.insert(Node::Not(a), Bounds::TRUTH),
        }
    }

    pub fn all(&mut self, terms: &[Term]) -> Term {
        let mut distinct = terms.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        let mut conjuncts = Vec::new();
        for term in distinct {
            match self.value(term) {
                Some(0) => return term,
                Some(_) => {}
                None => conjuncts.extend(self.conjuncts(term)),
            }
        }
        self.add_steps(conjuncts.len());
        self.use_known_values(&mut conjuncts);
        if let Some(&fails) = conjuncts.iter().find(|&&term| self.value(term) == Some(0)) {
            return fails;
        }
        conjuncts.retain(|&term| self.value(term).is_none());
        conjuncts.sort_unstable();
        conjuncts.dedup();
        match conjuncts[..] {
            [] => self.truth(true),
            [only] => only,
            _ => self.insert(Node::And(conjuncts.into()), Bounds::TRUTH),
        }
    }

    /// Where one conjunct says that a term equals a number, the comparisons among the others use
    /// the number. `x = 3 /\ y < x` becomes `x = 3 /\ y < 3`, which `y` alone can refute.
    fn use_known_values(&mut self, conjuncts: &mut [Term]) {
        let mut known = FxHashMap::default();
        for &conjunct in &*conjuncts {
            if let Node::Equal(a, b) = *self.node(conjunct) {
                if self.value(a).is_some() {
                    known.insert(b, a);
                } else if self.value(b).is_some() {
                    known.insert(a, b);
                }
            }
        }
        let value_of = |term: Term| known.get(&term).copied().unwrap_or(term);
        for conjunct in conjuncts {
            let (comparison, is_negated) = match *self.node(*conjunct) {
                Node::Not(inner) => (inner, true),
                _ => (*conjunct, false),
            };
            if let Node::Less(a, b) = *self.node(comparison)
                && (known.contains_key(&a) || known.contains_key(&b))
            {
                let less = self.less(value_of(a), value_of(b));
                *conjunct = if is_negated { self.not(less) } else { less };
            }
        }
    }

    pub fn any(&mut self, terms: &[Term]) -> Term {
        let negations: Vec<Term> = terms.iter().map(|&term| self.not(term)).collect();
        let none = self.all(&negations);
        self.not(none)
    }

    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        let fails = self.not(premise);
        self.any(&[fails, conclusion])
    }

    /// It takes about `terms.len()` squared steps.
    pub fn all_different(&mut self, terms: &[Term]) -> Term {
        let mut facts = Vec::new();
        for (position, &term) in terms.iter().enumerate() {
            for &earlier in &terms[..position] {
                facts.push(self.differ(earlier, term));
            }
        }
        // With no value to spare, each one is taken. That follows from the rest, but no engine
        // would find it out without a search.
        let low = terms.iter().map(|&term| self.bounds(term).low).min();
        let high = terms.iter().map(|&term| self.bounds(term).high).max();
        if let (Some(low), Some(high)) = (low, high)
            && high.abs_diff(low) < terms.len() as u64
        {
            for value in low..=high {
                let value = self.constant(value);
                facts.push(self.is_among(value, terms));
            }
        }
        self.all(&facts)
    }
}
