//! An option adds to what the input states, and never overrides it.

use crate::base::error::{Error, Result};
use std::fmt::Display;

/// The value that the input states or the option asks for. It is an error for them to differ.
pub(crate) fn agree<T: PartialEq + Display>(
    option: &str,
    stated: Option<T>,
    asked: Option<T>,
) -> Result<Option<T>> {
    match (stated, asked) {
        (Some(stated), Some(asked)) if stated != asked => Err(Error::input(format!(
            "the input has {option} {stated}, but option `{option}` says {asked}"
        ))),
        (stated, asked) => Ok(stated.or(asked)),
    }
}
