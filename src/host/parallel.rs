//! Putting work on a budget's pool of threads.
//!
//! A batch runs one puzzle on each thread of the pool. A search offers its tasks to the same pool,
//! and threads that have no puzzle of their own take them. So the last hard puzzle of a batch gets
//! every core, and the cores are never oversubscribed.

use crate::Budget;
use crate::base::locks::{into_inner, lock};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, RwLock, TryLockError};
use std::time::Duration;

/// Runs tasks `0..tasks` on this thread and any idle ones, each thread with a `worker` of its own.
/// The first `Err` ends the handing out of tasks and is returned.
pub(crate) fn spread<E: Send, W: FnMut(usize) -> Result<(), E>>(
    budget: &Budget,
    tasks: usize,
    worker: impl Fn() -> W + Sync,
) -> Result<(), E> {
    let lease = if tasks > 1 { budget.lease_pool() } else { None };
    let Some(lease) = lease else {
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
                lock(&first_failure).get_or_insert(failure);
            }
        }
    };

    // Helpers hold this lock for reading while they work. Waiting for it keeps the calling thread
    // out of the scope's own wait, in which it would take up another puzzle's tasks and delay its
    // own answer.
    let helping = RwLock::new(());
    lease.pool.in_place_scope(|scope| {
        for _ in 1..budget.thread_count().min(tasks) {
            scope.spawn(|_| {
                let _at_work = helping.read();
                take_tasks();
            });
        }
        take_tasks();
        drop(helping.write());
    });
    into_inner(first_failure).map_or(Ok(()), Err)
}

/// For a thread that has to wait: helps with another thread's tasks, or else sleeps briefly.
pub(crate) fn help_or_sleep() {
    if rayon_core::yield_now() != Some(rayon_core::Yield::Executed) {
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Locks a mutex that is mostly held for microseconds, but may be held while input is awaited.
pub(crate) fn lock_or_help<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const QUICK_TRIES: u32 = 200;
    let mut tries = 0;
    loop {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(TryLockError::Poisoned(poisoned)) => return poisoned.into_inner(),
            Err(TryLockError::WouldBlock) if tries < QUICK_TRIES => {
                tries += 1;
                std::thread::yield_now();
            }
            Err(TryLockError::WouldBlock) => help_or_sleep(),
        }
    }
}

/// Runs `drain`, which takes work from a queue until that is empty, on every thread of the pool.
pub(crate) fn on_every_thread(budget: &Budget, drain: &(dyn Fn() + Sync)) {
    match budget.lease_pool() {
        Some(lease) => drop(lease.pool.broadcast(|_| drain())),
        None => drain(),
    }
}

/// Runs `work` on a new thread, which has none of the caches that this one has filled.
#[cfg(feature = "lab")]
pub(crate) fn on_new_thread<T: Send>(
    work: impl FnOnce() -> crate::Result<T> + Send,
) -> crate::Result<T> {
    let joined = std::thread::scope(|scope| scope.spawn(work).join());
    joined.unwrap_or_else(|_| Err(crate::Error::panicked()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Threads;
    use std::sync::Barrier;

    #[test]
    fn a_caller_does_not_wait_for_a_pool_that_another_keeps_busy() {
        let budget = Budget::default().threads(Threads::new(2));
        // Both threads of the pool meet this one at the barrier, before and after its tasks.
        let barrier = Barrier::new(3);
        let tasks_done = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                on_every_thread(&budget, &|| {
                    barrier.wait();
                    barrier.wait();
                })
            });
            barrier.wait();
            let count_task = |_| -> Result<(), ()> {
                tasks_done.fetch_add(1, Relaxed);
                Ok(())
            };
            spread(&budget, 10, || count_task).unwrap();
            barrier.wait();
        });
        assert_eq!(tasks_done.into_inner(), 10);
    }
}
