//! Projection: the different values that a list of quantities takes over a puzzle's solutions.
//!
//! [`sat`] and [`smt`] block each list of values as they find it. The other engines cannot add
//! clauses, so [`split`] narrows the puzzle instead. Either way the values come from the checker's
//! evaluator, through a [`listing`].

mod listing;
mod part;
mod question;
mod sat;
mod smt;
mod split;
mod value_set;
