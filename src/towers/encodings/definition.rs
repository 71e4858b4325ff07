//! What an encoding has to provide.

use super::view::LineView;
use crate::base::outcome::Stoppable;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::Cnf;
use crate::sat::smt::Sort;

pub(super) struct Definition {
    /// The idea, in one line.
    pub summary: &'static str,
    pub form: Form,
}

pub(super) enum Form {
    Cnf {
        /// Gives the score of a view. Every auxiliary variable must follow from the cells.
        score: fn(&mut Cnf<'_>, &LineView<'_>) -> Stoppable<Unary>,
        /// The largest grid that the encoding takes.
        largest: usize,
    },
    Smt(Theory),
}

/// How an SMT encoding spells numbers.
pub(super) struct Theory {
    /// The sort that holds the numbers from 0 to this one.
    pub sort: fn(usize) -> Sort,
    pub greater: &'static str,
    pub plus: &'static str,
}
