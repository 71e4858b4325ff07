//! Constraints as English sentences, for a solver who does not read formulas.
//!
//! A sentence says exactly what its constraint does. Where a part has no plain wording there is no
//! sentence at all, and the constraint is printed as it was written.

mod constants;
mod names;
mod phrases;

pub(super) use phrases::sentence;
