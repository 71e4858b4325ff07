//! A formula that is kept in memory, for the solvers and proofs that need all of it at once.

use super::lit::Lit;

/// Clauses in one flat list, each followed by [`Lit::END`].
#[derive(Clone, Default)]
pub(crate) struct Clauses {
    literals: Vec<Lit>,
    count: usize,
    highest_variable: usize,
}

impl Clauses {
    pub fn push(&mut self, clause: &[Lit]) {
        debug_assert!(!clause.contains(&Lit::END));
        self.literals.extend_from_slice(clause);
        self.literals.push(Lit::END);
        self.count += 1;
        for literal in clause {
            self.highest_variable = self.highest_variable.max(literal.variable());
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn highest_variable(&self) -> usize {
        self.highest_variable
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> {
        // The empty piece after the last end mark is not a clause.
        self.literals
            .split(|&literal| literal == Lit::END)
            .take(self.count)
    }
}
