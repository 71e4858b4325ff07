//! The forms that a record's text can take, and words that both puzzles use.

use itertools::Itertools;
use std::fmt::Display;
use ziggusat::Stop;

/// What the flags say about text.
#[derive(Default)]
pub struct Style {
    pub colour: bool,
    /// Whether a solution's cost is shown beside its length.
    pub cost: bool,
    /// Whether the board is shown after each move.
    pub steps: bool,
    /// Where searches are compared, the format of their table.
    pub comparison: Option<TableFormat>,
}

#[derive(Clone, Copy)]
pub enum TableFormat {
    Markdown,
    Csv,
}

pub enum Layout {
    /// An answer under the puzzle's id.
    Prose(Prose),
    /// A puzzle's own text, which must read back as it is.
    Bare(String),
    /// One answer of a Prolog top level, which ends in `;` if more follows, and else in `.`.
    Alternative(String),
    /// A part of the table that is printed once all the records have come.
    TableRow,
    /// The record has no text of its own.
    Json,
}

/// One line, and perhaps more under it. Either may be empty.
pub struct Prose {
    pub headline: String,
    pub body: String,
}

impl Layout {
    pub fn prose(headline: impl Into<String>, body: impl Into<String>) -> Self {
        Self::Prose(Prose {
            headline: headline.into(),
            body: body.into(),
        })
    }

    pub fn headline(headline: impl Into<String>) -> Self {
        Self::prose(headline, "")
    }

    pub fn body(body: impl Into<String>) -> Self {
        Self::prose("", body)
    }
}

/// `1 move`, `2 moves`.
pub fn counted(number: impl Display, noun: &str) -> String {
    match number.to_string().as_str() {
        "1" => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// The items on indented lines.
pub fn indented(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!("  {item}")).join("\n")
}

/// The words with separators between them, on lines of at most `width` bytes where they fit.
pub fn wrapped(
    words: impl IntoIterator<Item = String>,
    separator: &str,
    width: usize,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + separator.len() + word.len() <= width => {
                line.push_str(separator);
                line.push_str(&word);
            }
            _ => lines.push(word),
        }
    }
    lines
}

/// The parts that are not empty, with blank lines between them.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .join("\n\n")
}

/// Says why the work stopped, and what is `known` all the same.
pub fn unknown(reason: Stop, known: Option<String>) -> String {
    match known {
        Some(known) => format!("unknown ({reason}): {known}"),
        None => format!("unknown ({reason})"),
    }
}
