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
    pending: Option<Clauses>,
    /// The new number of variable `v`, at `v - 1`. Variables that come later keep their own.
    new_numbers: Vec<i32>,
}

impl Shuffled {
    pub fn new(inner: Box<dyn SatSolver>, seed: u64) -> Self {
        Self {
            inner,
            seed,
            pending: Some(Clauses::default()),
            new_numbers: Vec::new(),
        }
    }

    fn load_shuffled(&mut self, formula: &Clauses) {
        let mut random = random::stream(self.seed, 0);
        self.new_numbers = (1..=formula.highest_variable() as i32).collect();
        self.new_numbers.shuffle(&mut random);
        let mut clauses: Vec<&[Lit]> = formula.iter().collect();
        clauses.shuffle(&mut random);
        for clause in clauses {
            self.inner.add(&self.renumber_all(clause));
        }
    }

    fn renumber(&self, literal: Lit) -> Lit {
        match self.new_numbers.get(literal.variable() - 1) {
            Some(&number) => Lit(number).signed(literal.is_positive()),
            None => literal,
        }
    }

    fn renumber_all(&self, literals: &[Lit]) -> Vec<Lit> {
        literals
            .iter()
            .map(|&literal| self.renumber(literal))
            .collect()
    }
}

impl SatSolver for Shuffled {
    fn add(&mut self, clause: &[Lit]) {
        match &mut self.pending {
            Some(pending) => pending.push(clause),
            None => self.inner.add(&self.renumber_all(clause)),
        }
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        if let Some(pending) = self.pending.take() {
            self.load_shuffled(&pending);
        }
        self.inner.solve(&self.renumber_all(assumptions))
    }

    fn holds(&mut self, literal: Lit) -> bool {
        self.inner.holds(self.renumber(literal))
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.inner.is_in_failed_core(self.renumber(assumption))
    }
}
