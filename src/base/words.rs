//! Numbers in the library's sentences.

use std::fmt::Display;

/// `1 move`, `2 moves`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    match number.to_string().as_str() {
        "1" => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
