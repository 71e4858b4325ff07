//! One run of the program: its budget, its output, and how it ends.

use super::console::{self, Console};
use super::flags::Common;
use super::output::{Ending, Output, Text};
use super::{Arguments, Exit};
use clap::CommandFactory;
use signal_hook::consts;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use ziggusat::{Budget, Progress, Result, Threads};

pub struct Context {
    pub flags: Common,
    pub output: Output,
    pub console: Arc<Console>,
    pub threads: Threads,
    pub jobs: usize,
    pub budget: Budget,
    pub colour: bool,
    /// The next place in the output's order.
    pub tickets: AtomicUsize,
    /// Whether the output is one document, of which a part is of no use.
    pub is_document: AtomicBool,
    /// Whether any job has given something other than an error.
    pub has_results: AtomicBool,
    /// The names of the subcommands that were called.
    path: Vec<String>,
    cancel: Arc<AtomicBool>,
    interrupted: Arc<AtomicBool>,
}

/// How long the engines get to stop by themselves.
const GRACE: Duration = Duration::from_millis(600);

impl Context {
    /// Runs a command, and gives the exit code.
    pub fn run(
        flags: Common,
        path: Vec<String>,
        command: impl FnOnce(&Self) -> Result<Exit>,
    ) -> u8 {
        let console = Arc::new(Console::new(flags.quiet));
        let context = match Self::new(flags, path, Arc::clone(&console)) {
            Ok(context) => context,
            Err(error) => {
                console.print(&console::describe(&error, None, None));
                return Exit::Bad as u8;
            }
        };
        let (finished, waiting) = mpsc::channel::<()>();
        let result = thread::scope(|scope| {
            scope.spawn(|| context.watch(waiting));
            let _until_here = finished;
            command(&context)
        });
        context.end(result)
    }

    fn new(flags: Common, path: Vec<String>, console: Arc<Console>) -> Result<Self> {
        let (cancel, interrupted) = (
            Arc::new(AtomicBool::new(false)),
            Arc::new(AtomicBool::new(false)),
        );
        // Without a handler the signal ends the program in the usual way, which will do.
        for signal in ending_signals() {
            let _ = [&interrupted, &cancel]
                .map(|flag| signal_hook::flag::register(signal, Arc::clone(flag)));
        }
        // A file past the size limit is then an error of the write, like a full disk.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(consts::SIGXFSZ, Arc::default());
        let jobs = flags.jobs.map_or_else(
            || thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        );
        let (threads, listener) = (Threads::new(jobs), Arc::clone(&console));
        let budget = Budget::default()
            .cancel_flag(Arc::clone(&cancel))
            .threads(threads.clone())
            .on_progress(move |progress| relay(&listener, progress));
        Ok(Self {
            output: Output::open(
                flags.output.as_deref(),
                Arc::clone(&console),
                Arc::clone(&cancel),
            )?,
            colour: flags.output.is_none() && console::wants_colour(&std::io::stdout()),
            budget: flags.timeout.into_iter().fold(budget, Budget::timeout),
            tickets: AtomicUsize::new(0),
            is_document: AtomicBool::new(false),
            has_results: AtomicBool::new(false),
            flags,
            console,
            threads,
            jobs,
            path,
            cancel,
            interrupted,
        })
    }

    /// The budget for a search that keeps much in memory, of which `at_once` may run together.
    pub fn hungry_budget(&self, at_once: usize) -> Budget {
        let usual = || ziggusat::free_memory().map_or(2 << 30, |free| (free / 2).min(4 << 30));
        let bytes = self.flags.memory.map_or_else(
            || usual() / at_once as u64,
            |megabytes| u64::from(megabytes) << 20,
        );
        self.budget
            .clone()
            .memory(usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    /// Adds a line to the output, after all that the jobs have said.
    pub fn say(&self, line: &str) {
        self.output.finish(
            self.tickets.fetch_add(1, Relaxed),
            Text {
                out: format!("{line}\n").into_bytes(),
                err: String::new(),
            },
        );
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    /// The help of the command that was called.
    pub fn help(&self) -> String {
        let mut command = Arguments::command();
        command.build();
        self.path
            .iter()
            .fold(command, |command, name| {
                command.find_subcommand(name).cloned().unwrap_or(command)
            })
            .render_help()
            .to_string()
    }

    /// Keeps output and progress moving, and ends a cancelled run whose threads are stuck, as in reading a terminal.
    fn watch(&self, finished: Receiver<()>) {
        let mut cancelled: Option<Instant> = None;
        while finished.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            if self.is_cancelled() && cancelled.get_or_insert_with(Instant::now).elapsed() > GRACE {
                std::process::exit(
                    if self.output.is_busy() {
                        Exit::Interrupted as u8
                    } else {
                        self.end(Ok(Exit::Yes))
                    }
                    .into(),
                );
            }
            self.output.flush();
            self.console.tick();
        }
    }

    fn end(&self, result: Result<Exit>) -> u8 {
        self.console.clear();
        let (interrupted, is_document) = (
            self.interrupted.load(Relaxed),
            self.is_document.load(Relaxed),
        );
        let has_results = self.has_results.load(Relaxed);
        let ending = match &result {
            // A shard without a puzzle has a whole list of no results, but no document.
            Ok(Exit::Yes | Exit::No) if !interrupted && (has_results || !is_document) => {
                Ending::Complete
            }
            _ if is_document || !has_results => Ending::Spoilt,
            Ok(_) if !interrupted => Ending::Failed,
            _ => Ending::CutShort,
        };
        let mut exit = Exit::Yes;
        for result in [result, self.output.close(ending).map(|()| Exit::Yes)] {
            exit = exit.max(result.unwrap_or_else(|error| {
                self.console.print(&console::describe(&error, None, None));
                Exit::from(&error)
            }));
        }
        (if interrupted { Exit::Interrupted } else { exit }) as u8
    }
}

/// The signals that end a run as Ctrl-C does. A hang-up is one unless it is being ignored, as under `nohup`.
fn ending_signals() -> impl Iterator<Item = i32> {
    #[cfg(unix)]
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills in the old one.
    let hang_up = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(consts::SIGHUP, std::ptr::null(), &raw mut action);
        (action.sa_sigaction != libc::SIG_IGN).then_some(consts::SIGHUP)
    };
    #[cfg(not(unix))]
    let hang_up = None;
    [consts::SIGINT, consts::SIGTERM].into_iter().chain(hang_up)
}

pub fn relay(console: &Console, progress: Progress<'_>) {
    match progress {
        Progress::Building { done, total, .. } => {
            console.measure("building a pattern database", done, total)
        }
        Progress::Note(text) => console.note(text),
        _ => {}
    }
}
