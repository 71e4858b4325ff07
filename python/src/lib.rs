//! `ziggusat._native`: requests in, and records out. The Python files beside it give each command a
//! function, and `_native.pyi` describes this module to them.

mod call;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod errors;
mod extras;
mod files;
mod halt;
mod record;
mod stream;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Runs the command, and ends the process with its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) {
    // Returning would leave Rust's standard output unflushed.
    py.detach(|| std::process::exit(cli::main(arguments).into()));
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<call::Call>()?;
    module.add_class::<record::Record>()?;
    module.add_class::<stream::Stream>()?;
    module.add_function(wrap_pyfunction!(record::table, module)?)?;
    module.add_function(wrap_pyfunction!(files::read_file, module)?)?;
    module.add_function(wrap_pyfunction!(files::write_file, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
