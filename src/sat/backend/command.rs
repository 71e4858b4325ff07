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
/// Programs that run another, and whose own version is never the solver's.
const WRAPPERS: &str = "bash chrt dash env gtimeout ionice java nice node nohup numactl perl \
    prlimit python ruby runlim runsolver setsid sh stdbuf taskset time timeout zsh";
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
            Some(_) => Err(Error::input("the command is empty")),
            None => Err(Error::input(format!(
                "the command `{text}` has an unclosed quote"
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
    /// The first line that the solver prints for `--version`, if it takes that flag.
    ///
    /// The solver may stand behind wrappers, as in `timeout 5 cadical -q`. So each word that could
    /// name it is asked, the last first, with the words before it left in place.
    pub(super) fn version(&self) -> Option<String> {
        let of_program = self.version_up_to(0);
        let has_placeholder =
            |word: &str| word.contains(FORMULA_PLACEHOLDER) || word.contains(ANSWER_PLACEHOLDER);
        let end = self.words.iter().position(|word| has_placeholder(word));
        for index in (1..end.unwrap_or(self.words.len())).rev() {
            if could_name_a_solver(&self.words[index]) {
                let version = self.version_up_to(index);
                // After an argument of its own, it is still the first program that answers.
                if version.is_some() && version != of_program {
                    return version;
                }
            }
        }
        if is_wrapper(&self.words[0]) {
            return None;
        }
        of_program
    }

    /// What `--version` gives after the word at this index.
    fn version_up_to(&self, index: usize) -> Option<String> {
        let mut arguments = self.words[1..=index].to_vec();
        arguments.push("--version".to_owned());
        let files = RunFiles::new().ok()?;
        let budget = Budget::default().timeout(VERSION_TIMEOUT).started();
        let status = self
            .run("solver", &arguments, Stdio::null(), &files, &budget)
            .ok()?;
        let text = excerpt(&files.stdout(), 0).ok()?;
        let line = text.lines().next()?.trim();
        // A script that ignores its arguments prints a verdict instead.
        let has_number = line.contains(|c: char| c.is_ascii_digit());
        if status.success() && has_number {
            Some(line.to_owned())
        } else {
            None
        }
    }

    /// Runs the program as an encoder, with `input` on its standard input, and gives `read` what
    /// it has printed.
    #[cfg(feature = "lab")]
    pub(crate) fn encode<T>(
        &self,
        input: &str,
        budget: &Budget,
        read: impl FnOnce(File) -> Stoppable<T>,
    ) -> Stoppable<T> {
        use super::fault::Fault;

        crate::host::process::check_available()?;
        let files = RunFiles::new()?;
        let open = |path: &Path| File::open(path).map_err(|cause| Error::file("read", path, cause));
        let path = files.0.path().join("puzzle.json");
        std::fs::write(&path, input).map_err(|cause| Error::file("write", &path, cause))?;
        let stdin = open(&path)?.into();
        let status = self.run("encoder", &self.words[1..], stdin, &files, budget)?;
        if status.success() {
            return read(open(&files.stdout())?);
        }
        let hint = "it must read a puzzle's JSON, print DIMACS and exit with 0";
        let error = Fault::error("encoder", self, "failed", status);
        Err(error.with_hint(files.last_words_or(hint)).into())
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
        self.run("solver", &arguments, Stdio::null(), files, budget)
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
        role: &str,
        arguments: &[String],
        stdin: Stdio,
        files: &RunFiles,
        budget: &Budget,
    ) -> Stoppable<ExitStatus> {
        let program = &self.words[0];
        let mut command = process::Command::new(program);
        command
            .args(arguments)
            .stdin(stdin)
            .stdout(files.create(&files.stdout())?)
            .stderr(files.create(&files.stderr())?);
        let mut running = Running::start(&mut command, Some(files.0.path())).map_err(|cause| {
            Error::environment(format!("cannot start the {role} `{program}`: {cause}"))
        })?;
        running.wait(budget)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }
}

fn is_wrapper(word: &str) -> bool {
    let name = word.rsplit('/').next().unwrap_or(word);
    // An interpreter's name may end in its version, as in `python3.12`.
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    WRAPPERS.split_whitespace().any(|wrapper| wrapper == name)
}

fn could_name_a_solver(word: &str) -> bool {
    let is_option_or_number = word.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    let is_assignment = word.contains('=');
    !is_option_or_number && !is_assignment && !is_wrapper(word)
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

    /// A hint: the program's last words on standard error, or else what is expected of it.
    pub fn last_words_or(&self, expectation: &str) -> String {
        match self.last_complaint() {
            Some(line) => format!("it said: {line:.200}"),
            None => expectation.to_owned(),
        }
    }

    /// The last line that the program wrote to standard error.
    fn last_complaint(&self) -> Option<String> {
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
