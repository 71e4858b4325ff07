//! Where results go: standard output, or the file of `-o`.
//!
//! The first failed write raises the cancel flag, and is reported when the output is closed.

use super::console::Console;
use super::flags::file_error;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use ziggusat::{OutputFile, Result};

pub const BUFFER_BYTES: usize = 1 << 16;

/// How a run ended, as far as its file is concerned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Every puzzle has its result.
    Complete,
    /// Some puzzles are unknown or gave errors; the others have their results.
    Mixed,
    /// It was interrupted between whole results, or the file is an input of which some puzzles have
    /// no result.
    Partial,
    /// Nothing of use was written.
    Useless,
}

enum Sink {
    Stdout(BufWriter<Stdout>),
    File(OutputFile, PathBuf),
    Closed,
}

struct OutputState {
    sink: Sink,
    failure: Option<io::Error>,
    has_content: bool,
    /// Whether a reader is yet to see some of what has been written.
    needs_flush: bool,
}

pub struct Output {
    state: Mutex<OutputState>,
    console: Arc<Console>,
    cancel: Arc<AtomicBool>,
}

impl Output {
    /// `extension` is the usual one of what will be written, if that is not text.
    pub fn open(
        path: Option<&Path>,
        extension: Option<&str>,
        console: Arc<Console>,
        cancel: Arc<AtomicBool>,
    ) -> Result<Self> {
        let sink = match path {
            Some(path) if path != Path::new("-") => {
                Sink::File(OutputFile::create_for(path, extension)?, path.to_owned())
            }
            _ => Sink::Stdout(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())),
        };
        let state = OutputState {
            sink,
            failure: None,
            has_content: false,
            needs_flush: false,
        };
        Ok(Self {
            state: Mutex::new(state),
            console,
            cancel,
        })
    }

    fn lock(&self) -> MutexGuard<'_, OutputState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self, bytes: &[u8]) {
        let mut state = self.lock();
        state.has_content |= !bytes.is_empty();
        state.needs_flush = match &state.sink {
            Sink::File(file, _) => file.is_stream(),
            _ => true,
        };
        self.attempt(&mut state, |sink| sink.write_all(bytes));
    }

    pub fn line(&self, line: &str) {
        self.write(format!("{line}\n").as_bytes());
    }

    pub fn is_terminal(&self) -> bool {
        match &self.lock().sink {
            Sink::Stdout(stream) => stream.get_ref().is_terminal(),
            Sink::File(file, _) => file.is_terminal(),
            Sink::Closed => false,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.lock().failure.is_some()
    }

    /// Lets a reader see what there is so far, as before something goes to standard error.
    pub fn flush(&self) {
        self.flush_locked(&mut self.lock());
    }

    /// The same, unless a writer is busy.
    pub fn flush_if_idle(&self) {
        if let Ok(mut state) = self.state.try_lock() {
            self.flush_locked(&mut state);
        }
    }

    fn flush_locked(&self, state: &mut OutputState) {
        if std::mem::take(&mut state.needs_flush) {
            self.console
                .without_bar(|| self.attempt(state, |sink| sink.flush()));
        }
    }

    /// Whether a writer is stuck, as on a pipe that nobody reads.
    pub fn is_busy(&self) -> bool {
        self.state.try_lock().is_err()
    }

    fn attempt(
        &self,
        state: &mut OutputState,
        action: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) {
        if state.failure.is_some() {
            return;
        }
        let result = match &mut state.sink {
            Sink::Stdout(stream) => action(stream),
            Sink::File(file, _) => action(file),
            Sink::Closed => Ok(()),
        };
        if let Err(failure) = result {
            state.failure = Some(failure);
            self.cancel.store(true, Relaxed);
        }
    }

    /// Ends the output. A file that was there before is replaced only by the results of a whole
    /// run.
    pub fn close(&self, ending: Ending) -> Result<()> {
        let mut state = self.lock();
        self.attempt(&mut state, |sink| sink.flush());
        let sink = std::mem::replace(&mut state.sink, Sink::Closed);
        match (sink, state.failure.take()) {
            (_, Some(failure)) if failure.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            (Sink::File(_, path), Some(failure)) => Err(file_error("write", &path, failure)),
            (_, Some(failure)) => Err(file_error("write", Path::new("the output"), failure)),
            (Sink::File(file, path), None) if !file.is_stream() => {
                self.keep(file, &path, ending, state.has_content)
            }
            _ => Ok(()),
        }
    }

    fn keep(&self, file: OutputFile, path: &Path, ending: Ending, has_content: bool) -> Result<()> {
        match ending {
            Ending::Useless => Ok(()),
            Ending::Mixed | Ending::Partial if !has_content => Ok(()),
            Ending::Partial if path.exists() => {
                let partial = file.commit_as_partial()?;
                let (path, partial) = (path.display(), partial.display());
                self.console.warning(&format!(
                    "{path} is left as it was, and the results so far are in {partial}"
                ));
                Ok(())
            }
            Ending::Complete | Ending::Mixed | Ending::Partial => file.commit(),
        }
    }
}
