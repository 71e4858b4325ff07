//! Putting work on a budget's pool of threads.
//!
//! A batch runs one puzzle on each thread of the pool. A search offers its tasks to the same pool,
//! and threads that have no puzzle of their own take them. So the last hard puzzle of a batch gets
//! every core, and the cores are never oversubscribed.

use crate::Budget;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

/// Runs tasks `0..tasks` on this thread and any idle ones, each thread with a `worker` of its own.
/// The first `Err` ends the handing out of tasks and is returned.
pub(crate) fn spread<E: Send, W: FnMut(usize) -> Result<(), E>>(
    budget: &Budget,
    tasks: usize,
    worker: impl Fn() -> W + Sync,
) -> Result<(), E> {
    let pool = if tasks > 1 { budget.pool() } else { None };
    let Some(pool) = pool else {
        return (0..tasks).try_for_each(worker());
    };

    let next_task = AtomicUsize::new(0);
    let has_failed = AtomicBool::new(false);
    let first_failure = Mutex::new(None);
    let take_tasks = || {
        // A helper that arrives after the last task has gone does not pay for a worker.
        let mut work = None;
        while !has_failed.load(Relaxed) {
            let task = next_task.fetch_add(1, Relaxed);
            if task >= tasks {
                break;
            }
            if let Err(failure) = work.get_or_insert_with(&worker)(task) {
                has_failed.store(true, Relaxed);
                let mut first = first_failure.lock().unwrap_or_else(PoisonError::into_inner);
                first.get_or_insert(failure);
            }
        }
    };

    // Helpers hold this lock for reading while they work. Waiting for it keeps the calling thread
    // out of the scope's own wait, in which it would take up another puzzle's tasks and delay its
    // own answer.
    let helping = RwLock::new(());
    pool.in_place_scope(|scope| {
        for _ in 1..budget.thread_count().min(tasks) {
            scope.spawn(|_| {
                let _at_work = helping.read();
                take_tasks();
            });
        }
        take_tasks();
        drop(helping.write());
    });
    let failure = first_failure
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    failure.map_or(Ok(()), Err)
}

/// For a thread that has to wait: helps with another thread's tasks, or else sleeps briefly.
pub(crate) fn help_or_sleep() {
    if rayon_core::yield_now() != Some(rayon_core::Yield::Executed) {
        std::thread::sleep(Duration::from_millis(1));
    }
}
