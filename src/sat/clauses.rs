//! A formula that is kept in memory, for the solvers and proofs that need all of it at once.

use super::lit::Lit;
use crate::{Budget, Stop};

/// A loop over clauses checks its budget once for this many.
pub(super) const CLAUSES_PER_CHECK: usize = 1 << 12;

/// Clauses in one flat list, each followed by [`Lit::END`].
#[derive(Default)]
pub(crate) struct Clauses {
    literals: Vec<Lit>,
    count: usize,
    highest_variable: usize,
}

/// How far a list of clauses reached at some time.
pub(crate) struct Extent {
    literals: usize,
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

    pub fn extent(&self) -> Extent {
        Extent {
            literals: self.literals.len(),
            count: self.count,
            highest_variable: self.highest_variable,
        }
    }

    /// Removes the clauses that were pushed since the list had this extent.
    pub fn cut_back(&mut self, extent: Extent) {
        self.literals.truncate(extent.literals);
        self.count = extent.count;
        self.highest_variable = extent.highest_variable;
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

    /// The clauses, for a loop that must end at the first `Err`, when the budget is spent.
    pub fn within(&self, budget: &Budget) -> impl Iterator<Item = Result<&[Lit], Stop>> {
        self.iter().enumerate().map(|(index, clause)| {
            if index.is_multiple_of(CLAUSES_PER_CHECK) {
                budget.check()?;
            }
            Ok(clause)
        })
    }
}
