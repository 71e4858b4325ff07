//! Files, read and written as the command does it.

use crate::errors::{exception, exception_saying};
use pyo3::prelude::*;
use std::io::Write;
use std::path::PathBuf;
use ziggusat::OutputFile;

/// The text of a file with this name and content, in whatever encoding the command reads.
#[pyfunction]
pub fn read_file(name: &str, content: &[u8]) -> PyResult<String> {
    ziggusat::read_text(content)
        .map_err(|error| exception_saying(&error, &format!("{name}: {}", error.message())))
}

/// Writes the file whole or not at all. `extension` is the usual one for such content.
#[pyfunction]
pub fn write_file(py: Python<'_>, path: PathBuf, extension: &str, content: &[u8]) -> PyResult<()> {
    py.detach(|| {
        let mut file = OutputFile::create_for(&path, Some(extension)).map_err(exception)?;
        file.write_all(content)?;
        file.commit().map_err(exception)
    })
}
