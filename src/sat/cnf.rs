//! The builder through which encodings write clauses.
//!
//! The builder keeps no clauses. It hands each to a sink (a solver, a file or a counter), so what
//! is exported is what is solved, and a large formula streams.

use super::options::{AtMostOne, Cardinality, Options};
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, limits};
use std::ops::Not;

pub(crate) use super::lit::Lit;

/// How large a formula is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FormulaSize {
    pub variables: u64,
    pub clauses: u64,
}

/// A formula that is being written. Constants are simplified away before a clause is sent on.
pub(crate) struct Cnf<'a> {
    pub(super) at_most_one: AtMostOne,
    pub(super) cardinality: Cardinality,
    /// Whether clauses that only help the solver are wanted.
    pub redundant: bool,
    budget: &'a Budget,
    sink: &'a mut dyn FnMut(&[Lit]),
    size: FormulaSize,
    /// The largest size that an encoding has announced.
    expected_clauses: u64,
    /// The clause being put together, kept to save an allocation for each.
    clause: Vec<Lit>,
}

impl<'a> Cnf<'a> {
    pub fn new(options: &Options, budget: &'a Budget, sink: &'a mut dyn FnMut(&[Lit])) -> Self {
        Self {
            at_most_one: options.at_most_one,
            cardinality: options.cardinality,
            redundant: options.redundant,
            budget,
            sink,
            size: FormulaSize::default(),
            expected_clauses: 0,
            clause: Vec::new(),
        }
    }

    pub fn size(&self) -> FormulaSize {
        self.size
    }

    /// Encodings call this between pieces of work, so that the budget and the clause limit can
    /// stop them.
    pub fn checkpoint(&self) -> Stoppable<()> {
        refuse_over_limit(self.size.clauses.max(self.expected_clauses))?;
        Ok(self.budget.check()?)
    }

    /// A checkpoint that also announces how many clauses there will be, so that a formula past
    /// the limit is refused before it is built.
    pub fn expect_clauses(&mut self, clauses: u64) -> Stoppable<()> {
        self.expected_clauses = self.expected_clauses.max(clauses);
        self.checkpoint()
    }

    pub fn variable(&mut self) -> Lit {
        self.size.variables += 1;
        debug_assert!(self.size.variables < Lit::TRUE.variable() as u64);
        Lit(self.size.variables as i32)
    }

    /// Requires one of the literals to hold.
    pub fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        for literal in literals {
            match literal {
                Lit::TRUE => return,
                Lit::FALSE => {}
                _ => self.clause.push(literal),
            }
        }
        if self.clause.is_empty() {
            // Some tools refuse an empty clause, so two opposite unit clauses stand for it.
            let variable = self.variable();
            self.add([variable]);
            self.add([!variable]);
            return;
        }
        self.size.clauses += 1;
        (self.sink)(&self.clause);
    }

    pub fn implies(&mut self, premise: Lit, conclusion: Lit) {
        self.add([!premise, conclusion]);
    }

    /// A literal that holds exactly when one of these does.
    pub fn or(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let literals: Vec<Lit> = literals
            .into_iter()
            .filter(|&literal| literal != Lit::FALSE)
            .collect();
        match literals[..] {
            [] => Lit::FALSE,
            [only] => only,
            _ if literals.contains(&Lit::TRUE) => Lit::TRUE,
            _ => {
                let any = self.variable();
                for &literal in &literals {
                    self.implies(literal, any);
                }
                self.add(literals.into_iter().chain([!any]));
                any
            }
        }
    }

    /// A literal that holds exactly when all of these do.
    pub fn and(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        !self.or(literals.into_iter().map(Lit::not))
    }
}

/// Refuses a formula that has, or would have, this many clauses.
pub(crate) fn refuse_over_limit(clauses: u64) -> crate::Result<()> {
    if clauses > limits::CLAUSES {
        return Err(Error::out_of_reach(format!(
            "the formula would pass the limit of {} clauses",
            limits::CLAUSES
        ))
        .with_hint("choose a smaller puzzle or another encoding"));
    }
    Ok(())
}
