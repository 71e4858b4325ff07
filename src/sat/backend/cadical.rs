//! CaDiCaL in process.

use super::solver::{Branching, SatSolver};
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::sat::lit::Lit;
use cadical_sys::{CaDiCal, ProofTracer, Status, Terminator};

pub(in crate::sat) struct Cadical {
    solver: CaDiCal,
    budget: Budget,
}

struct Watch(Budget);

impl Terminator for Watch {
    fn terminated(&mut self) -> bool {
        self.0.check().is_err()
    }
}

impl Cadical {
    pub fn new(branching: Branching, budget: &Budget) -> Self {
        let mut solver = CaDiCal::new();
        if branching == Branching::InOrder {
            solver.configure("plain");
            for (option, value) in [("bump", 0), ("reverse", 1), ("stabilize", 0), ("lucky", 0)] {
                solver.set(option, value);
            }
        }
        solver.connect_terminator(Watch(budget.clone()));
        Self {
            solver,
            budget: budget.clone(),
        }
    }

    /// A solver that tells `tracer` of every clause that it learns or forgets.
    pub fn traced(
        branching: Branching,
        budget: &Budget,
        tracer: impl ProofTracer + 'static,
    ) -> Self {
        let mut traced = Self::new(branching, budget);
        traced.solver.connect_proof_tracer1(tracer, false, false);
        traced
    }
}

impl SatSolver for Cadical {
    fn add(&mut self, clause: &[Lit]) {
        for literal in clause {
            self.solver.add(literal.0);
        }
        self.solver.add(0);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        for literal in assumptions {
            self.solver.assume(literal.0);
        }
        match self.solver.solve() {
            Status::SATISFIABLE => Ok(true),
            Status::UNSATISFIABLE => Ok(false),
            _ => Err(self.budget.cause().into()),
        }
    }

    fn holds(&mut self, literal: Lit) -> bool {
        (self.solver.val(literal.0.abs()) > 0) == (literal.0 > 0)
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.solver.failed(assumption.0)
    }
}
