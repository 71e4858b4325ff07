//! One request with its budget, and the ways to run it. None of them holds the GIL.

use crate::errors::{exception, respelt};
use crate::extras::{self, NamedFunction};
use crate::halt::Halt;
use crate::record::Record;
use crate::stream::Stream;
use pyo3::prelude::*;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use ziggusat::api::{self, Request};
use ziggusat::{Budget, Progress, Threads};

#[pyclass(frozen, module = "ziggusat._native")]
#[derive(Clone)]
pub struct Call {
    request: Arc<Request>,
    budget: Budget,
    halt: Halt,
    /// What errors call the text of the puzzles.
    origin: Arc<str>,
    /// Sentences for the user that no record carries.
    notes: Arc<Mutex<Vec<String>>>,
}

#[pymethods]
impl Call {
    #[new]
    fn new(
        request: &str,
        origin: &str,
        heuristics: Vec<NamedFunction>,
        seconds: Option<f64>,
        bytes: Option<usize>,
        threads: usize,
    ) -> PyResult<Self> {
        let halt = Halt::default();
        let mut request: Request = request.parse().map_err(exception)?;
        extras::add(&mut request, heuristics, &halt);

        let notes: Arc<Mutex<Vec<String>>> = Arc::default();
        let mut budget = halt.over(Budget::default()).on_progress(keeper(&notes));
        if let Some(seconds) = seconds {
            budget = budget.timeout(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        if let Some(bytes) = bytes {
            budget = budget.memory(bytes);
        }
        if threads > 1 {
            budget = budget.threads(Threads::new(threads));
        }
        Ok(Self {
            request: Arc::new(request),
            budget,
            halt,
            origin: origin.into(),
            notes,
        })
    }

    /// The records, or the first `most` of them. The search runs on the calling thread, which saves
    /// the cost of starting another. So it must have no threads of its own to wait for.
    fn records(&self, py: Python<'_>, most: Option<usize>) -> PyResult<Vec<Record>> {
        let budget = self.halt.with_signals(self.budget.clone());
        let mut results = Vec::new();
        py.detach(|| {
            self.run(&budget, |result| {
                let is_error = result.is_err();
                results.push(result);
                !is_error && Some(results.len()) != most
            });
        });
        self.halt.raise_if_failed()?;
        results.into_iter().collect()
    }

    /// The records as they come, from a thread of their own.
    fn stream(&self) -> PyResult<Stream> {
        let call = self.clone();
        Stream::start(self.halt.clone(), move |send| call.run(&call.budget, send))
    }

    /// The notes that have come since this was last called.
    fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The seconds that the library alone takes to run the request so many times. It is the
    /// baseline of `benches/python_calls.py`.
    fn time_library(&self, times: u32) -> PyResult<f64> {
        let budget = Budget::default();
        let start = Instant::now();
        for _ in 0..times {
            let ran = api::run(&self.request, &budget, |record| {
                black_box(record);
                ControlFlow::Continue(())
            });
            ran.map_err(exception)?;
        }
        Ok(start.elapsed().as_secs_f64())
    }
}

impl Call {
    /// Gives each record or error to `send`, which says whether it wants more.
    fn run(&self, budget: &Budget, mut send: impl FnMut(PyResult<Record>) -> bool + Send) {
        let ran = api::run(&self.request, budget, |record| {
            if send(Record::new(record, &self.origin)) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        if let Err(error) = ran {
            send(Err(exception(error)));
        }
    }
}

fn keeper(notes: &Arc<Mutex<Vec<String>>>) -> impl Fn(Progress<'_>) + Send + Sync + use<> {
    let notes = Arc::clone(notes);
    move |progress| {
        if let Progress::Note(note) | Progress::Warning(note) = progress {
            let mut notes = notes.lock().unwrap_or_else(PoisonError::into_inner);
            notes.push(respelt(note));
        }
    }
}
