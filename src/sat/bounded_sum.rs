//! A weighted sum of literals whose result is known to lie in a range.
//!
//! Each running total has a literal only for the values that the terms before it can reach, and
//! from which the terms after it can still end in the range. For a known result those are few.

use super::cardinality::Unary;
use super::cnf::{Cnf, Lit};
use super::options::Cardinality;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// A literal, and what it adds to a sum when it holds.
pub(crate) type Weighted = (Lit, usize);

pub(crate) struct BoundedSum {
    pub total: Unary,
    /// The total after each term. A totalizer has none.
    pub running: Vec<Unary>,
}

impl Cnf<'_> {
    /// The sum of the terms. The clauses may rule out any result that is not `allowed`.
    pub fn bounded_sum(
        &mut self,
        terms: &[Weighted],
        allowed: &RangeInclusive<usize>,
    ) -> BoundedSum {
        if self.cardinality == Cardinality::Totalizer {
            let unary = |&(literal, weight): &Weighted| Unary::weighted(literal, weight);
            return BoundedSum {
                total: self.sum(&terms.iter().map(unary).collect_vec(), allowed.end() + 1),
                running: Vec::new(),
            };
        }
        let values = useful_totals(terms, allowed);
        let mut total = Unary::default();
        let mut running = Vec::new();
        if values[0].is_empty() {
            self.add([Lit::FALSE]);
            return BoundedSum { total, running };
        }
        for (&(literal, weight), (before, after)) in terms.iter().zip(values.iter().tuple_windows())
        {
            let next = self.number_among(after);
            for &value in before {
                let [at_least, at_most] = total.equals(value);
                self.add([!at_least, next.at_least(value)]);
                self.add([!at_least, !literal, next.at_least(value + weight)]);
                self.add([!at_most, literal, !next.at_least(value + 1)]);
                self.add([!at_most, !next.at_least(value + weight + 1)]);
            }
            running.push(next.clone());
            total = next;
        }
        BoundedSum { total, running }
    }

    /// A new number that has one of these values, which rise.
    fn number_among(&mut self, values: &[usize]) -> Unary {
        let mut literals = vec![Lit::TRUE; values[0]];
        let mut lower = Lit::TRUE;
        for &value in &values[1..] {
            let reached = self.variable();
            self.implies(reached, lower);
            literals.resize(value, reached);
            lower = reached;
        }
        Unary(literals)
    }
}

/// After 0, 1, 2, ... terms: the totals that lie on a way from 0 to an allowed result.
fn useful_totals(terms: &[Weighted], allowed: &RangeInclusive<usize>) -> Vec<Vec<usize>> {
    let mut totals = vec![vec![0]];
    for (position, &term) in terms.iter().enumerate() {
        let reached = totals[position]
            .iter()
            .flat_map(|&total| onward(total, term));
        totals.push(reached.sorted_unstable().dedup().collect());
    }
    totals[terms.len()].retain(|total| allowed.contains(total));
    for (position, &term) in terms.iter().enumerate().rev() {
        let (earlier, later) = totals.split_at_mut(position + 1);
        let is_useful = |next: usize| later[0].binary_search(&next).is_ok();
        earlier[position].retain(|&total| onward(total, term).any(is_useful));
    }
    totals
}

/// What a total can become by one more term.
fn onward(total: usize, (literal, weight): Weighted) -> impl Iterator<Item = usize> {
    let (without, with) = (total, total + weight);
    match literal {
        Lit::TRUE => [with, with],
        Lit::FALSE => [without, without],
        _ => [without, with],
    }
    .into_iter()
}
