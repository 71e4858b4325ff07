//! Reading the lines of a formula or a refutation, which may be damaged in any way.

use crate::base::outcome::Stoppable;
use crate::input::{Line, Lines, Token};
use crate::sat::lit::Lit;
use crate::{Budget, Error, Result, Stop, limits};
use std::io::Read;

/// The lines of a file that are not blank. The budget is checked at each.
pub(super) struct ProofLines<'a> {
    lines: Lines<&'a mut dyn Read>,
    budget: &'a Budget,
}

impl<'a> ProofLines<'a> {
    pub fn new(source: &'a mut dyn Read, budget: &'a Budget) -> Self {
        Self {
            lines: Lines::new(source).allowing(limits::RECORD_BYTES),
            budget,
        }
    }

    pub fn next_line(&mut self) -> Stoppable<Option<Line>> {
        while let Some(line) = self.lines.read_line()? {
            self.budget.check()?;
            if !line.text.trim().is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The next line of a refutation that is no comment. A checker asks until it has the empty
    /// clause, so the end of the file is an error.
    pub fn next_step(&mut self) -> Stoppable<Line> {
        while let Some(line) = self.next_line()? {
            if !is_comment(&line) {
                return Ok(line);
            }
        }
        Err(Error::input("the refutation ends before the empty clause").into())
    }
}

pub(super) fn is_comment(line: &Line) -> bool {
    line.text.split_whitespace().next() == Some("c")
}

/// Takes the numbers up to a closing zero, and that too.
pub(super) fn read_numbers<'a>(
    line: &Line,
    words: &mut impl Iterator<Item = Token<'a>>,
) -> Result<Vec<i64>> {
    let mut numbers = Vec::new();
    for word in words {
        match word.text.parse() {
            Ok(0) => return Ok(numbers),
            Ok(number) => numbers.push(number),
            Err(_) => return Err(word.unexpected("a number")),
        }
    }
    Err(line.error("the line ends before its closing 0"))
}

/// Takes a clause over the variables from 1 to `variables`, and its closing zero.
pub(super) fn read_clause<'a>(
    line: &Line,
    words: &mut impl Iterator<Item = Token<'a>>,
    variables: usize,
) -> Result<Vec<Lit>> {
    debug_assert!(variables < Lit::TRUE.variable());
    let mut clause = Vec::new();
    for number in read_numbers(line, words)? {
        let variable = number.unsigned_abs();
        if variable > variables as u64 {
            return Err(line.error(format!("the formula has no variable {variable}")));
        }
        clause.push(Lit(number as i32));
    }
    Ok(clause)
}

pub(super) fn expect_end<'a>(mut words: impl Iterator<Item = Token<'a>>) -> Result<()> {
    match words.next() {
        Some(word) => Err(word.unexpected("the end of the line")),
        None => Ok(()),
    }
}

/// Stops once more has been kept of the files than the budget allows.
pub(super) fn check_memory(bytes: usize, budget: &Budget) -> Result<(), Stop> {
    if bytes > budget.bytes() {
        return Err(Stop::Memory);
    }
    Ok(())
}
