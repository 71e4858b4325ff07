//! What `bench family` gives.

use super::registry::Family;
use crate::api::wire;
use crate::base::schema::SCHEMA;
use crate::{Id, Stop};
use serde::Serialize;
use std::path::PathBuf;

/// One record about a family. It serializes to one flat object with `schema`, `id` and `status`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FamilyRecord {
    schema: u32,
    /// The name of the family, or of its member.
    pub id: Id,
    /// The status and its fields.
    #[serde(flatten)]
    pub answer: FamilyAnswer,
    /// Sentences about what was passed over or could mean something else.
    pub warnings: Vec<String>,
}

impl FamilyRecord {
    pub(super) fn new(id: &str, answer: FamilyAnswer) -> Self {
        Self {
            schema: SCHEMA,
            id: Id::Text(id.to_owned()),
            answer,
            warnings: Vec::new(),
        }
    }
}

/// The status of a [`FamilyRecord`], and its fields.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FamilyAnswer {
    /// One of the families.
    #[non_exhaustive]
    Listed {
        /// Which.
        name: Family,
        /// Its scales run from 1 to this.
        max_scale: usize,
        /// Its idea, in one line.
        summary: &'static str,
    },
    /// A formula was written, and is in the manifest.
    #[non_exhaustive]
    Written {
        /// Where it is.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
        /// What the manifest says of it.
        #[serde(flatten)]
        member: FamilyMember,
    },
    /// The work stopped early. The formulas that were reported as written are whole.
    #[non_exhaustive]
    Unknown {
        /// Why.
        reason: Stop,
    },
}

/// One formula of a family, as a line of `manifest.jsonl` has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FamilyMember {
    /// The file's name within the folder.
    pub file: String,
    /// `sat` or `unsat`.
    pub expected: &'static str,
    /// The family.
    pub family: Family,
    /// The scale.
    pub scale: usize,
    /// The seed.
    pub seed: u64,
    /// How many variables the formula has.
    pub variables: u64,
    /// How many clauses it has.
    pub clauses: u64,
}
