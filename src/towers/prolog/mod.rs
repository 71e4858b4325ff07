//! Prolog queries: a conjunction of goals, answered with bindings.
//!
//! A small interpreter runs the goals from left to right, and a goal such as `ntower/3` takes its
//! alternatives from an engine. Before each search, `narrow` turns what the other goals demand into
//! clues and constraints. That only saves time: every grid still has to pass every goal in the
//! interpreter.

mod arithmetic;
mod bindings;
mod comparison;
mod goal;
mod heap;
mod interpreter;
mod limits;
mod narrow;
mod narrowed_puzzle;
mod number;
mod parse;
mod program;
mod query;
mod translate;

pub use bindings::Bindings;
