//! Small integers in CNF, and circuits of arithmetic on them.
//!
//! Every variable that is made here follows from the inputs, so none multiplies the models.

mod circuit;
mod gadgets;
mod gate;
mod number;
#[cfg(test)]
mod tests;

pub(crate) use circuit::Circuit;
pub(crate) use gate::{Operator, Wire};
pub(crate) use number::Integer;
