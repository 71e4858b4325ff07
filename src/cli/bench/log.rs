//! The file of a benchmark's runs: JSON lines, added to as each run ends.

use crate::cli::record::SCHEMA;
use crate::cli::{disagreement, file_error, usage};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use ziggusat::Result;

/// What makes two runs the same job.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub suite: String,
    pub query: String,
    pub contestant: String,
    pub repeat: u32,
    pub shuffle: Option<u64>,
    pub timeout: f64,
    pub puzzle: serde_json::Value,
}

impl Job {
    pub fn key(&self, id: &str) -> String {
        format!("{id} {}", serde_json::to_string(self).unwrap_or_default())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub schema: u32,
    pub id: String,
    /// `solved`, `impossible`, `unknown`, or `skipped` where an encoding does not take the puzzle.
    pub status: String,
    pub answer: Option<String>,
    pub reason: Option<String>,
    pub size: Option<usize>,
    pub engine: String,
    pub encoding: Option<String>,
    pub solver: Option<String>,
    pub solver_version: Option<String>,
    pub ziggusat_version: String,
    pub variables: u64,
    pub clauses: u64,
    pub encode_seconds: f64,
    pub solve_seconds: f64,
    pub seconds: f64,
    #[serde(flatten)]
    pub job: Job,
}

impl Run {
    pub fn is_decided(&self) -> bool {
        matches!(&*self.status, "solved" | "impossible")
    }
}

/// The runs of a file, and how many of its bytes hold them. A last line that a crash cut short is not among them.
pub fn read(path: &Path) -> Result<(Vec<Run>, u64)> {
    if path.exists() && !path.is_file() {
        return Err(usage(format!("{} is not a file of runs", path.display())));
    }
    let text = std::fs::read_to_string(path).map_err(|cause| file_error("read", path, cause))?;
    let (mut runs, mut length) = (Vec::new(), 0);
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let fault = |what: String| usage(format!("{}:{number}: {what}", path.display()));
        match serde_json::from_str::<Run>(line.trim_start_matches('\u{feff}')) {
            Ok(run) if run.schema > SCHEMA => {
                return Err(fault(format!(
                    "the run has schema {}, and this release reads schema {SCHEMA}",
                    run.schema
                )));
            }
            Ok(run) => runs.push(run),
            Err(_) if line.trim().is_empty() => {}
            Err(cause) if cause.is_eof() && !line.ends_with('\n') && line.starts_with('{') => break,
            Err(cause) => return Err(fault(format!("this is no record of `bench run`: {cause}"))),
        }
        length += line.len() as u64;
    }
    Ok((runs, length))
}

pub struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Opens the file for adding to, and gives the runs that it has.
    pub fn resume(path: &Path) -> Result<(Self, Vec<Run>)> {
        let (runs, length) = if path.exists() {
            read(path)?
        } else {
            (Vec::new(), 0)
        };
        let open = || {
            let mut file = File::options().create(true).append(true).open(path)?;
            file.set_len(length)?;
            if std::fs::read(path)?
                .last()
                .is_some_and(|&last| last != b'\n')
            {
                file.write_all(b"\n")?;
            }
            Ok(file)
        };
        let file = open().map_err(|cause: std::io::Error| file_error("write", path, cause))?;
        Ok((
            Self {
                file,
                path: path.to_owned(),
            },
            runs,
        ))
    }

    pub fn add(&mut self, line: &str) -> Result<()> {
        self.file
            .write_all(format!("{line}\n").as_bytes())
            .map_err(|cause| file_error("write", &self.path, cause))
    }
}

/// The first answer to each question, and who gave it.
#[derive(Default)]
pub struct Answers(FxHashMap<String, (String, String)>);

impl Answers {
    /// It is an error for a run to contradict an earlier one.
    pub fn check(&mut self, run: &Run) -> Result<()> {
        let Some(answer) = &run.answer else {
            return Ok(());
        };
        let (first, author) = self
            .0
            .entry(format!("{} {}", run.job.query, run.job.puzzle))
            .or_insert_with(|| (answer.clone(), run.job.contestant.clone()));
        if first == answer {
            return Ok(());
        }
        Err(disagreement(format!(
            "on {} of {}, {author} says {first} and {} says {answer}",
            run.id, run.job.suite, run.job.contestant
        )))
    }
}
