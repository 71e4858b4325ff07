//! A lazy iterator over a request's records.
//!
//! The library pushes records, and Python pulls them. So the request runs on a thread of its own,
//! which waits when it is a few records ahead and ends when the iterator does.

use crate::errors::SelfCheckError;
use crate::halt::{Halt, SIGNAL_PERIOD};
use crate::record::Record;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

/// A few spare the two threads a switch for each record.
const RECORDS_AHEAD: usize = 8;
/// That of a main thread, for which the library's limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

type Item = PyResult<Record>;

#[pyclass(frozen, module = "ziggusat._native")]
pub struct Stream {
    /// It is gone once the stream has ended, which frees a thread that waits to send.
    receiver: Mutex<Option<Receiver<Item>>>,
    halt: Halt,
}

impl Stream {
    /// `produce` gets a function that takes an item, and says whether more are wanted.
    pub fn start(
        halt: Halt,
        produce: impl FnOnce(&mut (dyn FnMut(Item) -> bool + Send)) + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, receiver) = mpsc::sync_channel(RECORDS_AHEAD);
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                // Otherwise a panic would pass for the end of the records.
                let run = AssertUnwindSafe(|| produce(&mut |item| sender.send(item).is_ok()));
                if catch_unwind(run).is_err() {
                    let _ = sender.send(Err(SelfCheckError::new_err("the program panicked")));
                }
            })?;
        Ok(Self {
            receiver: Mutex::new(Some(receiver)),
            halt,
        })
    }

    /// The next item, or `None` at the end. An error here is one that ends the stream.
    fn wait(&self, py: Python<'_>, receiver: &mut Receiver<Item>) -> PyResult<Option<Item>> {
        loop {
            // A receiver cannot be shared between threads, but a unique borrow of it can be sent.
            let borrowed = &mut *receiver;
            let received = py.detach(move || borrowed.recv_timeout(SIGNAL_PERIOD));
            // A loop in C, such as `list`, handles no signal between items.
            py.check_signals()?;
            match received {
                Ok(Ok(record)) if record.is_answer() => return Ok(Some(Ok(record))),
                // After an exception, whatever says that the search has ended gives way to it.
                Ok(item) => return self.halt.raise_if_failed().map(|()| Some(item)),
                Err(RecvTimeoutError::Disconnected) => {
                    return self.halt.raise_if_failed().map(|()| None);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// A bad puzzle raises its error, and the next call goes on with the puzzle after it.
    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        // Waiting for the lock would keep the GIL from the thread that has it.
        let Ok(mut slot) = self.receiver.try_lock() else {
            return Err(PyValueError::new_err("the iterator is already running"));
        };
        let Some(receiver) = slot.as_mut() else {
            return Ok(None);
        };
        match self.wait(py, receiver) {
            Ok(Some(item)) => item.map(Some),
            ending => {
                self.halt.stop();
                *slot = None;
                ending.map(|_| None)
            }
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.halt.stop();
    }
}
