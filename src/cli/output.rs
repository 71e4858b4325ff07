//! Where results go, in input order whichever thread has them first.
//!
//! Each job has a ticket. A finished job leaves its text for later and moves on; one with much to say waits for
//! its turn and then streams. Both are bounded, so memory does not grow with the batch.

use super::console::Console;
use super::files::{file_error, open_device};
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use ziggusat::{Result, WholeFile};

/// What a job has to say on standard output and standard error.
#[derive(Default)]
pub struct Text {
    pub out: Vec<u8>,
    pub err: String,
}

enum Sink {
    Stream(BufWriter<Box<dyn Write + Send>>),
    File(WholeFile, PathBuf),
    Closed,
}

struct State {
    sink: Sink,
    failure: Option<io::Error>,
    has_content: bool,
    turn: usize,
    parked: BTreeMap<usize, Text>,
    parked_bytes: usize,
    waiters: usize,
}

pub struct Output {
    state: Mutex<State>,
    moved_on: Condvar,
    console: Arc<Console>,
    /// Raised when writing fails, to stop the work.
    cancel: Arc<AtomicBool>,
}

const MOST_PARKED: usize = 4 << 20;

impl Output {
    pub fn open(
        path: Option<&Path>,
        console: Arc<Console>,
        cancel: Arc<AtomicBool>,
    ) -> Result<Self> {
        let stream =
            |stream: Box<dyn Write + Send>| Sink::Stream(BufWriter::with_capacity(1 << 16, stream));
        let sink = match path.filter(|&path| path != Path::new("-")) {
            None => stream(Box::new(io::stdout())),
            Some(path) => match open_device(path)? {
                Some(device) => stream(Box::new(device)),
                None => Sink::File(WholeFile::create(path)?, path.to_owned()),
            },
        };
        let state = State {
            sink,
            failure: None,
            has_content: false,
            turn: 0,
            parked: BTreeMap::new(),
            parked_bytes: 0,
            waiters: 0,
        };
        Ok(Self {
            state: Mutex::new(state),
            moved_on: Condvar::new(),
            console,
            cancel,
        })
    }

    fn wait_until(&self, ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.waiters += 1;
        state = self
            .moved_on
            .wait_while(state, |state| !ready(state))
            .unwrap_or_else(PoisonError::into_inner);
        state.waiters -= 1;
        state
    }

    /// Writes part of a job's text if it is the job's turn, or with `wait` once it is.
    pub fn stream(&self, ticket: usize, text: &mut Text, wait: bool) {
        let mut state = self.wait_until(|state| !wait || state.turn == ticket);
        if state.turn == ticket {
            self.write(&mut state, text);
        }
    }

    /// Takes the rest of a job's text.
    pub fn finish(&self, ticket: usize, mut text: Text) {
        let weight = |text: &Text| text.out.capacity() + text.err.capacity() + size_of::<Text>();
        let mut state =
            self.wait_until(|state| state.turn == ticket || state.parked_bytes < MOST_PARKED);
        if state.turn != ticket {
            state.parked_bytes += weight(&text);
            state.parked.insert(ticket, text);
            return;
        }
        loop {
            self.write(&mut state, &mut text);
            state.turn += 1;
            let turn = state.turn;
            let Some(next) = state.parked.remove(&turn) else {
                break;
            };
            state.parked_bytes -= weight(&next);
            text = next;
        }
        if state.waiters > 0 {
            self.moved_on.notify_all();
        }
    }

    fn write(&self, state: &mut State, text: &mut Text) {
        state.has_content |= !text.out.is_empty();
        self.attempt(state, |sink| sink.write_all(&text.out));
        if !text.err.is_empty() {
            self.console
                .aside(|| self.attempt(state, |sink| sink.flush()));
            self.console.print(&std::mem::take(&mut text.err));
        }
        text.out.clear();
    }

    fn attempt(&self, state: &mut State, action: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let result = match &mut state.sink {
            Sink::Stream(stream) if state.failure.is_none() => action(stream),
            Sink::File(file, _) if state.failure.is_none() => action(file),
            _ => Ok(()),
        };
        if let Err(failure) = result {
            state.failure = Some(failure);
            self.cancel.store(true, Relaxed);
        }
    }

    /// Lets a reader see what there is so far, unless a writer is busy.
    pub fn flush(&self) {
        if let Ok(mut state) = self.state.try_lock()
            && matches!(&state.sink, Sink::Stream(stream) if !stream.buffer().is_empty())
        {
            self.console
                .aside(|| self.attempt(&mut state, |sink| sink.flush()));
        }
    }

    /// Whether a writer is stuck, as on a pipe that nobody reads.
    pub fn is_busy(&self) -> bool {
        self.state.try_lock().is_err()
    }

    /// Ends the output. A file that was there before is replaced only by the results of a whole run.
    pub fn close(&self, ending: Ending) -> Result<()> {
        let mut state = self.wait_until(|_| true);
        self.attempt(&mut state, |sink| sink.flush());
        match (
            std::mem::replace(&mut state.sink, Sink::Closed),
            state.failure.take(),
        ) {
            (_, Some(failure)) if failure.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            (Sink::File(_, path), Some(failure)) => Err(file_error("write", &path, failure)),
            (_, Some(failure)) => Err(file_error("write", Path::new("the output"), failure)),
            (Sink::File(file, path), None) => match ending {
                Ending::Spoilt => Ok(()),
                Ending::Failed | Ending::CutShort if !state.has_content => Ok(()),
                Ending::CutShort if path.exists() => {
                    let mut name = path.into_os_string();
                    name.push(".partial");
                    self.console
                        .note(&format!("the results so far are in {}", name.display()));
                    file.commit_as(name)
                }
                _ => file.commit(),
            },
            _ => Ok(()),
        }
    }
}

/// How a run ended, as far as its file is concerned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Complete,
    /// Some puzzles gave errors; the others have their results.
    Failed,
    /// Interrupted between whole results.
    CutShort,
    /// Nothing of use was written.
    Spoilt,
}
