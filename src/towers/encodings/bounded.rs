//! Visibility by running maximum, with a running score that has only the values it can need.
//!
//! A count adds up the positions where the maximum rises, as in `maximum`. A sum adds up the
//! heights at which it stops, as in `heights`, so that each term is one literal with a weight.

use super::definition::{Definition, Form};
use super::heights::stops_at;
use super::maximum::rises;
use super::view::LineView;
use crate::base::outcome::Stoppable;
use crate::limits::TOWERS_SIZE;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "a running maximum, and a running score that is bounded from both ends",
    form: Form::Cnf {
        score,
        largest: TOWERS_SIZE,
    },
};

fn score(cnf: &mut Cnf<'_>, view: &LineView<'_>) -> Stoppable<Unary> {
    let maxima = view.running_maximum(cnf);
    if view.has_sums() {
        Ok(sum_of_heights(cnf, view, &maxima))
    } else {
        Ok(count_of_rises(cnf, view, &maxima))
    }
}

fn sum_of_heights(cnf: &mut Cnf<'_>, view: &LineView<'_>, maxima: &[Unary]) -> Unary {
    let mut terms = vec![(Lit::TRUE, view.tallest())];
    for height in (1..view.tallest()).rev() {
        terms.push((stops_at(cnf, maxima, height), height));
    }
    cnf.bounded_sum(&terms, &view.scores).total
}

fn count_of_rises(cnf: &mut Cnf<'_>, view: &LineView<'_>, maxima: &[Unary]) -> Unary {
    let mut terms = vec![(maxima[1].at_least(1), 1)];
    for (before, after) in maxima[1..].iter().tuple_windows() {
        terms.push((rises(cnf, before, after), 1));
    }
    let sum = cnf.bounded_sum(&terms, &view.scores);
    if cnf.redundant {
        // With only so many taller towers to come, the rest of the count must be seen already.
        let least = *view.scores.start();
        for (seen, maximum) in sum.running.iter().zip(&maxima[1..]) {
            for taller in 0..least {
                let reached = maximum.at_least(view.tallest() - taller);
                cnf.implies(reached, seen.at_least(least - taller));
            }
        }
    }
    sum.total
}
