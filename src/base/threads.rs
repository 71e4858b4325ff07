//! The pool of threads that a budget may use. `host::parallel` puts work on it.

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

const MAX_THREADS: usize = 4096;

/// A pool of threads, shared by every [`Budget`](crate::Budget) that holds a clone of it.
///
/// The threads start when there is first work for more than one. Where they cannot start, as in a
/// browser, the calling thread does all the work.
#[derive(Clone, Debug)]
pub struct Threads {
    count: usize,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

// A panic in a task is passed on to its caller and leaves the pool usable.
impl UnwindSafe for Threads {}
impl RefUnwindSafe for Threads {}

impl Threads {
    /// A pool with which a call keeps at most `count` threads busy, the calling one included.
    pub fn new(count: usize) -> Self {
        Self {
            count: count.clamp(1, MAX_THREADS),
            pool: Arc::default(),
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The started pool, unless the calling thread is to work alone.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        if self.count == 1 {
            return None;
        }
        let start = || {
            ThreadPoolBuilder::new()
                .num_threads(self.count)
                .build()
                .ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
