//! One answer, as a line of JSON has it.

use super::document::Document;
use super::npuzzle::NpuzzleAnswer;
use super::proofs::ProofAnswer;
use super::spelling::spell_options;
use super::towers::{PlayerAnswer, SetterAnswer, TowersAnswer};
use super::verdict::Verdict;
use super::wire;
use crate::{Error, Id, Stop};
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

/// One answer. It serializes to one flat object with `schema`, `id` and `status`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Record {
    pub(super) schema: u32,
    /// The puzzle's id, or else its position in the input, from 1.
    pub id: Id,
    /// The title that the input gives a Towers puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The status and its fields.
    #[serde(flatten)]
    pub answer: Answer,
    /// Sentences about what was passed over or could mean something else. Of a puzzle's several
    /// records, the first has those about the input.
    pub warnings: Vec<String>,
    /// Whether the id is worth showing: the input gave it, or there may be several puzzles.
    #[serde(skip)]
    pub is_named: bool,
    /// The name of the source that the puzzle came from.
    #[serde(skip)]
    pub origin: Option<Arc<str>>,
}

/// A record's status and its fields.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "the large variants are the usual ones"
)]
pub enum Answer {
    /// A formula or a picture, where no folder was given to write it to.
    Document(Document),
    /// A file was written.
    #[non_exhaustive]
    Written {
        /// Where it is.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
    },
    /// One of a puzzle's encodings.
    #[serde(rename = "listed")]
    #[non_exhaustive]
    Encoding {
        /// Its name.
        name: &'static str,
        /// `dimacs` or `smtlib`.
        format: &'static str,
        /// Whether it is used where none is chosen.
        default: bool,
        /// Its idea, in one line.
        summary: &'static str,
    },
    /// The writing of a file stopped early, and nothing of it is kept.
    #[serde(rename = "unknown")]
    #[non_exhaustive]
    Unwritten {
        /// Why.
        reason: Stop,
    },
    /// The puzzle could not be read or answered.
    #[non_exhaustive]
    Error {
        /// The source, line and column, as far as they are known, and then the cause.
        message: String,
        /// The way out.
        #[serde(skip_serializing_if = "Option::is_none")]
        hint: Option<String>,
        /// The text around the place, if the error has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        excerpt: Option<String>,
        /// The error itself, with its kind and place.
        #[serde(skip)]
        error: Error,
    },
    /// An answer about Towers.
    #[serde(untagged)]
    Towers(TowersAnswer),
    /// An answer about the N-puzzle.
    #[serde(untagged)]
    Npuzzle(NpuzzleAnswer),
    /// An answer about a proof.
    #[serde(untagged)]
    Proof(ProofAnswer),
}

impl Record {
    /// What the record says of the question that was asked.
    pub fn verdict(&self) -> Verdict {
        match &self.answer {
            Answer::Document(_) | Answer::Written { .. } | Answer::Encoding { .. } => Verdict::Yes,
            Answer::Unwritten { reason } => Verdict::Unknown(*reason),
            Answer::Error { error, .. } => Verdict::Error(error.kind()),
            Answer::Towers(answer) => answer.verdict(),
            Answer::Npuzzle(answer) => answer.verdict(),
            Answer::Proof(answer) => answer.verdict(),
        }
    }

    /// Applies [`spell_options`] to each of the record's sentences.
    pub fn spell_options(&mut self, spell: impl Fn(&str, Option<&str>) -> String) {
        let mut sentences = match &mut self.answer {
            Answer::Error {
                message,
                hint,
                error,
                ..
            } => {
                // The source's name, which stands before the cause, is the user's own text.
                if let Some(place) = message.strip_suffix(error.message()) {
                    *message = format!("{place}{}", spell_options(error.message(), &spell));
                }
                hint.iter_mut().collect()
            }
            Answer::Towers(answer) => answer.advice_mut(),
            Answer::Npuzzle(answer) => answer.advice_mut(),
            _ => Vec::new(),
        };
        sentences.extend(&mut self.warnings);
        for sentence in sentences {
            *sentence = spell_options(sentence, &spell);
        }
    }
}

impl Answer {
    /// Why a search with this answer writes no proof, if it does not.
    pub(super) fn why_no_proof(&self) -> &'static str {
        match self {
            Self::Towers(TowersAnswer::Solved { .. }) => "the puzzle has a solution",
            Self::Towers(TowersAnswer::Ambiguous { .. } | TowersAnswer::SharedCounts { .. }) => {
                "the two grids are the evidence"
            }
            Self::Towers(TowersAnswer::Counted { .. }) => "the count stopped at its limit",
            Self::Npuzzle(NpuzzleAnswer::Solved { .. }) => {
                "no plan is shorter than one of no moves"
            }
            Self::Npuzzle(NpuzzleAnswer::Impossible { .. }) => {
                "parity decides this board without a formula"
            }
            _ => "the work stopped early",
        }
    }
}

impl From<TowersAnswer> for Answer {
    fn from(answer: TowersAnswer) -> Self {
        Self::Towers(answer)
    }
}

impl From<PlayerAnswer> for Answer {
    fn from(answer: PlayerAnswer) -> Self {
        Self::Towers(TowersAnswer::Player(answer))
    }
}

impl From<SetterAnswer> for Answer {
    fn from(answer: SetterAnswer) -> Self {
        Self::Towers(TowersAnswer::Setter(answer))
    }
}

impl From<NpuzzleAnswer> for Answer {
    fn from(answer: NpuzzleAnswer) -> Self {
        Self::Npuzzle(answer)
    }
}

impl From<ProofAnswer> for Answer {
    fn from(answer: ProofAnswer) -> Self {
        Self::Proof(answer)
    }
}
