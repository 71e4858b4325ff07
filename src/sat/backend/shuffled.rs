//! A solver that sees the formula with its variables renumbered and its clauses reordered.

use super::solver::SatSolver;
use crate::base::outcome::Stoppable;
use crate::base::random;
use crate::sat::clauses::Clauses;
use crate::sat::lit::Lit;
use rand::seq::SliceRandom;

pub(super) struct Shuffled {
    inner: Box<dyn SatSolver>,
    seed: u64,
    /// The formula, held back until the first call of `solve`.
    waiting: Option<Clauses>,
    /// The new number of each variable. Later variables keep their own.
    names: Vec<i32>,
}

impl Shuffled {
    pub fn new(inner: Box<dyn SatSolver>, seed: u64) -> Self {
        Self {
            inner,
            seed,
            waiting: Some(Clauses::default()),
            names: Vec::new(),
        }
    }

    fn rename(&self, literal: Lit) -> Lit {
        self.names
            .get(literal.variable() - 1)
            .map_or(literal, |&name| Lit(name).signed(literal.0 > 0))
    }

    fn rename_all(&self, literals: &[Lit]) -> Vec<Lit> {
        literals
            .iter()
            .map(|&literal| self.rename(literal))
            .collect()
    }
}

impl SatSolver for Shuffled {
    fn add(&mut self, clause: &[Lit]) {
        match &mut self.waiting {
            Some(waiting) => waiting.push(clause),
            None => self.inner.add(&self.rename_all(clause)),
        }
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        if let Some(waiting) = self.waiting.take() {
            let mut random = random::stream(self.seed, 0);
            self.names = (1..=waiting.highest_variable() as i32).collect();
            self.names.shuffle(&mut random);
            let mut clauses: Vec<&[Lit]> = waiting.iter().collect();
            clauses.shuffle(&mut random);
            for clause in clauses {
                self.add(clause);
            }
        }
        self.inner.solve(&self.rename_all(assumptions))
    }

    fn holds(&mut self, literal: Lit) -> bool {
        self.inner.holds(self.rename(literal))
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.inner.is_in_failed_core(self.rename(assumption))
    }
}
