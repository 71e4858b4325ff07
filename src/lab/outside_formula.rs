//! A formula that we did not encode: read from DIMACS, solved, and its model checked.

use crate::base::outcome::Stoppable;
use crate::base::words::counted;
use crate::host::watched::Watched;
use crate::sat::cnf::{Cnf, Lit, refuse_over_limit};
use crate::sat::session::SatSession;
use crate::sat::{Backend, Options};
use crate::{Budget, Error, Result, Stats, limits};
use std::io::{BufRead, BufReader, Read};

const CLAUSES_PER_CHECK: usize = 1 << 12;

#[derive(Default)]
pub(super) struct OutsideFormula {
    /// The variables and the clauses that the `p cnf` line announces, once it has been read.
    header: Option<(usize, usize)>,
    /// The clauses, each followed by [`Lit::END`].
    literals: Vec<Lit>,
    clauses: usize,
}

impl OutsideFormula {
    /// Reads DIMACS. An error begins with `name`.
    pub fn read(source: impl Read, name: &str, budget: &Budget) -> Stoppable<Self> {
        let mut source = BufReader::new(Watched::new(source, budget));
        let mut formula = Self::default();
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            let mut bounded = source.by_ref().take(limits::RECORD_BYTES as u64);
            let read = bounded.read_until(b'\n', &mut line);
            source.get_ref().stop()?;
            let length = read.map_err(|cause| Error::input(format!("{name}: {cause}")))?;
            // The formulas of SATLIB end with a line `%`, and a stray zero after it.
            if length == 0 || line.starts_with(b"%") {
                break;
            }
            let added = if length == limits::RECORD_BYTES {
                Err(Error::input("the line is too long"))
            } else {
                formula.add_line(&String::from_utf8_lossy(&line))
            };
            added.map_err(|error| error.located(Some(name), Some(number)))?;
        }
        let checked = formula.check_whole();
        checked.map_err(|error| error.located(Some(name), None))?;
        Ok(formula)
    }

    fn add_line(&mut self, line: &str) -> Result<()> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() || line.starts_with('c') {
            return Ok(());
        }
        let Some((variables, clauses)) = self.header else {
            self.header = Some(header(line)?);
            return Ok(());
        };
        for word in line.split_ascii_whitespace() {
            let Ok(literal) = word.parse().map(Lit) else {
                return Err(Error::input(format!(
                    "expected a literal, found `{word:.40}`"
                )));
            };
            if literal.variable() > variables {
                return Err(Error::input(format!(
                    "literal {word} is past the {variables} variables of the header"
                )));
            }
            self.literals.push(literal);
            if literal == Lit::END {
                self.clauses += 1;
            }
        }
        if self.clauses > clauses {
            return Err(Error::input(format!(
                "there are more than the {} of the header",
                counted(clauses, "clause")
            )));
        }
        Ok(())
    }

    /// A formula that was cut short would be easier than it should be, or satisfiable.
    fn check_whole(&self) -> Result<()> {
        let Some((_, clauses)) = self.header else {
            return Err(Error::input("there is no line `p cnf VARIABLES CLAUSES`"));
        };
        if self.literals.last().is_some_and(|&last| last != Lit::END) {
            return Err(Error::input("the last clause does not end with 0"));
        }
        if self.clauses < clauses {
            return Err(Error::input(format!(
                "the file has only {} of the {} of the header",
                self.clauses,
                counted(clauses, "clause")
            )));
        }
        Ok(())
    }

    fn iter(&self) -> impl Iterator<Item = &[Lit]> {
        let pieces = self.literals.split(|&literal| literal == Lit::END);
        pieces.take(self.clauses)
    }

    /// Whether it has a model. One that is found has been checked against every clause.
    pub fn solve(&self, options: &Options, budget: &Budget, stats: &mut Stats) -> Stoppable<bool> {
        let (mut session, ()) =
            SatSession::load(options, Backend::Cadical, budget, stats, |cnf| {
                self.write(cnf)
            })?;
        if !session.solve_counting(&[], stats)? {
            return Ok(false);
        }
        for clause in self.iter() {
            if !clause.iter().any(|&literal| session.holds(literal)) {
                return Err(Error::self_check("the model does not satisfy the formula").into());
            }
        }
        Ok(true)
    }

    fn write(&self, cnf: &mut Cnf<'_>) -> Stoppable<()> {
        let (variables, _) = self.header.unwrap_or_default();
        for _ in 0..variables {
            cnf.variable();
        }
        for (index, clause) in self.iter().enumerate() {
            if index.is_multiple_of(CLAUSES_PER_CHECK) {
                cnf.checkpoint()?;
            }
            cnf.add(clause.iter().copied());
        }
        Ok(())
    }
}

/// The variables and the clauses of a line `p cnf`.
fn header(line: &str) -> Result<(usize, usize)> {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    if let ["p", "cnf", variables, clauses] = words[..]
        && let Ok(variables) = variables.parse::<usize>()
        && let Ok(clauses) = clauses.parse::<usize>()
    {
        refuse_over_limit(clauses as u64)?;
        if variables as u64 > limits::CLAUSES {
            return Err(Error::out_of_reach(format!(
                "the formula passes the limit of {} variables",
                limits::CLAUSES
            )));
        }
        return Ok((variables, clauses));
    }
    Err(Error::input(format!(
        "expected `p cnf VARIABLES CLAUSES`, found `{line:.40}`"
    )))
}
