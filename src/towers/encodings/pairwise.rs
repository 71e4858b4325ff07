//! Visibility by comparison: a tower is seen when it is taller than each one in front of it.

use super::{Cnf, Definition, Form, Unary, View};
use crate::limits::TOWERS_SIZE;
use crate::sat::cnf::Lit;
use crate::towers::PARK;
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "\"is taller\" for each pair of cells, and a count of those taller than all in front",
    form: Form::Cnf {
        score,
        largest: TOWERS_SIZE,
    },
};

fn score(cnf: &mut Cnf<'_>, view: &View<'_>) -> Unary {
    let heights = (0..view.len())
        .map(|at| height(cnf, view, at))
        .collect_vec();
    let mut worth = |at: usize| {
        let mut conditions = heights[..at]
            .iter()
            .map(|front| is_taller(cnf, &heights[at], front))
            .collect_vec();
        conditions.push(!view.has(at, PARK));
        let seen = cnf.and(conditions);
        view.worth(cnf, at, seen)
    };
    let terms = (0..view.len()).map(&mut worth).collect_vec();
    cnf.sum(&terms, view.cap())
}

/// The cell's height as order variables.
fn height(cnf: &mut Cnf<'_>, view: &View<'_>, at: usize) -> Unary {
    let mut at_least = vec![Lit::FALSE; view.tallest() + 1];
    for height in (1..=view.tallest()).rev() {
        at_least[height - 1] = cnf.or([view.has(at, height), at_least[height]]);
        if cnf.redundant {
            cnf.implies(view.has(at, height), !at_least[height]);
        }
    }
    at_least.pop();
    Unary(at_least)
}

fn is_taller(cnf: &mut Cnf<'_>, tower: &Unary, other: &Unary) -> Lit {
    let taller = cnf.variable();
    for height in 0..=tower.0.len() {
        cnf.add([!other.at_least(height), tower.at_least(height + 1), !taller]);
        cnf.add([other.at_least(height), !tower.at_least(height), taller]);
    }
    taller
}
