//! The version of the JSON that is read and written.

use super::id::Id;
use serde::Serialize;

pub(crate) const SCHEMA: u32 = 1;

/// A JSON object that stands alone: the schema, perhaps an id, and then the fields of `content`.
#[derive(Serialize)]
pub(crate) struct Versioned<'a, T> {
    schema: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    #[serde(flatten)]
    content: &'a T,
}

impl<'a, T: Serialize> Versioned<'a, T> {
    pub fn new(content: &'a T, id: Option<&'a Id>) -> Self {
        Self {
            schema: SCHEMA,
            id,
            content,
        }
    }

    /// The object on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a puzzle has only plain fields")
    }
}
