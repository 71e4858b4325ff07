//! varisat in process.
//!
//! It has no way to be stopped, except that it gives up when its proof cannot be written. So it writes a
//! proof to nowhere, through a writer that fails once the budget is spent.

use super::solver::SatSolver;
use crate::base::outcome::Stoppable;
use crate::sat::lit::Lit;
use crate::{Budget, Error};
use std::io;
use varisat::{ExtendFormula, ProofFormat};

/// The version that `Cargo.toml` pins.
pub(super) const VERSION: &str = "0.2.2";

pub(super) struct Varisat {
    solver: varisat::Solver<'static>,
    budget: Budget,
    clause: Vec<varisat::Lit>,
    model: Vec<bool>,
}

struct Tripwire(Budget);

impl io::Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .check()
            .map(|()| bytes.len())
            .map_err(|why| io::Error::other(why.name()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn convert(literal: &Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(literal.0 as isize)
}

impl Varisat {
    pub fn new(budget: &Budget) -> Self {
        let mut solver = varisat::Solver::new();
        if budget.can_stop() {
            // Only its own proof format allows assumptions and added clauses.
            solver.write_proof(Tripwire(budget.clone()), ProofFormat::Varisat);
        }
        Self {
            solver,
            budget: budget.clone(),
            clause: Vec::new(),
            model: Vec::new(),
        }
    }
}

impl SatSolver for Varisat {
    fn add(&mut self, clause: &[Lit]) {
        self.clause.clear();
        self.clause.extend(clause.iter().map(convert));
        self.solver.add_clause(&self.clause);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        self.solver
            .assume(&assumptions.iter().map(convert).collect::<Vec<_>>());
        let satisfiable = match self.solver.solve() {
            Ok(satisfiable) => satisfiable,
            Err(cause) => {
                self.budget.check()?;
                return Err(Error::self_check(format!("varisat gave up: {cause}")).into());
            }
        };
        self.model.clear();
        for literal in self.solver.model().unwrap_or_default() {
            self.model
                .resize(self.model.len().max(literal.index() + 1), false);
            self.model[literal.index()] = literal.is_positive();
        }
        Ok(satisfiable)
    }

    fn holds(&mut self, literal: Lit) -> bool {
        self.model
            .get(literal.variable() - 1)
            .is_some_and(|&value| value)
            == (literal.0 > 0)
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.solver
            .failed_core()
            .is_none_or(|core| core.contains(&convert(&assumption)))
    }
}
