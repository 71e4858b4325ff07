//! The parts of a request that JSON cannot hold: Python's heuristics, and tables that stay loaded.

use crate::cli;
use crate::halt::Halt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use ziggusat::api::Request;
use ziggusat::api::npuzzle::{Cache, NpuzzleRequest};
use ziggusat::npuzzle::{Board, OwnHeuristic, Tables};
use ziggusat::{Error, ErrorKind};

/// A heuristic's name, and its function from a tuple of tiles to a number.
pub type NamedFunction = (String, Py<PyAny>);

pub fn add(request: &mut Request, functions: Vec<NamedFunction>, halt: &Halt) {
    let Request::Npuzzle(request) = request else {
        return;
    };
    let mut own = functions.into_iter().map(|named| heuristic(named, halt));
    let cache = match request {
        NpuzzleRequest::Solve(options) => {
            options.own_heuristic = own.next();
            &mut options.cache
        }
        NpuzzleRequest::Audit(options) => {
            options.own_heuristic = own.next();
            &mut options.cache
        }
        NpuzzleRequest::Compare(options) => {
            options.own_heuristics = own.collect();
            &mut options.cache
        }
        NpuzzleRequest::Check(options) => &mut options.cache,
        NpuzzleRequest::Heuristics(options) => &mut options.cache,
        NpuzzleRequest::TablesBuild(options) => &mut options.cache,
        NpuzzleRequest::TablesList(cache) | NpuzzleRequest::TablesClear(cache) => cache,
        _ => return,
    };
    share_tables(cache);
}

/// An exception in the function goes to `halt`, which raises it once the search has ended.
fn heuristic((name, function): NamedFunction, halt: &Halt) -> OwnHeuristic {
    let halt = halt.clone();
    OwnHeuristic::fallible(name, move |board: &Board| {
        let estimate = Python::try_attach(|py| {
            let tiles = PyTuple::new(py, board.tiles())?;
            function.call1(py, (tiles,))?.extract::<f64>(py)
        });
        match estimate {
            Some(Ok(estimate)) => return Ok(estimate),
            Some(Err(exception)) => halt.fail(exception),
            // The interpreter is shutting down.
            None => halt.stop(),
        }
        Err(Error::new(ErrorKind::Input, "the heuristic has failed"))
    })
}

/// The default folder is the command's. What is read from a folder stays until the process ends.
fn share_tables(cache: &mut Cache) {
    static LOADED: Mutex<BTreeMap<PathBuf, Tables>> = Mutex::new(BTreeMap::new());

    if cache.folder.is_none() {
        *cache = cli::npuzzle::cache();
    }
    if let Some(folder) = &cache.folder {
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = loaded.entry(folder.clone());
        cache.shared = Some(entry.or_insert_with(|| Tables::in_folder(folder)).clone());
    }
}
