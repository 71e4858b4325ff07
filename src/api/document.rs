//! A formula, a picture or a booklet: the content of one file.

use crate::host::watched::Watched;
use crate::sat::Formula;
use crate::{Budget, Stop};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::ser::{Error as _, Serialize, SerializeMap, Serializer};
use std::io::{self, Write};
use std::sync::Arc;

/// The content of one file. It serializes to the fields `extension` and `text`. A PDF is not
/// text, and has `base64` in its place.
#[derive(Clone, Debug)]
pub struct Document {
    extension: &'static str,
    content: DocumentContent,
    /// What is left of the puzzle's budget, which the writing of a formula keeps to.
    budget: Budget,
}

#[derive(Clone, Debug)]
enum DocumentContent {
    Text(String),
    Bytes(Vec<u8>),
    /// A formula may be far larger than memory, so it is made as it is written.
    Formula(Arc<Formula>),
}

impl Document {
    pub(super) fn text(extension: &'static str, text: String) -> Self {
        Self {
            extension,
            content: DocumentContent::Text(text),
            budget: Budget::default(),
        }
    }

    pub(super) fn svg(picture: String) -> Self {
        Self::text("svg", picture + "\n")
    }

    pub(super) fn pdf(bytes: Vec<u8>) -> Self {
        Self {
            extension: "pdf",
            content: DocumentContent::Bytes(bytes),
            budget: Budget::default(),
        }
    }

    pub(super) fn formula(formula: Formula, has_cubes: bool, budget: &Budget) -> Self {
        Self {
            extension: if has_cubes { "icnf" } else { "cnf" },
            content: DocumentContent::Formula(Arc::new(formula)),
            budget: budget.clone(),
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        match &self.content {
            DocumentContent::Text(text) => text.len(),
            DocumentContent::Bytes(bytes) => bytes.len(),
            // The variable map is no longer than this.
            DocumentContent::Formula(formula) => 16 * formula.variables() as usize,
        }
    }

    /// How the name of such a file ends, without the dot.
    pub fn extension(&self) -> &'static str {
        self.extension
    }

    pub(super) fn is_formula(&self) -> bool {
        ["cnf", "icnf", "smt2", "mzn"].contains(&self.extension)
    }

    /// Writes the content. Give it a buffered writer.
    ///
    /// A formula is made as it is written, within what is left of its puzzle's budget. If that
    /// stops it, what has been written is of no use.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<Result<(), Stop>> {
        let mut out = Watched::new(out, &self.budget);
        let written = match &self.content {
            DocumentContent::Text(text) => out.write_all(text.as_bytes()),
            DocumentContent::Bytes(bytes) => out.write_all(bytes),
            DocumentContent::Formula(formula) => formula.write(&mut out),
        };
        match out.stop() {
            Ok(()) => written.map(Ok),
            Err(stop) => Ok(Err(stop)),
        }
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        let written = self.write(&mut bytes).map_err(S::Error::custom)?;
        written.map_err(|stop| S::Error::custom(format!("the formula is unfinished: {stop}")))?;
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("extension", self.extension)?;
        match self.content {
            DocumentContent::Bytes(_) => {
                object.serialize_entry("base64", &BASE64_STANDARD.encode(&bytes))?;
            }
            _ => object.serialize_entry("text", &String::from_utf8_lossy(&bytes))?,
        }
        object.end()
    }
}
