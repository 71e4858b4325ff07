//! Visibility by height: a height is seen when the running maximum stops at it on the way up.

use super::definition::{Definition, Form};
use super::view::LineView;
use crate::base::outcome::Stoppable;
use crate::limits::TOWERS_SIZE;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "a count of the heights that stand in front of every taller one",
    form: Form::Cnf {
        score,
        largest: TOWERS_SIZE,
    },
};

fn score(cnf: &mut Cnf<'_>, view: &LineView<'_>) -> Stoppable<Unary> {
    let maxima = view.running_maximum(cnf);
    let mut terms = Vec::new();
    for height in (1..=view.tallest()).rev() {
        let seen = if height == view.tallest() {
            Lit::TRUE
        } else {
            stops_at(cnf, &maxima, height)
        };
        terms.push(Unary::weighted(seen, view.weight(height)));
    }
    Ok(cnf.sum(&terms, view.cap()))
}

/// "One of the maxima equals `height`", where they never fall and end above it.
pub(super) fn stops_at(cnf: &mut Cnf<'_>, maxima: &[Unary], height: usize) -> Lit {
    let stops = cnf.variable();
    for (before, after) in maxima.iter().tuple_windows() {
        cnf.add([!after.at_least(height), after.at_least(height + 1), stops]);
        cnf.add([before.at_least(height), !after.at_least(height + 1), !stops]);
    }
    stops
}
