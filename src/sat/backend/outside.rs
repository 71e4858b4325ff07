//! Any DIMACS solver, run as a program once for each question.
//!
//! Its models are checked, and a run without a verdict is an error, never "unsatisfiable".

use super::command::{Command, RunFiles};
use super::solver::SatSolver;
use crate::base::outcome::Stoppable;
use crate::sat::clauses::Clauses;
use crate::sat::dimacs;
use crate::sat::lit::Lit;
use crate::sat::verdict::{Assignment, Verdict};
use crate::{Budget, Error};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::ExitStatus;

// The exit codes of the SAT competition. Some solvers exit with 0 whatever they find.
const EXIT_SATISFIABLE: i32 = 10;
const EXIT_UNSATISFIABLE: i32 = 20;

pub(super) struct OutsideSolver {
    command: Command,
    budget: Budget,
    clauses: Clauses,
    model: Assignment,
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

    /// A model of the formula, or `None` if the program says that there is none.
    fn find_model(&self, formula: &Clauses) -> Stoppable<Option<Assignment>> {
        let files = RunFiles::new()?;
        let path = files.formula();
        write_formula(formula, &path).map_err(|cause| Error::file("write", &path, cause))?;
        let status = self.command.solve(&files, &self.budget)?;
        read_model(formula, status, &self.command.answer_path(&files)).map_err(|fault| {
            let message = format!("the solver `{}` {fault} ({status})", self.command);
            Error::environment(message).with_hint(hint(&files)).into()
        })
    }
}

impl SatSolver for OutsideSolver {
    fn add(&mut self, clause: &[Lit]) {
        self.clauses.push(clause);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        let mut formula = self.clauses.clone();
        for &assumption in assumptions {
            formula.push(&[assumption]);
        }
        let Some(model) = self.find_model(&formula)? else {
            return Ok(false);
        };
        self.model = model;
        Ok(true)
    }

    fn holds(&mut self, literal: Lit) -> bool {
        self.model.holds(literal)
    }

    /// The program saw the assumptions as clauses, so it may have needed any of them.
    fn is_in_failed_core(&mut self, _: Lit) -> bool {
        true
    }
}

fn write_formula(formula: &Clauses, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    dimacs::write_bare(formula, &mut file)?;
    file.flush()
}

/// The checked model in a finished run's answer, or else what the program did wrong.
fn read_model(
    formula: &Clauses,
    status: ExitStatus,
    answer: &Path,
) -> Result<Option<Assignment>, String> {
    if !matches!(
        status.code(),
        Some(0 | EXIT_SATISFIABLE | EXIT_UNSATISFIABLE)
    ) {
        return Err("failed".to_owned());
    }
    let Ok(file) = File::open(answer) else {
        return Err("wrote no answer".to_owned());
    };
    let verdict = Verdict::read(BufReader::new(file), formula.highest_variable())
        .map_err(|error| format!("gave no usable answer: {}", error.message()))?;
    match verdict {
        Verdict::Satisfiable(model) => {
            if !formula.iter().all(|clause| model.satisfies(clause)) {
                return Err("gave a model that does not satisfy the formula".to_owned());
            }
            Ok(Some(model))
        }
        Verdict::Unsatisfiable => {
            if status.code() == Some(EXIT_SATISFIABLE) {
                return Err("contradicted its own exit code".to_owned());
            }
            Ok(None)
        }
        Verdict::Unknown => Err("gave up".to_owned()),
    }
}

/// The program's last words on standard error, or else what is expected of it.
fn hint(files: &RunFiles) -> String {
    let stderr = fs::read_to_string(files.stderr()).unwrap_or_default();
    match stderr.lines().rfind(|line| !line.trim().is_empty()) {
        Some(line) => format!("it said: {:.200}", line.trim()),
        None => "it must print `s` and `v` lines, \
                 or write a result file as in 'minisat {cnf} {answer}'"
            .to_owned(),
    }
}
