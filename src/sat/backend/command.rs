//! Any DIMACS solver, run as a program. Its models are checked, and a run without a verdict is an error.

use super::solver::SatSolver;
use crate::base::outcome::Stoppable;
use crate::host::process::Running;
use crate::sat::clauses::Clauses;
use crate::sat::dimacs;
use crate::sat::lit::Lit;
use crate::sat::verdict::{Assignment, Verdict};
use crate::{Budget, Error, Result};
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{self, ExitStatus, Stdio};
use std::time::Duration;
use std::{fmt, str::FromStr};

/// The command line of an outside solver, such as `kissat -q` or `minisat {cnf} {answer}`.
///
/// It is split into words as a shell would, and started without one. `{cnf}` stands for the formula's
/// path, which is otherwise appended; `{answer}` stands for a result file, without which the answer is
/// read from standard output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    text: String,
    words: Vec<String>,
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match shlex::split(text) {
            Some(words) if !words.is_empty() => Ok(Self {
                text: text.trim().to_owned(),
                words,
            }),
            Some(_) => Err(Error::input("the solver command is empty")),
            None => Err(Error::input(format!(
                "the solver command `{text}` has an unclosed quote"
            ))),
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Command {
    pub(super) fn version(&self) -> Option<String> {
        let folder = tempfile::tempdir().ok()?;
        let budget = Budget::default().timeout(Duration::from_secs(2)).started();
        self.run(&["--version".to_owned()], folder.path(), &budget)
            .ok()
            .filter(ExitStatus::success)?;
        let text = fs::read_to_string(folder.path().join(STDOUT)).ok()?;
        Some(text.lines().next()?.trim().to_owned())
    }

    /// Runs the program to its end, with its two output streams in files of `folder`.
    fn run(&self, arguments: &[String], folder: &Path, budget: &Budget) -> Stoppable<ExitStatus> {
        let capture = |name: &str| {
            File::create(folder.join(name)).map_err(|cause| Error::file("write in", folder, cause))
        };
        let mut command = process::Command::new(&self.words[0]);
        command
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(capture(STDOUT)?)
            .stderr(capture(STDERR)?);
        let mut running = Running::start(&mut command).map_err(|cause| {
            Error::environment(format!(
                "cannot start the solver `{}`: {cause}",
                self.words[0]
            ))
        })?;
        running.wait(budget)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }
}

const STDOUT: &str = "stdout";
const STDERR: &str = "stderr";

pub(super) struct Outside {
    command: Command,
    budget: Budget,
    clauses: Clauses,
    model: Assignment,
}

impl Outside {
    pub fn new(command: &Command, budget: &Budget) -> Self {
        Self {
            command: command.clone(),
            budget: budget.clone(),
            clauses: Clauses::default(),
            model: Assignment::default(),
        }
    }

    fn ask(&self, formula: &Clauses) -> Stoppable<Option<Assignment>> {
        let folder = tempfile::Builder::new().prefix("ziggusat-").tempdir();
        let folder = folder.map_err(|cause| {
            Error::environment(format!("cannot make a temporary folder: {cause}"))
        })?;
        let (cnf, result) = (
            folder.path().join("formula.cnf"),
            folder.path().join("answer"),
        );
        write_formula(formula, &cnf).map_err(|cause| Error::file("write", &cnf, cause))?;

        let fill = |word: &String| {
            word.replace("{cnf}", &cnf.to_string_lossy())
                .replace("{answer}", &result.to_string_lossy())
        };
        let mut arguments: Vec<String> = self.command.words[1..].iter().map(fill).collect();
        if !self.command.mentions("{cnf}") {
            arguments.push(cnf.to_string_lossy().into_owned());
        }
        let status = self.command.run(&arguments, folder.path(), &self.budget)?;

        let failure = |what: &str| {
            let error =
                Error::environment(format!("the solver `{}` {what} ({status})", self.command));
            let complaint = fs::read_to_string(folder.path().join(STDERR)).unwrap_or_default();
            match complaint.lines().rfind(|line| !line.trim().is_empty()) {
                Some(line) => error.with_hint(format!("it said: {:.200}", line.trim())),
                None => error.with_hint(
                    "it must print `s` and `v` lines, or write a result file as in 'minisat {cnf} {answer}'",
                ),
            }
        };
        if !matches!(status.code(), Some(0 | 10 | 20)) {
            return Err(failure("failed").into());
        }
        let source = if self.command.mentions("{answer}") {
            result
        } else {
            folder.path().join(STDOUT)
        };
        let file = File::open(source).map_err(|_| failure("wrote no answer"))?;
        let answer = Verdict::read(BufReader::new(file), formula.highest_variable());
        match answer
            .map_err(|error| failure(&format!("gave no usable answer: {}", error.message())))?
        {
            Verdict::Satisfiable(model) if formula.iter().all(|clause| model.satisfies(clause)) => {
                Ok(Some(model))
            }
            Verdict::Satisfiable(_) => {
                Err(failure("gave a model that does not satisfy the formula").into())
            }
            Verdict::Unsatisfiable if status.code() != Some(10) => Ok(None),
            Verdict::Unsatisfiable => Err(failure("contradicted its own exit code").into()),
            Verdict::Unknown => Err(failure("gave up").into()),
        }
    }
}

fn write_formula(formula: &Clauses, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    dimacs::write_bare(formula, &mut file)?;
    file.flush()
}

impl SatSolver for Outside {
    fn add(&mut self, clause: &[Lit]) {
        self.clauses.push(clause);
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        let mut formula = self.clauses.clone();
        for &assumption in assumptions {
            formula.push(&[assumption]);
        }
        Ok(self
            .ask(&formula)?
            .map(|model| self.model = model)
            .is_some())
    }

    fn holds(&mut self, literal: Lit) -> bool {
        self.model.holds(literal)
    }

    fn is_in_failed_core(&mut self, _: Lit) -> bool {
        true
    }
}
