//! Text as people save it, cut into lines and JSON objects. It knows no puzzle.

pub(crate) mod json;
mod line;
mod lines;
mod objects;
pub(crate) mod records;
pub(crate) mod term;

pub(crate) use line::{Line, Token};
pub(crate) use lines::Lines;
pub use lines::read_text;

use crate::Id;
use std::fmt;

/// One puzzle of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<P> {
    /// Its id, if the file gives one.
    pub id: Option<Id>,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The puzzle.
    pub puzzle: P,
    /// Sentences about input that was passed over or could mean something else.
    pub warnings: Vec<String>,
}

/// The one puzzle of a text, for `FromStr`.
pub(crate) fn only<P>(
    mut entries: impl Iterator<Item = crate::Result<Entry<P>>>,
) -> crate::Result<P> {
    let first = entries
        .next()
        .ok_or_else(|| crate::Error::input("the text holds no puzzle"))??;
    match entries.next().transpose()? {
        Some(_) => Err(crate::Error::input("the text holds more than one puzzle")),
        None => Ok(first.puzzle),
    }
}

/// The value that the input states or an option asks for. It is an error for them to differ.
pub(crate) fn agree<T: PartialEq + fmt::Display>(
    what: &str,
    stated: Option<T>,
    asked: Option<T>,
) -> crate::Result<Option<T>> {
    match (stated, asked) {
        (Some(stated), Some(asked)) if stated != asked => Err(crate::Error::input(format!(
            "the input has {what} {stated}, but --{what} says {asked}"
        ))),
        (stated, asked) => Ok(stated.or(asked)),
    }
}
