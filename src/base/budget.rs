//! The time, memory and threads that a call may use, and how it is stopped.

use super::clock::Instant;
use super::outcome::Stop;
use super::progress::Progress;
use super::threads::{PoolLease, Threads};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const DEFAULT_MEMORY: usize = 2 << 30;

type Listener = dyn Fn(Progress<'_>) + Send + Sync;
type StopCondition = dyn Fn() -> bool + Send + Sync;

/// What a call may spend. The default is one thread, no timeout and 2 GiB.
#[derive(Clone, Default)]
pub struct Budget {
    timeout: Option<Duration>,
    deadline: Option<Instant>,
    memory: Option<usize>,
    cancel: Option<Arc<AtomicBool>>,
    stop_condition: Option<Arc<StopCondition>>,
    threads: Option<Threads>,
    listener: Option<Arc<Listener>>,
}

impl Budget {
    /// Gives each call this long.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Caps the bytes that a search may keep: its nodes, the tables that it builds in memory for a
    /// partial goal or the multi-tile metric, and the counter's cache.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops the call soon after `flag` becomes true.
    #[must_use]
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Stops the call, with [`Stop::Interrupt`], once `should_stop` returns true. It must then go
    /// on returning true.
    ///
    /// The working threads call it many times a second, so it works where no other thread could
    /// raise a flag, as in a browser. Conditions that were given earlier still hold.
    #[must_use]
    pub fn stop_when(mut self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop_condition = Some(match self.stop_condition.take() {
            Some(earlier) => Arc::new(move || earlier() || should_stop()),
            None => Arc::new(should_stop),
        });
        self
    }

    /// Lets the call use a pool of threads.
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
        let earliest = [self.deadline, due].into_iter().flatten().min();
        Self {
            deadline: earliest,
            ..self.clone()
        }
    }

    /// Every long loop calls this now and then, to learn whether it must stop.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.is_interrupted() {
            return Err(Stop::Interrupt);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stop::Time),
            _ => Ok(()),
        }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        let is_raised = |flag: &AtomicBool| flag.load(Ordering::Relaxed);
        self.cancel.as_deref().is_some_and(is_raised)
            || self.stop_condition.as_ref().is_some_and(|holds| holds())
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    /// Whether [`check`](Self::check) can ever fail.
    pub(crate) fn can_stop(&self) -> bool {
        self.has_deadline() || self.cancel.is_some() || self.stop_condition.is_some()
    }

    /// The memory that a search may keep.
    pub(crate) fn bytes(&self) -> usize {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    pub(crate) fn has_memory_cap(&self) -> bool {
        self.memory.is_some()
    }

    /// The timeout of each call.
    pub(crate) fn time_allowed(&self) -> Option<Duration> {
        self.timeout
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.as_ref().map_or(1, Threads::count)
    }

    /// The started pool, unless the calling thread is to work alone.
    pub(crate) fn lease_pool(&self) -> Option<PoolLease<'_>> {
        self.threads.as_ref()?.lease()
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
            .field("memory", &self.bytes())
            .finish_non_exhaustive()
    }
}
