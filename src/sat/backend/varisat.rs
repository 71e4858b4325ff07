//! varisat in process.
//!
//! It has no way to be stopped, except that it gives up when its proof cannot be written. So it
//! writes a proof to nowhere, through a writer that fails once the budget is spent.

use super::solver::SatSolver;
use crate::base::outcome::Stoppable;
use crate::sat::lit::Lit;
use crate::{Budget, Error};
use std::io;
use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, ProofFormat};

/// The version that `Cargo.toml` pins.
pub(super) const VERSION: &str = "0.2.2";

/// varisat sizes the hashes in its proof with `1_isize << 32`. On a 32-bit target that wraps, which
/// does no harm to a proof that nobody reads, but a debug build panics. There the budget is checked
/// only between calls of `solve`.
const CAN_WRITE_PROOF: bool = !cfg!(all(target_pointer_width = "32", debug_assertions));

/// With this many variables, assigning them all again after a restart takes longer than the
/// conflicts between two restarts do. Such a formula gets rarer restarts and a steadier order.
const MANY_VARIABLES: usize = 16_000;
const RARE_RESTARTS: u64 = 1000;
const SLOW_DECAY: f32 = 0.99;

pub(super) struct Varisat {
    solver: varisat::Solver<'static>,
    budget: Budget,
    /// The clause being added, kept to save an allocation for each.
    clause: Vec<varisat::Lit>,
    /// The value of variable `v` in the last model, at `v - 1`.
    model: Vec<bool>,
    is_large: bool,
}

/// Discards what is written, and fails once the budget is spent.
struct BudgetWriter(Budget);

impl io::Write for BudgetWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.check() {
            Ok(()) => Ok(bytes.len()),
            Err(why) => Err(io::Error::other(why.name())),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn to_varisat(literal: &Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(literal.0 as isize)
}

impl Varisat {
    pub fn new(budget: &Budget) -> Self {
        let mut solver = varisat::Solver::new();
        if budget.can_stop() && CAN_WRITE_PROOF {
            // Only its own proof format allows assumptions and added clauses.
            solver.write_proof(BudgetWriter(budget.clone()), ProofFormat::Varisat);
        }
        Self {
            solver,
            budget: budget.clone(),
            clause: Vec::new(),
            model: Vec::new(),
            is_large: false,
        }
    }

    fn configure_for_large_formula(&mut self) {
        let mut update = SolverConfigUpdate::new();
        update.luby_restart_interval_scale = Some(RARE_RESTARTS);
        update.vsids_decay = Some(SLOW_DECAY);
        let updated = self.solver.config(&update);
        updated.expect("both values are within their ranges");
        self.is_large = true;
    }
}

impl SatSolver for Varisat {
    fn add(&mut self, clause: &[Lit]) {
        if !self.is_large
            && clause
                .iter()
                .any(|literal| literal.variable() >= MANY_VARIABLES)
        {
            self.configure_for_large_formula();
        }
        self.clause.clear();
        self.clause.extend(clause.iter().map(to_varisat));
        self.solver.add_clause(&self.clause);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        let assumptions: Vec<varisat::Lit> = assumptions.iter().map(to_varisat).collect();
        self.solver.assume(&assumptions);
        let satisfiable = match self.solver.solve() {
            Ok(satisfiable) => satisfiable,
            Err(cause) => {
                self.budget.check()?;
                return Err(Error::self_check(format!("varisat gave up: {cause}")).into());
            }
        };
        self.model.clear();
        for literal in self.solver.model().unwrap_or_default() {
            if literal.index() >= self.model.len() {
                self.model.resize(literal.index() + 1, false);
            }
            self.model[literal.index()] = literal.is_positive();
        }
        Ok(satisfiable)
    }

    fn holds(&mut self, literal: Lit) -> bool {
        let is_true = self.model.get(literal.variable() - 1) == Some(&true);
        is_true == literal.is_positive()
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.solver
            .failed_core()
            .is_none_or(|core| core.contains(&to_varisat(&assumption)))
    }
}
