//! Any DIMACS solver, run as a program once for each question.
//!
//! Its models are checked, and a run without a verdict is an error, never "unsatisfiable". A run
//! that gives up is [`Stop::Solver`].

use super::command::{Command, RunFiles};
use super::ending::Ending;
use super::fault::{FALSE_MODEL, Fault};
use super::solver::SatSolver;
use crate::base::outcome::{Halt, Stoppable};
use crate::host::watched::Watched;
use crate::sat::clauses::Clauses;
use crate::sat::dimacs;
use crate::sat::lit::Lit;
use crate::sat::verdict::{Assignment, SolverVerdict};
use crate::{Budget, Error, Stop};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::ExitStatus;

pub(super) struct OutsideSolver {
    command: Command,
    budget: Budget,
    clauses: Clauses,
    model: Assignment,
}

/// A run of the program that has ended.
struct FinishedRun<'a> {
    command: &'a Command,
    budget: &'a Budget,
    formula: &'a Clauses,
    files: RunFiles,
    status: ExitStatus,
}

impl OutsideSolver {
    pub fn new(command: &Command, budget: &Budget) -> Self {
        Self {
            command: command.clone(),
            budget: budget.clone(),
            clauses: Clauses::default(),
            model: Assignment::default(),
        }
    }

    /// What the program says of the clauses. A model has been checked.
    fn ask(&self) -> Stoppable<SolverVerdict> {
        let files = RunFiles::new()?;
        self.write_formula(&files.formula())?;
        let status = self.command.solve(&files, &self.budget)?;
        let run = FinishedRun {
            command: &self.command,
            budget: &self.budget,
            formula: &self.clauses,
            files,
            status,
        };
        run.checked_verdict()
    }

    fn write_formula(&self, path: &Path) -> Stoppable<()> {
        let cannot_write = |cause| Error::file("write", path, cause);
        let file = File::create(path).map_err(cannot_write)?;
        let mut out = BufWriter::new(Watched::new(file, &self.budget));
        let written = dimacs::write_bare(&self.clauses, &mut out).and_then(|()| out.flush());
        out.get_ref().stop()?;
        Ok(written.map_err(cannot_write)?)
    }
}

impl SatSolver for OutsideSolver {
    fn add(&mut self, clause: &[Lit]) {
        self.clauses.push(clause);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        let without_assumptions = self.clauses.extent();
        for &assumption in assumptions {
            self.clauses.push(&[assumption]);
        }
        let verdict = self.ask();
        self.clauses.cut_back(without_assumptions);
        match verdict? {
            SolverVerdict::Satisfiable(model) => {
                self.model = model;
                Ok(true)
            }
            SolverVerdict::Unsatisfiable => Ok(false),
            SolverVerdict::Unknown => Err(Stop::Solver.into()),
        }
    }

    fn holds(&mut self, literal: Lit) -> bool {
        self.model.holds(literal)
    }

    /// The program saw the assumptions as clauses, so it may have needed any of them.
    fn is_in_failed_core(&mut self, _: Lit) -> bool {
        true
    }
}

impl FinishedRun<'_> {
    fn checked_verdict(&self) -> Stoppable<SolverVerdict> {
        let Some(ending) = Ending::of(self.status) else {
            return Err(self.fault("failed"));
        };
        if ending == Ending::TimedOut {
            return Ok(SolverVerdict::Unknown);
        }
        let verdict = match self.stated_verdict()? {
            Ok(verdict) if ending.agrees_with(&verdict) => verdict,
            _ if ending == Ending::GaveUpOrFailed => return Err(self.fault("failed")),
            Ok(_) => return Err(self.fault("contradicted its own exit code")),
            Err(fault) => return Err(self.fault(&fault)),
        };
        if let SolverVerdict::Satisfiable(model) = &verdict {
            for clause in self.formula.within(self.budget) {
                if model.satisfies(clause?) {
                    continue;
                }
                if model.is_missing() {
                    return Err(self.fault("said \"satisfiable\" but printed no model"));
                }
                return Err(self.fault(FALSE_MODEL));
            }
        }
        Ok(verdict)
    }

    /// The verdict in the program's answer, or else what is wrong with that.
    fn stated_verdict(&self) -> Result<Result<SolverVerdict, String>, Stop> {
        let answer = self.command.answer_path(&self.files);
        let stated = self.verdict_in(&answer)?;
        // MiniSat may leave its result file empty when it gives up, and say so only as it exits.
        let stdout = self.files.stdout();
        if stated.is_err()
            && answer != stdout
            && let Ok(SolverVerdict::Unknown) = self.verdict_in(&stdout)?
        {
            return Ok(Ok(SolverVerdict::Unknown));
        }
        Ok(stated)
    }

    fn verdict_in(&self, path: &Path) -> Result<Result<SolverVerdict, String>, Stop> {
        let file = match File::open(path) {
            Ok(file) => file,
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
                return Ok(Err("wrote no answer".to_owned()));
            }
            Err(cause) => return Ok(Err(format!("wrote an answer that cannot be read: {cause}"))),
        };
        let mut source = Watched::new(file, self.budget);
        let verdict = SolverVerdict::read(&mut source, self.formula.highest_variable());
        source.stop()?;
        Ok(verdict.map_err(|error| format!("gave no usable answer: {}", error.message())))
    }

    /// The error for what the program did wrong. The hint is its last words on standard error, or
    /// else what is expected of it.
    fn fault(&self, fault: &str) -> Halt {
        let expectation = "it must print `s` and `v` lines, \
                           or write a result file as in 'minisat {cnf} {answer}'";
        Fault::error("solver", self.command, fault, self.status)
            .with_hint(self.files.last_words_or(expectation))
            .into()
    }
}
