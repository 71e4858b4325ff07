//! One run of the program: its budget, its output, and how it ends.

use super::console::Console;
use super::exit::Exit;
use super::flags::{GeneralFlags, respelt};
use super::output::{BUFFER_BYTES, Ending, Output};
use super::paths::is_same_file;
use super::{signals, text};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use ziggusat::{Budget, Progress, Result, Threads};

/// How often output is flushed and progress is drawn.
const TICK: Duration = Duration::from_millis(50);
/// How long the engines get to stop by themselves.
const GRACE: Duration = Duration::from_millis(600);

/// Gives the help of the command that was called.
pub type Help = Box<dyn Fn() -> String + Sync>;

pub struct Session {
    pub flags: GeneralFlags,
    pub budget: Budget,
    pub output: Arc<Output>,
    pub console: Arc<Console>,
    help: Help,
    /// Whether the output is one document, of which a part is of no use.
    is_document: AtomicBool,
    /// Whether anything other than an error has been given.
    has_results: AtomicBool,
    /// Whether the file of `-o` is one from which puzzles are read.
    output_is_input: AtomicBool,
    /// Raised by a signal, and when the output cannot be written.
    cancelled: Arc<AtomicBool>,
    /// Raised by a signal only.
    interrupted: Arc<AtomicBool>,
}

impl Session {
    /// Runs a command, and gives the exit code.
    pub fn run(
        flags: GeneralFlags,
        help: Help,
        command: impl FnOnce(&Self) -> Result<Exit>,
    ) -> Exit {
        let console = Arc::new(Console::new(flags.quiet));
        let session = match Self::new(flags, help, Arc::clone(&console)) {
            Ok(session) => session,
            Err(error) => {
                console.error(&error);
                return error.kind().into();
            }
        };
        let (running, ended) = mpsc::channel::<()>();
        let result = thread::scope(|scope| {
            scope.spawn(|| session.watch(ended));
            // Dropping the sender, even in a panic, ends the watch.
            let _running = running;
            command(&session)
        });
        session.end(result)
    }

    fn new(flags: GeneralFlags, help: Help, console: Arc<Console>) -> Result<Self> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let interrupted = Arc::new(AtomicBool::new(false));
        signals::raise_on_interrupt(&[&interrupted, &cancelled]);
        let output = Output::open(
            flags.output.as_deref(),
            flags.binary_extension,
            Arc::clone(&console),
            Arc::clone(&cancelled),
        )?;
        let output = Arc::new(output);
        let listener = listener(Arc::clone(&console), Arc::clone(&output), flags.stats);
        Ok(Self {
            budget: budget(&flags)
                .cancel_flag(Arc::clone(&cancelled))
                .on_progress(listener),
            flags,
            output,
            console,
            help,
            is_document: AtomicBool::new(false),
            has_results: AtomicBool::new(false),
            output_is_input: AtomicBool::new(false),
            cancelled,
            interrupted,
        })
    }

    pub fn print_help(&self) {
        self.console.print(&(self.help)());
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Says that the output will be one document, which is kept only if it is whole.
    pub fn expect_document(&self) {
        self.is_document.store(true, Relaxed);
    }

    pub fn is_document(&self) -> bool {
        self.is_document.load(Relaxed)
    }

    /// Says that puzzles are read from this file, so that the output does not destroy them.
    pub fn note_input(&self, path: &Path) {
        if self
            .flags
            .output
            .as_deref()
            .is_some_and(|output| is_same_file(output, path))
        {
            self.output_is_input.store(true, Relaxed);
        }
    }

    pub fn count_result(&self) {
        self.has_results.store(true, Relaxed);
    }

    /// Writes the one document of the output, until the run is cancelled.
    pub fn write_document(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Exit {
        self.expect_document();
        self.count_result();
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, UntilCancelled(self));
        match content(&mut out).and_then(|()| out.flush()) {
            // What cancelled the run is reported at its end.
            Err(cause) if !self.is_cancelled() => {
                self.console.error_at(&cause.to_string(), None, None);
                Exit::Bad
            }
            _ => Exit::Yes,
        }
    }

    /// Keeps output and progress moving, and ends a cancelled run whose threads are stuck, as in
    /// reading a terminal.
    fn watch(&self, ended: Receiver<()>) {
        let mut cancelled_at = None;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if self.is_cancelled()
                && cancelled_at.get_or_insert_with(Instant::now).elapsed() > GRACE
            {
                let exit = if self.output.is_busy() {
                    Exit::Interrupted
                } else {
                    self.end(Ok(Exit::Yes))
                };
                std::process::exit(exit as i32);
            }
            self.output.flush_if_idle();
            self.console.tick();
        }
    }

    fn end(&self, result: Result<Exit>) -> Exit {
        self.console.activity().erase();
        let closed = self.output.close(self.ending(&result));
        let mut exit = Exit::Yes;
        for result in [result, closed.map(|()| Exit::Yes)] {
            exit = exit.max(result.unwrap_or_else(|error| {
                self.console.error(&error);
                error.kind().into()
            }));
        }
        if self.interrupted.load(Relaxed) {
            Exit::Interrupted
        } else {
            exit
        }
    }

    fn ending(&self, result: &Result<Exit>) -> Ending {
        let has_results = self.has_results.load(Relaxed);
        let has_run_to_the_end = result.is_ok() && !self.interrupted.load(Relaxed);
        let has_answered_all = has_run_to_the_end && matches!(result, Ok(Exit::Yes | Exit::No));
        let has_answered_whole_input = has_answered_all && self.flags.shard.is_none();
        let would_lose_puzzles = self.output_is_input.load(Relaxed) && !has_answered_whole_input;
        // A shard without a puzzle has a whole list of no results, but no document.
        let is_whole = has_answered_all && (has_results || !self.is_document());
        if !is_whole && (self.is_document() || !has_results) {
            Ending::Useless
        } else if would_lose_puzzles {
            Ending::Partial
        } else if is_whole {
            Ending::Complete
        } else if has_run_to_the_end {
            Ending::Mixed
        } else {
            Ending::Partial
        }
    }
}

fn budget(flags: &GeneralFlags) -> Budget {
    let jobs = match flags.jobs {
        Some(jobs) => usize::from(jobs),
        None => thread::available_parallelism().map_or(1, usize::from),
    };
    let mut budget = Budget::default().threads(Threads::new(jobs));
    if let Some(timeout) = flags.timeout {
        budget = budget.timeout(timeout);
    }
    if let Some(megabytes) = flags.memory {
        let bytes = u64::from(megabytes) << 20;
        budget = budget.memory(usize::try_from(bytes).unwrap_or(usize::MAX));
    }
    budget
}

fn listener(
    console: Arc<Console>,
    output: Arc<Output>,
    wants_stats: bool,
) -> impl Fn(Progress<'_>) + Send + Sync {
    move |progress| match progress {
        Progress::Note(note) => console.note(&respelt(note)),
        Progress::Warning(warning) => {
            output.flush();
            console.warning(&respelt(warning));
        }
        Progress::Building { done, total, .. } => {
            console
                .activity()
                .set_task("building a pattern database", done, total);
        }
        Progress::Working {
            task, done, total, ..
        } => console.activity().set_task(task, done, total),
        Progress::Searching {
            id,
            lower_bound,
            hint,
            ..
        } => console.activity().raise_bound(id, lower_bound, hint),
        Progress::Searched {
            id, stats, seconds, ..
        } => {
            console.activity().end_search(id);
            if wants_stats {
                output.flush();
                console.print(&text::statistics(id, stats, seconds));
            }
        }
        _ => {}
    }
}

/// The session's output, as a writer that fails once the run is cancelled.
struct UntilCancelled<'a>(&'a Session);

impl Write for UntilCancelled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        self.0.output.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
