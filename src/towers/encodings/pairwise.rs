//! Visibility by comparison: a tower is seen when it is taller than each one in front of it.

use super::definition::{Definition, Form};
use super::view::LineView;
use crate::base::outcome::Stoppable;
use crate::limits::TOWERS_SIZE;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use crate::towers::PARK;

pub(super) const DEFINITION: Definition = Definition {
    summary: "\"is taller\" for each pair of cells, and a count of those taller than all in front",
    form: Form::Cnf {
        score,
        largest: TOWERS_SIZE,
    },
};

fn score(cnf: &mut Cnf<'_>, view: &LineView<'_>) -> Stoppable<Unary> {
    let mut heights = Vec::new();
    for at in 0..view.len() {
        heights.push(height(cnf, view, at));
    }
    let mut terms = Vec::new();
    for at in 0..view.len() {
        let mut conditions = Vec::new();
        for in_front in &heights[..at] {
            conditions.push(is_taller(cnf, &heights[at], in_front));
        }
        conditions.push(!view.has(at, PARK));
        let seen = cnf.and(conditions);
        terms.push(view.score_term(cnf, at, seen));
    }
    Ok(cnf.sum(&terms, view.cap()))
}

/// The cell's height as order variables.
fn height(cnf: &mut Cnf<'_>, view: &LineView<'_>, at: usize) -> Unary {
    let mut at_least = vec![Lit::FALSE; view.tallest()];
    let mut is_above = Lit::FALSE;
    for height in (1..=view.tallest()).rev() {
        let reaches = cnf.or([view.has(at, height), is_above]);
        if cnf.redundant {
            cnf.implies(view.has(at, height), !is_above);
        }
        at_least[height - 1] = reaches;
        is_above = reaches;
    }
    Unary(at_least)
}

/// "`tower` is greater than `other`."
fn is_taller(cnf: &mut Cnf<'_>, tower: &Unary, other: &Unary) -> Lit {
    let taller = cnf.variable();
    for height in 0..=tower.0.len() {
        cnf.add([!other.at_least(height), tower.at_least(height + 1), !taller]);
        cnf.add([other.at_least(height), !tower.at_least(height), taller]);
    }
    taller
}
