//! The file of a benchmark's runs: JSON lines, added to as each run ends.
//!
//! Several processes may share one file. Each holds its lock only to read what the others have
//! added and to add a run that is not there yet, so no run is recorded twice.

use super::trial::Trial;
use crate::base::schema::SCHEMA;
use crate::host::files;
use crate::{Error, Result};
use indexmap::IndexMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// What has been read of a file of runs.
#[derive(Default)]
struct Contents {
    /// By its key, the first record of each run.
    trials: IndexMap<String, Trial>,
    lines: usize,
    /// The bytes of those lines. A last line that a crash cut short is not among them.
    sound_bytes: u64,
}

impl Contents {
    /// Reads the text that follows the sound bytes, and gives the part of it that is sound too.
    fn extend<'a>(&mut self, text: &'a str, path: &Path) -> Result<&'a str> {
        let mut sound_bytes = 0;
        for line in text.split_inclusive('\n') {
            let number = self.lines + 1;
            let fault = |what: String| Error::input(format!("{}:{number}: {what}", path.display()));
            let is_unfinished = is_start_of_a_run(line, !self.trials.is_empty());
            match serde_json::from_str::<Trial>(line.trim_start_matches('\u{feff}')) {
                Ok(trial) if trial.schema > SCHEMA => {
                    let schema = trial.schema;
                    return Err(fault(format!(
                        "the run has schema {schema}, and this release reads schema {SCHEMA}"
                    )));
                }
                Ok(mut trial) => {
                    trial.update_name();
                    self.trials.entry(trial.key()).or_insert(trial);
                }
                Err(_) if line.trim().is_empty() => {}
                Err(cause) if cause.is_eof() && is_unfinished => break,
                Err(cause) => {
                    return Err(fault(format!("this is no record of `bench run`: {cause}")));
                }
            }
            self.lines += 1;
            sound_bytes += line.len();
        }
        self.sound_bytes += sound_bytes as u64;
        Ok(&text[..sound_bytes])
    }
}

/// The runs of a file, each once.
pub(super) fn read(path: &Path) -> Result<Vec<Trial>> {
    refuse_special_file(path)?;
    let text = std::fs::read_to_string(path).map_err(|cause| Error::file("read", path, cause))?;
    let mut contents = Contents::default();
    contents.extend(&text, path)?;
    Ok(contents.trials.into_values().collect())
}

fn refuse_special_file(path: &Path) -> Result<()> {
    if path.exists() && !path.is_file() {
        return Err(Error::input(format!(
            "{} is not a file of runs",
            path.display()
        )));
    }
    Ok(())
}

/// Whether a line is what a crash leaves of a run. Resuming cuts it off, so it must be surely ours:
/// it begins as a run does, and either follows other runs or gets as far as a field of a run's own.
fn is_start_of_a_run(line: &str, follows_runs: bool) -> bool {
    let opening = format!("{{\"schema\":{SCHEMA},\"id\":\"");
    let begins_as_a_run = line.starts_with(&opening) || opening.starts_with(line);
    !line.ends_with('\n') && begins_as_a_run && (follows_runs || line.contains("\",\"answer\":"))
}

/// The runs so far. The default keeps them in memory only.
#[derive(Default)]
pub(super) struct Log {
    file: Option<(File, PathBuf)>,
    contents: Contents,
}

impl Log {
    /// Opens the file for adding to, and reads the runs that it has.
    pub fn resume(path: &Path) -> Result<Self> {
        files::refuse_misleading_name(path)?;
        refuse_special_file(path)?;
        if path
            .metadata()
            .is_ok_and(|file| file.permissions().readonly())
        {
            return Err(Error::file("write", path, "it is read-only"));
        }
        let file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(path);
        let file = file.map_err(|cause| Error::file("write", path, cause))?;
        let mut log = Self {
            file: Some((file, path.to_owned())),
            contents: Contents::default(),
        };
        log.refresh()?;
        Ok(log)
    }

    /// The runs by their keys.
    pub fn trials(&self) -> &IndexMap<String, Trial> {
        &self.contents.trials
    }

    /// Reads the runs that other processes have added.
    pub fn refresh(&mut self) -> Result<()> {
        if let Some((file, path)) = &self.file {
            LockedFile::new(file, path)?.catch_up(&mut self.contents)?;
        }
        Ok(())
    }

    /// Adds the run unless it is there already, and says whether it did.
    pub fn add(&mut self, trial: &Trial) -> Result<bool> {
        let key = trial.key();
        let Some((file, path)) = &self.file else {
            return Ok(self.contents.trials.insert(key, trial.clone()).is_none());
        };
        let locked = LockedFile::new(file, path)?;
        locked.catch_up(&mut self.contents)?;
        if self.contents.trials.contains_key(&key) {
            return Ok(false);
        }
        // The line goes out in one write, so that a crash can cut only the last.
        let line = serde_json::to_string(trial).expect("a run has only plain fields") + "\n";
        locked.append(&line)?;
        self.contents.extend(&line, path)?;
        Ok(true)
    }
}

/// A file of runs that no other process changes until this is dropped.
struct LockedFile<'a> {
    file: &'a File,
    path: &'a Path,
}

impl<'a> LockedFile<'a> {
    fn new(file: &'a File, path: &'a Path) -> Result<Self> {
        #[cfg(not(target_family = "wasm"))]
        match fs4::FileExt::lock(file) {
            // On a file system without locks, a file serves one process at a time.
            Err(cause) if cause.kind() == io::ErrorKind::Unsupported => {}
            locked => locked.map_err(|cause| Error::file("lock", path, cause))?,
        }
        Ok(Self { file, path })
    }

    /// Reads what is new, and leaves the file ending in a whole line.
    fn catch_up(&self, contents: &mut Contents) -> Result<()> {
        let text = self.text_from(contents.sound_bytes);
        let text = text.map_err(|cause| Error::file("read", self.path, cause))?;
        let sound = contents.extend(&text, self.path)?;
        if sound.len() < text.len() {
            let cut = self.file.set_len(contents.sound_bytes);
            cut.map_err(|cause| Error::file("write", self.path, cause))?;
        }
        if !sound.is_empty() && !sound.ends_with('\n') {
            self.append("\n")?;
            contents.sound_bytes += 1;
        }
        Ok(())
    }

    fn text_from(&self, start: u64) -> io::Result<String> {
        let mut file = self.file;
        if file.metadata()?.len() < start {
            return Err(io::Error::other(
                "it has been cut short during the benchmark",
            ));
        }
        file.seek(SeekFrom::Start(start))?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        Ok(text)
    }

    fn append(&self, text: &str) -> Result<()> {
        let mut file = self.file;
        let written = file.write_all(text.as_bytes());
        written.map_err(|cause| Error::file("write", self.path, cause))
    }
}

impl Drop for LockedFile<'_> {
    fn drop(&mut self) {
        // Closing the file unlocks it too.
        #[cfg(not(target_family = "wasm"))]
        let _ = fs4::FileExt::unlock(self.file);
    }
}
