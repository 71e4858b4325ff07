//! One allowance of threads, shared between a batch and the searches inside it.
//!
//! A thread that is not working on a puzzle of its own is idle, and any search may borrow its place.
//! The last hard puzzle of a batch thus gets every core, and the cores are not oversubscribed.

use crate::Budget;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// A number of threads, shared by every [`Budget`] that holds a clone of it.
#[derive(Clone, Debug)]
pub struct Threads {
    count: usize,
    /// Below zero while a borrower has yet to hand a place back.
    idle: Arc<AtomicIsize>,
}

impl Threads {
    /// `count` threads in all, the calling one included.
    pub fn new(count: usize) -> Self {
        let count = count.clamp(1, 4096);
        Self {
            count,
            idle: Arc::new(AtomicIsize::new(count as isize - 1)),
        }
    }

    /// Counts one more thread of your own as busy while `work` runs.
    #[doc(hidden)]
    pub fn occupy<T>(&self, work: impl FnOnce() -> T) -> T {
        self.shift(-1, work)
    }

    /// Counts a busy thread as idle while `wait` runs.
    #[doc(hidden)]
    pub fn lend<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.shift(1, wait)
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    fn shift<T>(&self, change: isize, during: impl FnOnce() -> T) -> T {
        self.idle.fetch_add(change, Relaxed);
        let result = during();
        self.idle.fetch_sub(change, Relaxed);
        result
    }

    fn borrow(&self) -> bool {
        self.idle
            .fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then_some(idle - 1))
            .is_ok()
    }
}

/// Work shorter than this does not repay the start of a thread.
const PATIENCE: Duration = Duration::from_micros(500);

/// Runs tasks `0..tasks` on this thread and any idle ones, each thread with a `worker` of its own.
/// The first `Err` ends the handing out of tasks and is returned.
pub(crate) fn spread<E: Send, W: FnMut(usize) -> Result<(), E>>(
    budget: &Budget,
    tasks: usize,
    worker: impl Fn() -> W + Sync,
) -> Result<(), E> {
    let Some(pool) = budget.pool().filter(|pool| pool.count > 1) else {
        return (0..tasks).try_for_each(worker());
    };
    let (next, ended, start) = (AtomicUsize::new(0), AtomicBool::new(false), Instant::now());
    let drain = |carry_on: &mut dyn FnMut() -> bool| {
        let mut work = worker();
        while !ended.load(Relaxed) && carry_on() {
            let task = next.fetch_add(1, Relaxed);
            if task >= tasks {
                break;
            }
            work(task).inspect_err(|_| ended.store(true, Relaxed))?;
        }
        Ok(())
    };
    let help = || {
        let result = drain(&mut || pool.idle.load(Relaxed) >= 0);
        pool.idle.fetch_add(1, Relaxed);
        result
    };
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        let own = drain(&mut || {
            while next.load(Relaxed) + 1 < tasks && start.elapsed() > PATIENCE && pool.borrow() {
                // A place whose thread cannot start stays taken, so that it is not tried again.
                helpers.extend(thread::Builder::new().spawn_scoped(scope, help));
            }
            true
        });
        let joined = helpers.into_iter().map(|helper| {
            helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        joined.fold(own, Result::and)
    })
}
