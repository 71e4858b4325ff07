//! What is wrong with an expression, and where in its text.

use crate::{Error, Place};

/// An error that does not yet have its text at hand.
#[derive(Debug)]
pub struct Fault {
    at: usize,
    error: Error,
}

pub type Checked<T> = Result<T, Fault>;

impl Fault {
    /// `at` is a byte of the text.
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self {
            at,
            error: Error::input(message),
        }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self {
            error: self.error.with_hint(hint),
            ..self
        }
    }

    /// For a name that is not one of the `known` ones. It suggests the nearest, if that is close.
    pub fn unknown_name(at: usize, what: &str, name: &str, known: &[&str]) -> Self {
        const MAX_SHOWN: usize = 40;
        let shown: String = name.chars().take(MAX_SHOWN).collect();
        let fault = Self::new(at, format!("there is no {what} called `{shown}`"));
        let lower = shown.to_ascii_lowercase();
        let distance = |other: &&&str| strsim::damerau_levenshtein(&lower, other);
        let allowed = (lower.len() + 1) / 3;
        match known.iter().min_by_key(distance) {
            Some(near) if distance(&near) <= allowed => {
                fault.with_hint(format!("did you mean `{near}`?"))
            }
            _ => fault.with_hint(format!("choose from {}", known.join(", "))),
        }
    }

    pub fn without_text(self) -> Error {
        self.error
    }

    /// The error, with its place in the text. The text counts as one line.
    pub fn in_text(self, text: &str) -> Error {
        self.error.at(Place::new(1, text, self.at))
    }
}
