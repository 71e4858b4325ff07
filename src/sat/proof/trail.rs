//! The literals that a checker holds true, in the order in which they became so.

use crate::sat::lit::Lit;

pub(super) struct Trail {
    literals: Vec<Lit>,
    /// By variable: 1 if it is true, -1 if it is false, and 0 if it is neither.
    signs: Vec<i8>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            literals: Vec::new(),
            signs: vec![0; variables + 1],
        }
    }

    pub fn literals(&self) -> &[Lit] {
        &self.literals
    }

    pub fn is_true(&self, literal: Lit) -> bool {
        self.signs[literal.variable()] == sign(literal)
    }

    pub fn is_false(&self, literal: Lit) -> bool {
        self.is_true(!literal)
    }

    /// The literal must not be false.
    pub fn make_true(&mut self, literal: Lit) {
        debug_assert!(!self.is_false(literal));
        if !self.is_true(literal) {
            self.signs[literal.variable()] = sign(literal);
            self.literals.push(literal);
        }
    }

    /// Makes each literal false. It gives false if one is true, which is a conflict.
    pub fn falsify(&mut self, clause: &[Lit]) -> bool {
        for &literal in clause {
            if self.is_true(literal) {
                return false;
            }
            self.make_true(!literal);
        }
        true
    }

    /// Keeps only the first literals.
    pub fn cut_back(&mut self, length: usize) {
        for literal in self.literals.drain(length..) {
            self.signs[literal.variable()] = 0;
        }
    }
}

fn sign(literal: Lit) -> i8 {
    if literal.is_positive() { 1 } else { -1 }
}
