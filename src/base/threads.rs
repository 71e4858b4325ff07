//! The pool of threads that a budget may use. `host::parallel` puts work on it.

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

const MAX_THREADS: usize = 4096;

/// A pool of threads, shared by every [`Budget`](crate::Budget) that holds a clone of it.
///
/// The threads start when there is first work for more than one. The pool serves one caller at a
/// time. A caller that finds it in use works alone instead of waiting, and so does every caller
/// where threads cannot start, as in a browser.
#[derive(Clone, Debug)]
pub struct Threads {
    count: usize,
    shared: Arc<SharedPool>,
}

#[derive(Debug, Default)]
struct SharedPool {
    pool: OnceLock<Option<ThreadPool>>,
    is_in_use: AtomicBool,
}

/// The use of the pool, until this is dropped.
pub(crate) struct PoolLease<'a> {
    pub pool: &'a ThreadPool,
    /// The flag to lower afterwards. Work that runs on the pool shares its caller's lease.
    held: Option<&'a AtomicBool>,
}

impl Drop for PoolLease<'_> {
    fn drop(&mut self) {
        if let Some(is_in_use) = self.held {
            is_in_use.store(false, Relaxed);
        }
    }
}

// A panic in a task is passed on to its caller and leaves the pool usable.
impl UnwindSafe for Threads {}
impl RefUnwindSafe for Threads {}

impl Threads {
    /// A pool with which a call keeps at most `count` threads busy, the calling one included.
    pub fn new(count: usize) -> Self {
        Self {
            count: count.clamp(1, MAX_THREADS),
            shared: Arc::default(),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The started pool, unless the calling thread is to work alone.
    pub(crate) fn lease(&self) -> Option<PoolLease<'_>> {
        if self.count == 1 {
            return None;
        }
        let start = || {
            ThreadPoolBuilder::new()
                .num_threads(self.count)
                .build()
                .ok()
        };
        let pool = self.shared.pool.get_or_init(start).as_ref()?;
        if pool.current_thread_index().is_some() {
            return Some(PoolLease { pool, held: None });
        }
        let is_in_use = &self.shared.is_in_use;
        if is_in_use.swap(true, Relaxed) {
            return None;
        }
        Some(PoolLease {
            pool,
            held: Some(is_in_use),
        })
    }
}
