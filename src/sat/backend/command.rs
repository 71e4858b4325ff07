//! The command line of an outside solver, and running it.

use crate::base::outcome::Stoppable;
use crate::host::process::Running;
use crate::{Budget, Error, Result};
use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{self, ExitStatus, Stdio};
use std::str::FromStr;
use std::time::Duration;
use tempfile::TempDir;

const FORMULA_PLACEHOLDER: &str = "{cnf}";
const ANSWER_PLACEHOLDER: &str = "{answer}";
const VERSION_TIMEOUT: Duration = Duration::from_secs(2);
/// A program may print gigabytes, so no more than this is read to find a line to show.
const EXCERPT_BYTES: u64 = 64 << 10;

/// The command line of an outside solver, such as `kissat -q` or `minisat {cnf} {answer}`.
///
/// It is split into words as a shell would, and started without one. `{cnf}` stands for the
/// formula's path, which is otherwise appended; `{answer}` stands for a result file, without which
/// the answer is read from standard output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    text: String,
    /// The program, then its arguments. Never empty.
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
    /// The first line that the program prints for `--version`, if it takes that flag.
    pub(super) fn version(&self) -> Option<String> {
        let files = RunFiles::new().ok()?;
        let budget = Budget::default().timeout(VERSION_TIMEOUT).started();
        let status = self.run(&["--version".to_owned()], &files, &budget).ok()?;
        if !status.success() {
            return None;
        }
        let text = excerpt(&files.stdout(), 0).ok()?;
        Some(text.lines().next()?.trim().to_owned())
    }

    /// Runs the program on the formula in `files`.
    pub(super) fn solve(&self, files: &RunFiles, budget: &Budget) -> Stoppable<ExitStatus> {
        let formula = files.formula().to_string_lossy().into_owned();
        let answer = files.answer().to_string_lossy().into_owned();
        let mut arguments = Vec::new();
        for word in &self.words[1..] {
            let word = word.replace(FORMULA_PLACEHOLDER, &formula);
            arguments.push(word.replace(ANSWER_PLACEHOLDER, &answer));
        }
        if !self.mentions(FORMULA_PLACEHOLDER) {
            arguments.push(formula);
        }
        self.run(&arguments, files, budget)
    }

    /// Where `solve` leaves the program's answer.
    pub(super) fn answer_path(&self, files: &RunFiles) -> PathBuf {
        if self.mentions(ANSWER_PLACEHOLDER) {
            files.answer()
        } else {
            files.stdout()
        }
    }

    /// Runs the program to its end. Its output goes to files, so that no full pipe can block it.
    fn run(
        &self,
        arguments: &[String],
        files: &RunFiles,
        budget: &Budget,
    ) -> Stoppable<ExitStatus> {
        let program = &self.words[0];
        let mut command = process::Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(files.create(&files.stdout())?)
            .stderr(files.create(&files.stderr())?);
        let mut running = Running::start(&mut command, Some(files.0.path())).map_err(|cause| {
            Error::environment(format!("cannot start the solver `{program}`: {cause}"))
        })?;
        running.wait(budget)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }
}

/// The files of one run of a program, in a temporary folder that is removed with this value.
pub(super) struct RunFiles(TempDir);

impl RunFiles {
    pub fn new() -> Result<Self> {
        match tempfile::Builder::new().prefix("ziggusat-").tempdir() {
            Ok(folder) => Ok(Self(folder)),
            Err(cause) => Err(Error::environment(format!(
                "cannot make a temporary folder: {cause}"
            ))),
        }
    }

    pub fn formula(&self) -> PathBuf {
        self.0.path().join("formula.cnf")
    }

    /// The last line that the program wrote to standard error.
    pub fn last_complaint(&self) -> Option<String> {
        let length = self.stderr().metadata().ok()?.len();
        let tail = excerpt(&self.stderr(), length.saturating_sub(EXCERPT_BYTES)).ok()?;
        let line = tail.lines().rfind(|line| !line.trim().is_empty())?;
        Some(line.trim().to_owned())
    }

    fn stderr(&self) -> PathBuf {
        self.0.path().join("stderr")
    }

    pub fn stdout(&self) -> PathBuf {
        self.0.path().join("stdout")
    }

    fn answer(&self) -> PathBuf {
        self.0.path().join("answer")
    }

    fn create(&self, path: &Path) -> Result<File> {
        File::create(path).map_err(|cause| Error::file("write in", self.0.path(), cause))
    }
}

/// Freeing gigabytes of output takes time, in which an interrupted program may exit.
/// Unix frees an open file only when it is closed, so the names can all go first.
#[cfg(unix)]
impl Drop for RunFiles {
    fn drop(&mut self) {
        let mut held_open = Vec::new();
        for path in [self.formula(), self.answer(), self.stdout(), self.stderr()] {
            // Opening a pipe could block.
            if path.is_file() {
                held_open.push(File::open(path));
            }
        }
        // If this fails, `TempDir` tries again.
        let _ = std::fs::remove_dir_all(self.0.path());
    }
}

/// A piece of a file's text, from this byte on.
fn excerpt(path: &Path, start: u64) -> io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.take(EXCERPT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
