//! A solver's output: the competition format, or MiniSat's result file.
//!
//! The first has a line `s SATISFIABLE` and literals on lines that begin with `v`. The second has a
//! line `SAT`, and bare literals after it.

use super::lit::Lit;
use crate::input::{Lines, Token};
use crate::{Error, Result, limits};
use std::io::Read;

/// The lines with which CaDiCaL, MiniSat and Z3 give up. They are not verdicts, so they count only
/// in an answer that has none.
const GIVING_UP: [&str; 5] = [
    "c UNKNOWN",
    "INDETERMINATE",
    "*** INTERRUPTED ***",
    "unknown",
    "timeout",
];

/// The truth of each variable, by its number. One that the solver left out is false.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assignment(Vec<Option<bool>>);

impl Assignment {
    pub fn holds(&self, literal: Lit) -> bool {
        let is_true = self.0.get(literal.variable()) == Some(&Some(true));
        is_true == literal.is_positive()
    }

    /// Whether the solver printed no model at all, not even its closing zero.
    pub fn is_missing(&self) -> bool {
        self.0.is_empty()
    }

    pub fn satisfies(&self, clause: &[Lit]) -> bool {
        clause.iter().any(|&literal| self.holds(literal))
    }

    /// Makes the literal in `word` true. The closing zero lands in the unused place 0.
    fn assign(&mut self, word: Token<'_>, variables: usize) -> Result<()> {
        let Ok(literal) = word.text.parse().map(Lit) else {
            return Err(word.unexpected("a literal"));
        };
        let variable = literal.variable();
        if variable > variables {
            return Err(word.error(format!(
                "the model names variable {variable}, but the formula has {variables}"
            )));
        }
        if variable >= self.0.len() {
            self.0.resize(variable + 1, None);
        }
        let value = literal.is_positive();
        if self.0[variable] == Some(!value) {
            return Err(word.error(format!(
                "the model makes variable {variable} both true and false"
            )));
        }
        self.0[variable] = Some(value);
        Ok(())
    }
}

/// What a solver says of a formula.
#[derive(Debug)]
pub(crate) enum SolverVerdict {
    Satisfiable(Assignment),
    Unsatisfiable,
    Unknown,
}

impl SolverVerdict {
    /// Reads the answer to a formula with this many variables. Other lines are passed over.
    pub fn read(source: impl Read, variables: usize) -> Result<Self> {
        let mut lines = Lines::new(source).allowing(limits::RECORD_BYTES);
        let mut verdict = None;
        let mut assignment = Assignment::default();
        let mut has_bare_literals = false;
        let mut has_given_up = false;
        while let Some(line) = lines.read_line()? {
            has_given_up |= GIVING_UP.contains(&line.text.trim());
            let mut words = line.words().peekable();
            let tag = words
                .next_if(|word| matches!(word.text, "s" | "v"))
                .map(|word| word.text);
            let Some(&first) = words.peek() else { continue };
            if let Some(stated) = Self::stated(tag, first)? {
                if verdict.is_some() {
                    return Err(first.error("the answer has two verdicts"));
                }
                verdict = Some(stated);
                has_bare_literals = first.text == "SAT";
            } else if tag == Some("v") || has_bare_literals {
                for word in words {
                    assignment.assign(word, variables)?;
                }
            }
        }
        match verdict {
            Some(Self::Satisfiable(_)) => Ok(Self::Satisfiable(assignment)),
            Some(verdict) => Ok(verdict),
            None if has_given_up => Ok(Self::Unknown),
            None => Err(Error::input("the answer has no verdict").with_hint(
                "expected a line `s SATISFIABLE` or `s UNSATISFIABLE`, or MiniSat's result file",
            )),
        }
    }

    /// The verdict of a line with this tag and first word, if it has one, as yet without a model.
    fn stated(tag: Option<&str>, word: Token<'_>) -> Result<Option<Self>> {
        let verdict = match (tag, word.text) {
            (Some("s"), "SATISFIABLE") | (None, "SAT") => Self::Satisfiable(Assignment::default()),
            (Some("s"), "UNSATISFIABLE") | (None, "UNSAT") => Self::Unsatisfiable,
            (Some("s"), "UNKNOWN" | "INDETERMINATE") | (None, "INDET") => Self::Unknown,
            (Some("s"), _) => return Err(word.unexpected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")),
            _ => return Ok(None),
        };
        Ok(Some(verdict))
    }
}
