//! Literals, numbered as in DIMACS: variable `v` is `v`, and its negation is `-v`.

use std::ops::Not;

/// A DIMACS literal, or one of two constants that never reach a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(pub i32);

impl Lit {
    pub const TRUE: Self = Self(i32::MAX);
    pub const FALSE: Self = Self(-i32::MAX);
    /// The zero that ends a clause in DIMACS.
    pub const END: Self = Self(0);

    pub fn is_constant(self) -> bool {
        self.0.abs() == i32::MAX
    }

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// This literal if `positive`, else its negation.
    pub fn signed(self, positive: bool) -> Self {
        if positive { self } else { !self }
    }

    /// The variable's number, from 1.
    pub fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}
