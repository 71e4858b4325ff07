//! A formula that is kept in memory.

use super::lit::Lit;

/// Clauses in one flat list, each ended by a zero.
#[derive(Clone, Default)]
pub(crate) struct Clauses {
    literals: Vec<Lit>,
    pub count: usize,
    pub variables: usize,
}

impl Clauses {
    pub fn push(&mut self, clause: &[Lit]) {
        self.literals.extend(clause.iter().chain(&[Lit(0)]));
        self.count += 1;
        self.variables = clause
            .iter()
            .map(|literal| literal.variable())
            .fold(self.variables, usize::max);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> {
        self.literals
            .split(|literal| literal.0 == 0)
            .take(self.count)
    }
}
