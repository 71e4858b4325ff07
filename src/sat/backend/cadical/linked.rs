//! CaDiCaL, linked into the program.

use super::movable::Movable;
use super::steps::StepWriter;
use super::tracer::StepTracer;
use crate::base::outcome::Stoppable;
use crate::sat::backend::solver::{Branching, SatSolver};
use crate::sat::clauses::Clauses;
use crate::sat::lit::Lit;
use crate::sat::proof::ProofFormat;
use crate::{Budget, Error, Result, Stop, WholeFile};
use cadical_sys::{CaDiCal, Status, Terminator};

const USED_AFTER_HALT: &str = "a solver is not used after it has halted";

/// The options that the configuration `default` does not reset, and that can print or abort.
const CHECKS_OFF: [(&str, i32); 3] = [("check", 0), ("checkfrozen", 0), ("exttracecalls", 0)];

/// The options under which CaDiCaL decides the lowest unassigned variable first, and never
/// reorders them. In a fixed order, restarts and new phases only repeat work, and shrinking a
/// learnt clause costs more than it saves.
const IN_ORDER: [(&str, i32); 8] = [
    ("bump", 0),
    ("reverse", 1),
    ("stabilize", 0),
    ("lucky", 0),
    ("restart", 0),
    ("rephase", 0),
    ("walk", 0),
    ("shrink", 0),
];

pub(in crate::sat) fn check_available() -> Result<()> {
    Ok(())
}

pub(in crate::sat) fn version() -> Option<String> {
    Some(CaDiCal::version())
}

pub(in crate::sat) fn start(branching: Branching, budget: &Budget) -> Result<Box<dyn SatSolver>> {
    Ok(Box::new(Cadical::new(branching, budget)))
}

/// Writes a refutation of the clauses into `file` and gives the file back, or gives `None` if they
/// have a model. Each of its steps follows by unit propagation.
pub(in crate::sat) fn refute(
    clauses: &Clauses,
    branching: Branching,
    budget: &Budget,
    format: ProofFormat,
    file: WholeFile,
) -> Stoppable<Option<WholeFile>> {
    let tracer = StepTracer::new(StepWriter::new(file, format, clauses.count()));
    let mut cadical = Cadical::new(branching, budget);
    // Bounded variable addition is the one technique that takes RAT steps.
    cadical.solver().set("factor", 0);
    let wants_antecedents = format == ProofFormat::Lrat;
    let wants_finalized_clauses = false;
    cadical.solver().connect_proof_tracer1(
        tracer.clone(),
        wants_antecedents,
        wants_finalized_clauses,
    );
    let has_model = cadical.load_and_solve(clauses);
    let Some(writer) = tracer.take_writer() else {
        return Err(Error::self_check("the proof's writer is gone").into());
    };
    if has_model? {
        return Ok(None);
    }
    Ok(Some(writer.finish()?))
}

struct Cadical {
    /// `None` once `solve` has left it behind on another thread.
    solver: Option<Movable>,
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
                let is_known = solver.set(option, value);
                debug_assert!(is_known, "CaDiCaL has no option {option}");
            }
        }
        solver.connect_terminator(BudgetTerminator(budget.clone()));
        Self {
            solver: Some(Movable(solver)),
            budget: budget.clone(),
        }
    }

    fn solver(&mut self) -> &mut CaDiCal {
        &mut self.solver.as_mut().expect(USED_AFTER_HALT).0
    }

    fn load_and_solve(&mut self, clauses: &Clauses) -> Stoppable<bool> {
        let budget = self.budget.clone();
        for clause in clauses.within(&budget) {
            self.add(clause?);
        }
        self.solve(&[])
    }
}

impl Drop for Cadical {
    fn drop(&mut self) {
        if let Some(solver) = self.solver.take() {
            solver.free();
        }
    }
}

impl SatSolver for Cadical {
    fn add(&mut self, clause: &[Lit]) {
        let solver = self.solver();
        for literal in clause {
            solver.add(literal.0);
        }
        solver.add(Lit::END.0);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        for literal in assumptions {
            self.solver().assume(literal.0);
        }
        let solver = self.solver.take().expect(USED_AFTER_HALT);
        let (solver, status) = solver.solve(&self.budget)?;
        self.solver = Some(solver);
        match status {
            Status::SATISFIABLE => Ok(true),
            Status::UNSATISFIABLE => Ok(false),
            // Only the terminator makes CaDiCaL give up.
            _ => Err(self.budget.check().err().unwrap_or(Stop::Time).into()),
        }
    }

    fn holds(&mut self, literal: Lit) -> bool {
        let is_true = self.solver().val(literal.0.abs()) > 0;
        is_true == literal.is_positive()
    }

    fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.solver().failed(assumption.0)
    }

    fn conflicts(&self) -> Option<u64> {
        let solver = self.solver.as_ref()?;
        u64::try_from(solver.0.get_statistic_value("conflicts")).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::outcome::Halt;
    use crate::sat::backend::cadical::movable::MANY_CLAUSES;
    use std::thread;

    const LAST: Lit = Lit(MANY_CLAUSES as i32 + 1);

    /// A large formula in which each variable implies the next.
    fn chain(budget: &Budget) -> Cadical {
        let mut cadical = Cadical::new(Branching::InOrder, budget);
        for variable in 1..LAST.0 {
            cadical.add(&[!Lit(variable), Lit(variable + 1)]);
        }
        cadical
    }

    #[test]
    fn a_large_formula_gives_models_and_cores_from_another_thread() {
        let mut cadical = chain(&Budget::default().stop_when(|| false));
        assert!(cadical.solve(&[Lit(1)]).unwrap());
        assert!(cadical.holds(LAST));
        assert!(!cadical.solve(&[Lit(1), !LAST]).unwrap());
        assert!(cadical.is_in_failed_core(!LAST));
    }

    #[test]
    fn a_stop_does_not_wait_for_a_large_solver_to_notice() {
        let caller = thread::current().id();
        let (release, released) = std::sync::mpsc::channel::<()>();
        let released = std::sync::Mutex::new(released);
        // The solver's own thread is stuck in its terminator until the test ends.
        let budget = Budget::default().stop_when(move || {
            if thread::current().id() != caller {
                let _ = released.lock().unwrap().recv();
            }
            true
        });
        let mut cadical = chain(&budget);
        let halt = cadical.solve(&[]).unwrap_err();
        assert!(matches!(halt, Halt::Stopped(Stop::Interrupt)));
        assert!(cadical.solver.is_none());
        drop(release);
    }
}
