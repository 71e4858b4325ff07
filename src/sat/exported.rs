//! Reading an exported formula back, to make sense of another solver's answer.

use super::clauses::Clauses;
use super::cnf::{Lit, refuse_over_limit};
use super::dimacs::VERSION;
use super::verdict::{Assignment, SolverVerdict};
use crate::input::{Line, Lines, Token};
use crate::{Error, Result, limits};
use std::io::Read;

/// The comments and clauses of a file that `Formula::write` made.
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
        let mut promised_clauses = None;
        let mut open_clause = Vec::new();
        while let Some(line) = lines.read_line()? {
            match line.text.split_whitespace().next() {
                Some("c") => formula.comments.push(line),
                Some("p") => promised_clauses = formula.read_header(&line)?,
                // The cubes of iCNF do not bear on a model.
                None | Some("a") => {}
                Some(";") => {
                    return Err(line.error("this is SMT-LIB, and only DIMACS can be decoded"));
                }
                Some(_) => {
                    for word in line.words() {
                        formula.read_literal(word, &mut open_clause)?;
                    }
                }
            }
        }
        formula.check_kind(kind)?;
        let is_miscounted = promised_clauses.is_some_and(|count| count != formula.clauses.count());
        if is_miscounted || !open_clause.is_empty() {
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
                self.variables = variables.number()?;
                check_variable_count(variables, self.variables)?;
                Ok(Some(clauses.number()?))
            }
            _ => Err(line.error("expected the header `p cnf VARIABLES CLAUSES`")),
        }
    }

    fn read_literal(&mut self, word: Token<'_>, open_clause: &mut Vec<Lit>) -> Result<()> {
        let Ok(literal) = word.text.parse().map(Lit) else {
            return Err(word.unexpected("a DIMACS literal"));
        };
        check_variable_count(word, literal.variable())?;
        if literal == Lit::END {
            self.clauses.push(open_clause);
            open_clause.clear();
        } else {
            open_clause.push(literal);
        }
        refuse_over_limit(self.clauses.count() as u64)
    }

    fn check_kind(&self, kind: &str) -> Result<()> {
        let stamp = self.field("ziggusat-formula")?;
        if let Some((version, stated_kind)) = stamp.text.split_once(' ') {
            if version != VERSION.to_string() {
                return Err(stamp.error(format!(
                    "the formula has format version {version}, \
                     and this release reads version {VERSION}"
                )));
            }
            if stated_kind == kind {
                return Ok(());
            }
        }
        Err(stamp.error(format!("this is not a formula for {kind}")))
    }

    /// What follows the key in each comment `c KEY ...`.
    fn fields<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Token<'a>> {
        self.comments
            .iter()
            .filter_map(move |line| value_of(key, line))
    }

    /// What follows the key in the first comment `c KEY ...`.
    pub fn field<'a>(&'a self, key: &'a str) -> Result<Token<'a>> {
        self.fields(key).next().ok_or_else(|| {
            Error::input(format!("the formula has no comment `c {key}`")).with_hint(
                "give the file that `encode` wrote, with its comments, \
                 and then the solver's answer",
            )
        })
    }

    /// The rows of the variable map under `key` whose literal holds in the assignment.
    pub fn chosen<const N: usize>(
        &self,
        key: &str,
        assignment: &Assignment,
    ) -> Result<Vec<[i32; N]>> {
        let mut rows = Vec::new();
        for field in self.fields(key) {
            let Some((row, literal)) = parse_map_row(field.text) else {
                return Err(field.unexpected(&format!("{} numbers", N + 1)));
            };
            if assignment.holds(literal) {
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
    pub fn answer(&self, source: impl Read) -> Result<SolverVerdict> {
        let verdict = SolverVerdict::read(source, self.variables)?;
        if let SolverVerdict::Satisfiable(assignment) = &verdict {
            for (number, clause) in (1_usize..).zip(self.clauses.iter()) {
                if !assignment.satisfies(clause) {
                    return Err(Error::input(format!(
                        "the model does not satisfy clause {number} of the formula"
                    ))
                    .with_hint("is it the whole answer, and to this formula?"));
                }
            }
        }
        Ok(verdict)
    }
}

/// The rest of a comment `c KEY ...`, if it has this key.
fn value_of<'a>(key: &str, comment: &'a Line) -> Option<Token<'a>> {
    let mut words = comment.words().skip(1);
    if words.next()?.text != key {
        return None;
    }
    Some(words.next()?.rest_of_line())
}

/// Reads a row of the variable map: `N` numbers that say what a literal means, then the literal.
fn parse_map_row<const N: usize>(text: &str) -> Option<([i32; N], Lit)> {
    let mut numbers: Vec<i32> = Vec::new();
    for word in text.split_whitespace() {
        numbers.push(word.parse().ok()?);
    }
    let literal = Lit(numbers.pop()?);
    Some((numbers.try_into().ok()?, literal))
}

/// An assignment takes memory for each variable, so their number has the same limit as clauses.
fn check_variable_count(word: Token<'_>, count: usize) -> Result<()> {
    if count as u64 > limits::CLAUSES {
        return Err(word.error(format!(
            "{count} variables are past the limit of {}",
            limits::CLAUSES
        )));
    }
    Ok(())
}
