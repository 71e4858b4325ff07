//! The time, memory and threads that a call may use, and how it reports progress.

use crate::{Stop, Threads};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// News from a long call.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Every solution is now known to cost at least this much.
    LowerBound(f64),
    /// A pattern database is being built.
    #[non_exhaustive]
    Building {
        /// Entries filled so far.
        done: u64,
        /// Entries in all.
        total: u64,
    },
    /// Something that the user should know, such as that the cache is read-only.
    Note(&'a str),
}

type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// What a call may spend. The default is one thread, no timeout and 2 GiB.
#[derive(Clone)]
pub struct Budget {
    timeout: Option<Duration>,
    deadline: Option<Instant>,
    memory: usize,
    cancel: Option<Arc<AtomicBool>>,
    threads: Option<Threads>,
    listener: Option<Arc<Listener>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            timeout: None,
            deadline: None,
            memory: 2 << 30,
            cancel: None,
            threads: None,
            listener: None,
        }
    }
}

impl Budget {
    /// Gives each call this long.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Caps the bytes that a search may keep: A*'s nodes and the counter's cache.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Stops the call soon after `flag` becomes true.
    #[must_use]
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Lets the call borrow idle threads.
    #[must_use]
    pub fn threads(mut self, threads: Threads) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Sends progress to `listener`, perhaps from another thread.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// A copy whose timeout runs from now, so that several calls can share it.
    #[must_use]
    pub fn started(&self) -> Self {
        let due = self
            .timeout
            .and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            deadline: self.deadline.into_iter().chain(due).min(),
            ..self.clone()
        }
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self
            .cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
        {
            Err(Stop::Interrupt)
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Why a solver that was asked to watch this budget gave up.
    pub(crate) fn cause(&self) -> Stop {
        self.check().err().unwrap_or(Stop::Time)
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    pub(crate) fn can_stop(&self) -> bool {
        self.has_deadline() || self.cancel.is_some()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.memory
    }

    pub(crate) fn pool(&self) -> Option<&Threads> {
        self.threads.as_ref()
    }

    pub(crate) fn report(&self, progress: Progress<'_>) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("timeout", &self.timeout)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
