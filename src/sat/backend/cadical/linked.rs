//! CaDiCaL, linked into the program.

use super::disposal::dispose;
use super::drat::DratWriter;
use crate::base::outcome::Stoppable;
use crate::sat::backend::solver::{Branching, SatSolver};
use crate::sat::clauses::Clauses;
use crate::sat::lit::Lit;
use crate::{Budget, Error, Result, Stop, WholeFile};
use cadical_sys::{CaDiCal, Status, Terminator};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

/// The options that the configuration `default` does not reset, and that can print or abort.
const CHECKS_OFF: [(&str, i32); 3] = [("check", 0), ("checkfrozen", 0), ("exttracecalls", 0)];

/// The options under which CaDiCaL decides the lowest unassigned variable first, and never
/// reorders them.
const IN_ORDER: [(&str, i32); 4] = [("bump", 0), ("reverse", 1), ("stabilize", 0), ("lucky", 0)];

pub(in crate::sat) fn check_available() -> Result<()> {
    Ok(())
}

pub(in crate::sat) fn version() -> Option<String> {
    Some(CaDiCal::version())
}

pub(in crate::sat) fn start(branching: Branching, budget: &Budget) -> Result<Box<dyn SatSolver>> {
    Ok(Box::new(Cadical::new(branching, budget)))
}

/// Writes a DRAT refutation of the clauses into `file` and gives the file back, or gives `None`
/// if they have a model.
pub(in crate::sat) fn refute(
    clauses: &Clauses,
    branching: Branching,
    budget: &Budget,
    file: WholeFile,
) -> Stoppable<Option<WholeFile>> {
    let writer = Rc::new(RefCell::new(DratWriter::new(file)));
    let mut cadical = Cadical::new(branching, budget);
    // The two flags ask for antecedents and for finalized clauses, which DRAT does not have.
    cadical
        .solver
        .connect_proof_tracer1(Rc::clone(&writer), false, false);
    for clause in clauses.within(budget) {
        cadical.add(clause?);
    }
    if cadical.solve(&[])? {
        return Ok(None);
    }
    drop(cadical);
    let Some(writer) = Rc::into_inner(writer) else {
        return Err(Error::self_check("the proof is still being traced").into());
    };
    Ok(Some(writer.into_inner().finish()?))
}

struct Cadical {
    solver: ManuallyDrop<CaDiCal>,
    budget: Budget,
}

/// Tells CaDiCaL to stop once the budget is spent.
struct BudgetTerminator(Budget);

impl Terminator for BudgetTerminator {
    fn terminated(&mut self) -> bool {
        self.0.check().is_err()
    }
}

impl Cadical {
    fn new(branching: Branching, budget: &Budget) -> Self {
        let mut solver = CaDiCal::new();
        // CaDiCaL has taken its options from variables such as `CADICAL_FACTOR`. Some of those
        // forbid the calls that we make, and the rest would change which model is found.
        solver.configure("default");
        for (option, value) in CHECKS_OFF {
            solver.set(option, value);
        }
        if branching == Branching::InOrder {
            solver.configure("plain");
            for (option, value) in IN_ORDER {
                solver.set(option, value);
            }
        }
        solver.connect_terminator(BudgetTerminator(budget.clone()));
        Self {
            solver: ManuallyDrop::new(solver),
            budget: budget.clone(),
        }
    }
}

impl Drop for Cadical {
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        dispose(unsafe { ManuallyDrop::take(&mut self.solver) });
    }
}

impl SatSolver for Cadical {
    fn add(&mut self, clause: &[Lit]) {
        for literal in clause {
            self.solver.add(literal.0);
        }
        self.solver.add(Lit::END.0);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        for literal in assumptions {
            self.solver.assume(literal.0);
        }
        match self.solver.solve() {
            Status::SATISFIABLE => Ok(true),
            Status::UNSATISFIABLE => Ok(false),
            // Only the terminator makes CaDiCaL give up.
            _ => Err(self.budget.check().err().unwrap_or(Stop::Time).into()),
        }
    }

    fn holds(&mut self, literal: Lit) -> bool {
        let is_true = self.solver.val(literal.0.abs()) > 0;
        is_true == literal.is_positive()
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.solver.failed(assumption.0)
    }
}
