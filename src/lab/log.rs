//! The file of a benchmark's runs: JSON lines, added to as each run ends.

use super::trial::Trial;
use crate::base::schema::SCHEMA;
use crate::host::files;
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What a file of runs holds.
#[derive(Default)]
pub(super) struct Contents {
    pub trials: Vec<Trial>,
    /// The bytes that hold them. A last line that a crash cut short is not among these.
    sound_bytes: u64,
    lacks_final_newline: bool,
}

pub(super) fn read(path: &Path) -> Result<Contents> {
    if path.exists() && !path.is_file() {
        return Err(Error::input(format!(
            "{} is not a file of runs",
            path.display()
        )));
    }
    let text = std::fs::read_to_string(path).map_err(|cause| Error::file("read", path, cause))?;
    let mut contents = Contents::default();
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let fault = |what: String| Error::input(format!("{}:{number}: {what}", path.display()));
        let is_unfinished = is_start_of_a_run(line, !contents.trials.is_empty());
        match serde_json::from_str::<Trial>(line.trim_start_matches('\u{feff}')) {
            Ok(trial) if trial.schema > SCHEMA => {
                let schema = trial.schema;
                return Err(fault(format!(
                    "the run has schema {schema}, and this release reads schema {SCHEMA}"
                )));
            }
            Ok(trial) => contents.trials.push(trial),
            Err(_) if line.trim().is_empty() => {}
            Err(cause) if cause.is_eof() && is_unfinished => break,
            Err(cause) => return Err(fault(format!("this is no record of `bench run`: {cause}"))),
        }
        contents.sound_bytes += line.len() as u64;
        contents.lacks_final_newline = !line.ends_with('\n');
    }
    Ok(contents)
}

/// Whether a line is what a crash leaves of a run. Resuming cuts it off, so it must be surely ours:
/// it begins as a run does, and either follows other runs or gets as far as a field of a run's own.
fn is_start_of_a_run(line: &str, follows_runs: bool) -> bool {
    let opening = format!("{{\"schema\":{SCHEMA},\"id\":\"");
    let begins_as_a_run = line.starts_with(&opening) || opening.starts_with(line);
    !line.ends_with('\n') && begins_as_a_run && (follows_runs || line.contains("\",\"answer\":"))
}

pub(super) struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Opens the file for adding to, and gives the runs that it has.
    pub fn resume(path: &Path) -> Result<(Self, Vec<Trial>)> {
        files::refuse_misleading_name(path)?;
        if path
            .metadata()
            .is_ok_and(|file| file.permissions().readonly())
        {
            return Err(Error::file("write", path, "it is read-only"));
        }
        let contents = if path.exists() {
            read(path)?
        } else {
            Contents::default()
        };
        let file =
            open_after(path, &contents).map_err(|cause| Error::file("write", path, cause))?;
        let log = Self {
            file,
            path: path.to_owned(),
        };
        Ok((log, contents.trials))
    }

    pub fn add(&mut self, trial: &Trial) -> Result<()> {
        self.write_line(trial)
            .map_err(|cause| Error::file("write", &self.path, cause))
    }

    /// The line goes out in one write, so that a crash can cut only the last.
    fn write_line(&mut self, trial: &Trial) -> io::Result<()> {
        let mut line = serde_json::to_vec(trial)?;
        line.push(b'\n');
        self.file.write_all(&line)
    }
}

/// Opens the file at the start of a new line after its sound contents.
fn open_after(path: &Path, contents: &Contents) -> io::Result<File> {
    let mut file = File::options().create(true).append(true).open(path)?;
    file.set_len(contents.sound_bytes)?;
    if contents.lacks_final_newline {
        file.write_all(b"\n")?;
    }
    Ok(file)
}
