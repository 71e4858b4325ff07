//! Ending a call for a reason on Python's side: an exception, or an iterator that was dropped.

use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};
use ziggusat::Budget;

/// How often Python gets to handle its signals. Each time takes the GIL.
pub const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

/// Clones share their state.
#[derive(Clone, Default)]
pub struct Halt {
    flag: Arc<AtomicBool>,
    exception: Arc<Mutex<Option<PyErr>>>,
}

impl Halt {
    /// The budget, which this can now stop.
    pub fn over(&self, budget: Budget) -> Budget {
        budget.cancel_flag(Arc::clone(&self.flag))
    }

    pub fn stop(&self) {
        self.flag.store(true, Relaxed);
    }

    /// Stops the call, which is to raise the first exception that was given here.
    pub fn fail(&self, exception: PyErr) {
        self.exception().get_or_insert(exception);
        self.stop();
    }

    pub fn raise_if_failed(&self) -> PyResult<()> {
        let exception = self.exception().take();
        exception.map_or(Ok(()), Err)
    }

    /// The budget of a search that occupies this thread, and so must let in Ctrl-C itself.
    pub fn with_signals(&self, budget: Budget) -> Budget {
        let halt = self.clone();
        let caller = thread::current().id();
        let start = Instant::now();
        let periods_seen = AtomicU64::new(0);
        budget.stop_when(move || {
            let periods = (start.elapsed().as_millis() / SIGNAL_PERIOD.as_millis()) as u64;
            if periods > periods_seen.load(Relaxed) && thread::current().id() == caller {
                periods_seen.store(periods, Relaxed);
                if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                    halt.fail(exception);
                }
            }
            halt.flag.load(Relaxed)
        })
    }

    fn exception(&self) -> MutexGuard<'_, Option<PyErr>> {
        self.exception
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
