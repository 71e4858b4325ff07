//! The solvers, behind three verbs: add, solve, read.

mod cadical;
mod command;
mod shuffled;
mod varisat;

pub use command::Command;

use super::cnf::Lit;
use crate::Budget;
use crate::base::outcome::Stoppable;
use std::fmt;

/// A SAT solver.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// varisat, in process.
    Varisat,
    /// CaDiCaL, in process.
    Cadical,
    /// Any program that reads DIMACS.
    Command(Command),
}

impl Backend {
    /// The solver's version. An outside program is asked with `--version`, and may not say.
    pub fn version(&self) -> Option<String> {
        match self {
            Self::Varisat => Some(varisat::VERSION.to_owned()),
            Self::Cadical => Some(cadical_sys::CaDiCal::version()),
            Self::Command(command) => command.version(),
        }
    }

    /// Whether this solver can run on the platform that the crate is built for.
    pub(crate) fn is_available(&self) -> bool {
        match self {
            Self::Varisat => true,
            Self::Cadical => cfg!(not(any(target_family = "wasm", target_env = "msvc"))),
            Self::Command(_) => cfg!(not(target_family = "wasm")),
        }
    }

    pub(super) fn start(
        &self,
        branching: Branching,
        budget: &Budget,
        shuffle: Option<u64>,
    ) -> Box<dyn SatSolver> {
        // The variables' order means nothing once they are shuffled.
        let branching = if shuffle.is_some() {
            Branching::Free
        } else {
            branching
        };
        let solver: Box<dyn SatSolver> = match self {
            Self::Varisat => Box::new(varisat::Varisat::new(budget)),
            Self::Cadical => Box::new(cadical::Cadical::new(branching, budget)),
            Self::Command(command) => Box::new(command::Outside::new(command, budget)),
        };
        match shuffle {
            Some(seed) => Box::new(shuffled::Shuffled::new(solver, seed)),
            None => solver,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Varisat => f.write_str("varisat"),
            Self::Cadical => f.write_str("cadical"),
            Self::Command(command) => command.fmt(f),
        }
    }
}

/// An encoding's advice on what to branch on. Only CaDiCaL in process takes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Branching {
    Free,
    /// The variables in the order of their numbers: for a plan, forward in time.
    InOrder,
}

/// One solver at work on one formula. After an `Err` it must be dropped.
pub(super) trait SatSolver {
    fn add(&mut self, clause: &[Lit]);

    /// Whether the clauses and the assumptions can all hold.
    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool>;

    /// The literal's value in the model just found.
    fn holds(&mut self, literal: Lit) -> bool;

    /// Whether the refutation just found may have needed this assumption.
    fn is_in_failed_core(&mut self, assumption: Lit) -> bool;
}

pub(super) use cadical::Cadical;

/// Clauses in one flat list, each ended by a zero.
#[derive(Clone, Default)]
pub(crate) struct Clauses {
    literals: Vec<Lit>,
    pub count: usize,
    pub variables: usize,
}

impl Clauses {
    pub fn push(&mut self, clause: &[Lit]) {
        self.literals.extend(clause.iter().chain(&[Lit(0)]));
        self.count += 1;
        self.variables = clause
            .iter()
            .map(|literal| literal.variable())
            .fold(self.variables, usize::max);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Lit]> {
        self.literals
            .split(|literal| literal.0 == 0)
            .take(self.count)
    }
}
