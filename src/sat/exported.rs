//! Reading an exported formula back, to make sense of another solver's answer.

use super::clauses::Clauses;
use super::cnf::{Lit, refuse_over_limit};
use super::dimacs::VERSION;
use super::verdict::{Assignment, Verdict};
use crate::input::{Line, Lines, Token};
use crate::{Error, Result, limits};
use std::io::Read;

pub(crate) struct Exported {
    comments: Vec<Line>,
    clauses: Clauses,
    variables: usize,
}

impl Exported {
    /// Reads a formula that `encode` wrote for the puzzle called `kind`.
    pub fn read(source: impl Read, kind: &str) -> Result<Self> {
        let mut lines = Lines::new(source).allowing(limits::RECORD_BYTES);
        let mut formula = Self {
            comments: Vec::new(),
            clauses: Clauses::default(),
            variables: 0,
        };
        let (mut promised, mut clause) = (None, Vec::new());
        while let Some(line) = lines.read_line()? {
            match line.text.split_whitespace().next() {
                Some("c") => formula.comments.push(line),
                Some("p") => promised = formula.read_header(&line)?,
                None | Some("a") => {}
                Some(";") => {
                    return Err(line.error("this is SMT-LIB, and only DIMACS can be decoded"));
                }
                Some(_) => line
                    .words()
                    .try_for_each(|word| formula.read_literal(word, &mut clause))?,
            }
        }
        formula.check_kind(kind)?;
        if !clause.is_empty() || promised.is_some_and(|count| count != formula.clauses.count()) {
            return Err(Error::input(
                "the formula does not have the clauses that its header promises",
            )
            .with_hint("was it cut short?"));
        }
        formula.variables = formula.variables.max(formula.clauses.highest_variable());
        Ok(formula)
    }

    /// The number of clauses that the header promises; iCNF makes no promise.
    fn read_header(&mut self, line: &Line) -> Result<Option<usize>> {
        match line.words().take(5).collect::<Vec<_>>()[1..] {
            [format] if format.text == "inccnf" => Ok(None),
            [format, variables, clauses] if format.text == "cnf" => {
                self.variables = variable_count(variables, variables.number()?)?;
                Ok(Some(clauses.number()?))
            }
            _ => Err(line.error("expected the header `p cnf VARIABLES CLAUSES`")),
        }
    }

    fn read_literal(&mut self, word: Token<'_>, clause: &mut Vec<Lit>) -> Result<()> {
        let literal = Lit(word
            .text
            .parse()
            .map_err(|_| word.unexpected("a DIMACS literal"))?);
        variable_count(word, literal.variable())?;
        if literal.0 == 0 {
            self.clauses.push(&std::mem::take(clause));
        } else {
            clause.push(literal);
        }
        refuse_over_limit(self.clauses.count() as u64)
    }

    fn check_kind(&self, kind: &str) -> Result<()> {
        let stamp = self.field("ziggusat-formula")?;
        match stamp.text.split_once(' ') {
            Some((version, _)) if version != VERSION.to_string() => Err(stamp.error(format!(
                "the formula has format version {version}, and this release reads version {VERSION}"
            ))),
            Some((_, found)) if found == kind => Ok(()),
            _ => Err(stamp.error(format!("this is not a formula for {kind}"))),
        }
    }

    /// What follows the key in each comment `c KEY ...`.
    pub fn fields<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Token<'a>> {
        self.comments.iter().filter_map(move |line| {
            let mut words = line.words().skip(1);
            words.next().filter(|word| word.text == key)?;
            Some(words.next()?.rest_of_line())
        })
    }

    pub fn field<'a>(&'a self, key: &'a str) -> Result<Token<'a>> {
        self.fields(key).next().ok_or_else(|| {
            Error::input(format!("the formula has no comment `c {key}`"))
                .with_hint("give the file that `encode` wrote, with its comments, and then the solver's answer")
        })
    }

    /// The rows of the variable map under `key` whose literal, which stands last, holds in the model.
    pub fn chosen<const N: usize>(&self, key: &str, model: &Assignment) -> Result<Vec<[i32; N]>> {
        let mut rows = Vec::new();
        for field in self.fields(key) {
            let numbers: Option<Vec<i32>> = field
                .text
                .split_whitespace()
                .map(|word| word.parse().ok())
                .collect();
            let row = numbers
                .as_deref()
                .and_then(|numbers| numbers.split_last())
                .and_then(|(last, row)| Some((row.try_into().ok()?, *last)));
            let (row, literal) =
                row.ok_or_else(|| field.unexpected(&format!("{} numbers", N + 1)))?;
            if model.holds(Lit(literal)) {
                rows.push(row);
            }
        }
        Ok(rows)
    }

    /// The error for a model that satisfies the clauses and yet is no solution.
    pub fn altered() -> Error {
        Error::input(
            "the model satisfies the clauses but does not solve the puzzle in the comments",
        )
        .with_hint("was the formula changed after `encode` wrote it?")
    }

    /// Reads a solver's answer, and refuses a model that does not satisfy the formula.
    pub fn answer(&self, source: impl Read) -> Result<Verdict> {
        let answer = Verdict::read(source, self.variables)?;
        if let Verdict::Satisfiable(model) = &answer
            && let Some(broken) = self
                .clauses
                .iter()
                .position(|clause| !model.satisfies(clause))
        {
            return Err(Error::input(format!(
                "the model does not satisfy clause {} of the formula",
                broken + 1
            ))
            .with_hint("is it the whole answer, and to this formula?"));
        }
        Ok(answer)
    }
}

fn variable_count(token: Token<'_>, count: usize) -> Result<usize> {
    if count as u64 > limits::CLAUSES {
        return Err(token.error(format!(
            "{count} variables are past the limit of {}",
            limits::CLAUSES
        )));
    }
    Ok(count)
}
