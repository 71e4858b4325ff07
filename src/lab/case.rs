//! One puzzle or formula of a suite.

use super::finding::Finding;
use super::question::Question;
use crate::base::schema::Versioned;
use crate::npuzzle::Board;
use crate::towers::Puzzle;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum Subject {
    Towers(Puzzle),
    Npuzzle(Board),
    Formula(FormulaFile),
}

/// A DIMACS file. Runs are matched up by its name and contents, wherever it lies.
#[derive(Clone, Serialize)]
pub(super) struct FormulaFile {
    pub file: String,
    /// The hash of the file's bytes.
    pub xxh3: String,
    #[serde(skip)]
    pub path: PathBuf,
    /// Its scale in the manifest.
    #[serde(skip)]
    pub scale: Option<usize>,
}

/// An answer that does not come from a contestant.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub finding: Finding,
    /// "construction", "file" or "native".
    pub source: &'static str,
}

pub(super) struct Case {
    pub id: String,
    pub subject: Subject,
    /// What the suite says of it, which may answer another question than the one that is asked.
    pub known: Option<Expected>,
    pub warnings: Vec<String>,
}

impl Subject {
    /// The JSON by which runs are matched up.
    pub fn object(&self) -> serde_json::Value {
        serde_json::to_value(Versioned::new(self, None)).expect("a puzzle has only plain fields")
    }

    /// The question that it gets in a benchmark that asks `query`.
    pub fn question(&self, query: Question) -> Question {
        match self {
            Self::Towers(_) => query,
            Self::Npuzzle(_) | Self::Formula(_) => Question::Solve,
        }
    }

    /// Its size for the scaling plot. A board's is the length of its shortest solution.
    pub fn size(&self, answer: Option<Finding>) -> Option<usize> {
        match (self, answer) {
            (Self::Towers(puzzle), _) => Some(puzzle.size()),
            (Self::Npuzzle(_), Some(Finding::Moves(length))) => Some(length),
            (Self::Npuzzle(_), _) => None,
            (Self::Formula(file), _) => file.scale,
        }
    }
}

impl Case {
    /// The answer to the question, if it follows from what the suite says.
    pub fn stated_answer(&self, question: Question) -> Option<Expected> {
        let Expected { finding, source } = self.known?;
        let finding = match (&self.subject, finding) {
            (Subject::Towers(_), _) => finding.answer_to(question)?,
            (Subject::Npuzzle(_), Finding::Moves(_)) => finding,
            (Subject::Npuzzle(_), _) if finding.is_satisfiable() => return None,
            (Subject::Npuzzle(_), _) => Finding::Impossible,
            (Subject::Formula(_), _) if finding.is_satisfiable() => Finding::Sat,
            (Subject::Formula(_), _) => Finding::Unsat,
        };
        Some(Expected { finding, source })
    }
}
