//! The library's errors and sentences in Python's terms.

use pyo3::prelude::*;
use ziggusat::{Error, ErrorKind, api};

pyo3::import_exception!(ziggusat._errors, InputError);
pyo3::import_exception!(ziggusat._errors, ResourceError);
pyo3::import_exception!(ziggusat._errors, SelfCheckError);

/// An option that a message mentions, as the keyword that sets it.
pub fn as_keyword(name: &str, value: Option<&str>) -> String {
    let keyword = match name {
        "from" => "from_",
        "input" => "puzzle",
        "own_heuristic" => "heuristic",
        other => other,
    };
    match value {
        Some(number) if number.parse::<u64>().is_ok() => format!("`{keyword}={number}`"),
        Some(text) => format!("`{keyword}=\"{text}\"`"),
        None => format!("`{keyword}`"),
    }
}

pub fn respelt(message: &str) -> String {
    api::spell_options(message, as_keyword)
}

/// The exception for an error, under a message that may name its source and place.
pub fn exception_saying(error: &Error, message: &str) -> PyErr {
    let place = error.place().map(|place| {
        let excerpt = place.excerpt.clone();
        (place.line, place.column, excerpt, place.offset)
    });
    let arguments = (message.to_owned(), error.hint().map(respelt), place);
    match error.kind() {
        ErrorKind::Input => InputError::new_err(arguments),
        ErrorKind::SelfCheck => SelfCheckError::new_err(arguments),
        _ => ResourceError::new_err(arguments),
    }
}

pub fn exception(error: Error) -> PyErr {
    exception_saying(&error, &respelt(error.message()))
}
