//! Visibility by running maximum: a position is seen when the maximum rises there.

use super::definition::{Definition, Form};
use super::view::LineView;
use crate::base::outcome::Stoppable;
use crate::limits::TOWERS_SIZE;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};

pub(super) const DEFINITION: Definition = Definition {
    summary: "a running maximum, and a count of the positions where it rises",
    form: Form::Cnf {
        score,
        largest: TOWERS_SIZE,
    },
};

fn score(cnf: &mut Cnf<'_>, view: &LineView<'_>) -> Stoppable<Unary> {
    let maxima = view.running_maximum(cnf);
    let mut terms = Vec::new();
    for at in 0..view.len() {
        let seen = if at == 0 {
            maxima[1].at_least(1)
        } else {
            rises(cnf, &maxima[at], &maxima[at + 1])
        };
        terms.push(view.score_term(cnf, at, seen));
    }
    Ok(cnf.sum(&terms, view.cap()))
}

/// "`after` is greater than `before`", where it is never less.
pub(super) fn rises(cnf: &mut Cnf<'_>, before: &Unary, after: &Unary) -> Lit {
    let rises = cnf.variable();
    for height in 0..=after.0.len() {
        cnf.add([before.at_least(height), !after.at_least(height), rises]);
        cnf.add([!before.at_least(height), after.at_least(height + 1), !rises]);
    }
    rises
}
