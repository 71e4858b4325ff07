//! A solver's output: the competition format, or MiniSat's result file.

use super::cnf::Lit;
use crate::input::{Lines, Token};
use crate::{Error, Result};
use std::io::Read;

/// The truth of each variable. One that the solver left out is false.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assignment(Vec<Option<bool>>);

impl Assignment {
    pub fn holds(&self, literal: Lit) -> bool {
        self.0
            .get(literal.variable())
            .is_some_and(|&value| value == Some(true))
            == (literal.0 > 0)
    }

    pub fn satisfies(&self, clause: &[Lit]) -> bool {
        clause.iter().any(|&literal| self.holds(literal))
    }

    fn assign(&mut self, token: Token<'_>, variables: usize) -> Result<()> {
        let literal = Lit(token
            .text
            .parse()
            .map_err(|_| token.unexpected("a literal"))?);
        if literal.variable() > variables {
            return Err(token.error(format!(
                "the model names variable {}, but the formula has {variables}",
                literal.variable()
            )));
        }
        self.0
            .resize(self.0.len().max(literal.variable() + 1), None);
        if self.0[literal.variable()].replace(literal.0 > 0) == Some(literal.0 <= 0) {
            return Err(token.error(format!(
                "the model makes variable {} both true and false",
                literal.variable()
            )));
        }
        Ok(())
    }
}

#[derive(Debug)]
pub(crate) enum Verdict {
    Satisfiable(Assignment),
    Unsatisfiable,
    Unknown,
}

impl Verdict {
    /// Reads the answer to a formula with this many variables. Chatter between the lines is passed over.
    pub fn read(source: impl Read, variables: usize) -> Result<Self> {
        let mut lines = Lines::new(source).allowing(crate::limits::RECORD_BYTES);
        let (mut verdict, mut model, mut bare_model) = (None, Assignment::default(), false);
        while let Some(line) = lines.read_line()? {
            let mut words = line.words().peekable();
            let tag = words
                .next_if(|word| matches!(word.text, "s" | "v"))
                .map(|word| word.text);
            let Some(&first) = words.peek() else { continue };
            let said = match (tag, first.text) {
                (Some("s"), "SATISFIABLE") | (None, "SAT") => {
                    Self::Satisfiable(Assignment::default())
                }
                (Some("s"), "UNSATISFIABLE") | (None, "UNSAT") => Self::Unsatisfiable,
                (Some("s"), "UNKNOWN" | "INDETERMINATE") | (None, "INDET") => Self::Unknown,
                (Some("s"), _) => {
                    return Err(first.unexpected("SATISFIABLE, UNSATISFIABLE or UNKNOWN"));
                }
                _ => {
                    if tag.is_some() || bare_model {
                        words.try_for_each(|word| model.assign(word, variables))?;
                    }
                    continue;
                }
            };
            bare_model = first.text == "SAT";
            if verdict.replace(said).is_some() {
                return Err(first.error("the answer has two verdicts"));
            }
        }
        match verdict {
            Some(Self::Satisfiable(_)) => Ok(Self::Satisfiable(model)),
            Some(verdict) => Ok(verdict),
            None => Err(Error::input("the answer has no verdict").with_hint(
                "expected a line `s SATISFIABLE` or `s UNSATISFIABLE`, or MiniSat's result file",
            )),
        }
    }
}
