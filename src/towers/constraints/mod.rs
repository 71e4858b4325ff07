//! Constraints: a subset of MiniZinc's expressions over cells, counts and lines of sight.
//!
//! A text is [parsed](parse) to its [`syntax`], its [`types`] are checked, and it is
//! [unrolled](unroll) once into a [`tree`], from which every engine works. The checker instead
//! [evaluates](evaluate) the syntax directly, and so shares no mistake with the engines.

mod build;
mod compiled;
pub(super) mod evaluate;
mod fault;
mod parse;
mod reading;
mod scalar;
mod sight;
pub(super) mod syntax;
pub(super) mod tree;
mod types;
mod unroll;

pub(super) use compiled::Constraints;
pub(super) use scalar::Scalar;
pub(super) use sight::Layout;
