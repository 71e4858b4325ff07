//! A solver that sees the formula with its variables renumbered and its clauses reordered.
//!
//! Under [`Branching::InOrder`] the numbers carry the order of branching, so they are kept.

use super::solver::{Branching, SatSolver};
use crate::base::outcome::Stoppable;
use crate::base::random;
use crate::sat::clauses::{CLAUSES_PER_CHECK, Clauses};
use crate::sat::lit::Lit;
use crate::{Budget, Stop};
use rand::Rng;
use rand::seq::SliceRandom;

/// Past 2^16 items `rand` draws a number for each, so pieces this long give the same order as one
/// whole shuffle.
const SHUFFLED_PER_CHECK: usize = 1 << 17;

pub(super) struct Shuffled {
    inner: Box<dyn SatSolver>,
    seed: u64,
    branching: Branching,
    budget: Budget,
    /// The formula, held back until the first call of `solve`.
    pending: Option<Clauses>,
    /// The new number of variable `v`, at `v - 1`. Variables that come later keep their own.
    new_numbers: Vec<i32>,
}

impl Shuffled {
    pub fn new(
        inner: Box<dyn SatSolver>,
        seed: u64,
        branching: Branching,
        budget: &Budget,
    ) -> Self {
        Self {
            inner,
            seed,
            branching,
            budget: budget.clone(),
            pending: Some(Clauses::default()),
            new_numbers: Vec::new(),
        }
    }

    fn load_shuffled(&mut self, formula: &Clauses) -> Result<(), Stop> {
        let mut random = random::stream(self.seed, 0);
        self.new_numbers = (1..=formula.highest_variable() as i32).collect();
        if self.branching != Branching::InOrder {
            shuffle(&mut self.new_numbers, &mut random, &self.budget)?;
        }
        let mut clauses = Vec::with_capacity(formula.count());
        for clause in formula.within(&self.budget) {
            clauses.push(clause?);
        }
        shuffle(&mut clauses, &mut random, &self.budget)?;
        for batch in clauses.chunks(CLAUSES_PER_CHECK) {
            self.budget.check()?;
            for clause in batch {
                self.inner.add(&self.renumber_all(clause));
            }
        }
        Ok(())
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
            self.load_shuffled(&pending)?;
        }
        self.inner.solve(&self.renumber_all(assumptions))
    }

    fn holds(&mut self, literal: Lit) -> bool {
        self.inner.holds(self.renumber(literal))
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.inner.is_in_failed_core(self.renumber(assumption))
    }

    fn conflicts(&self) -> Option<u64> {
        self.inner.conflicts()
    }
}

/// Fisher and Yates's shuffle, which mixes each item in among those before it, a piece at a time.
fn shuffle<T>(items: &mut [T], random: &mut impl Rng, budget: &Budget) -> Result<(), Stop> {
    for start in (0..items.len()).step_by(SHUFFLED_PER_CHECK) {
        budget.check()?;
        let end = items.len().min(start + SHUFFLED_PER_CHECK);
        let _ = items[..end].partial_shuffle(random, end - start);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

    #[test]
    fn shuffling_in_pieces_gives_the_order_of_one_whole_shuffle() {
        for length in [0, 1, 1000, 2 * SHUFFLED_PER_CHECK + 5] {
            let mut in_pieces: Vec<usize> = (0..length).collect();
            let mut whole = in_pieces.clone();
            shuffle(
                &mut in_pieces,
                &mut random::stream(7, 0),
                &Budget::default(),
            )
            .unwrap();
            whole.shuffle(&mut random::stream(7, 0));
            assert!(in_pieces == whole, "{length}");
        }
    }

    /// Counts the clauses that it gets, and raises the flag at the first.
    struct Interrupting {
        clauses: Arc<AtomicUsize>,
        flag: Arc<AtomicBool>,
    }

    impl SatSolver for Interrupting {
        fn add(&mut self, _: &[Lit]) {
            self.clauses.fetch_add(1, Ordering::Relaxed);
            self.flag.store(true, Ordering::Relaxed);
        }

        fn solve(&mut self, _: &[Lit]) -> Stoppable<bool> {
            Ok(true)
        }

        fn holds(&mut self, _: Lit) -> bool {
            true
        }

        fn is_in_failed_core(&mut self, _: Lit) -> bool {
            true
        }
    }

    #[test]
    fn an_interrupt_stops_the_loading_of_a_shuffled_formula() {
        let clauses = Arc::new(AtomicUsize::new(0));
        let flag = Arc::new(AtomicBool::new(false));
        let budget = Budget::default().cancel_flag(Arc::clone(&flag));
        let inner = Interrupting {
            clauses: Arc::clone(&clauses),
            flag,
        };
        let mut solver = Shuffled::new(Box::new(inner), 1, Branching::Free, &budget);
        for variable in 1..=20_000 {
            solver.add(&[Lit(variable)]);
        }
        assert!(solver.solve(&[]).is_err());
        assert!(clauses.load(Ordering::Relaxed) < 10_000);
    }
}
