//! One formula in one solver: what the engines of both puzzles talk to.

use super::backend::{Branching, SatSolver};
use super::clauses::Clauses;
use super::cnf::{Cnf, Lit};
use super::{Backend, Options, proof};
use crate::base::clock::Instant;
use crate::base::outcome::Stoppable;
use crate::{Budget, Stats};
use std::path::PathBuf;

pub(crate) struct Session {
    solver: Box<dyn SatSolver>,
    budget: Budget,
    /// Where a proof is wanted: its path, and every clause so far.
    record: Option<(PathBuf, Clauses)>,
    refuted: bool,
    branching: Branching,
}

impl Session {
    /// Loads what `encode` writes into the chosen solver, or else into `usual`.
    pub fn load<T>(
        options: &Options,
        usual: Backend,
        budget: &Budget,
        stats: &mut Stats,
        encode: impl FnOnce(&mut Cnf<'_>) -> Stoppable<T>,
    ) -> Stoppable<(Self, T)> {
        Self::load_with(options, usual, Branching::Free, budget, stats, encode)
    }

    pub fn load_with<T>(
        options: &Options,
        usual: Backend,
        branching: Branching,
        budget: &Budget,
        stats: &mut Stats,
        encode: impl FnOnce(&mut Cnf<'_>) -> Stoppable<T>,
    ) -> Stoppable<(Self, T)> {
        let start = Instant::now();
        let backend = options.backend.as_ref().unwrap_or(&usual);
        (stats.engine, stats.solver) = ("sat", Some(backend.to_string()));
        let mut session = Self {
            solver: backend.start(branching, budget, options.shuffle),
            budget: budget.clone(),
            record: options.proof.clone().map(|path| (path, Clauses::default())),
            refuted: false,
            branching,
        };
        let mut sink = |clause: &[Lit]| session.push(clause);
        let mut cnf = Cnf::new(options, budget, &mut sink);
        let variables = encode(&mut cnf)?;
        (stats.variables, stats.clauses) = (cnf.size().variables, cnf.size().clauses);
        stats.encode_time += start.elapsed();
        Ok((session, variables))
    }

    fn push(&mut self, clause: &[Lit]) {
        self.solver.add(clause);
        if let Some((_, clauses)) = &mut self.record {
            clauses.push(clause);
        }
    }

    /// Adds the blocking clause that keeps these literals from all holding again.
    pub fn forbid(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let clause: Vec<Lit> = literals
            .into_iter()
            .filter(|&literal| literal != Lit::TRUE)
            .map(|literal| !literal)
            .collect();
        if !clause.contains(&Lit::TRUE) {
            self.refuted |= clause.is_empty();
            self.push(&clause);
        }
    }

    pub fn solve(&mut self) -> Stoppable<bool> {
        self.solve_assuming(&[])
    }

    pub fn solve_assuming(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        self.budget.check()?;
        if self.refuted || assumptions.contains(&Lit::FALSE) {
            return Ok(false);
        }
        let assumptions: Vec<Lit> = assumptions
            .iter()
            .copied()
            .filter(|&literal| literal != Lit::TRUE)
            .collect();
        self.solver.solve(&assumptions)
    }

    pub fn holds(&mut self, literal: Lit) -> bool {
        if literal.is_constant() {
            literal == Lit::TRUE
        } else {
            self.solver.holds(literal)
        }
    }

    pub fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        self.solver.is_in_failed_core(assumption)
    }

    /// Call when the clauses so far are unsatisfiable: writes them and their proof, if one is wanted.
    pub fn certify(&self, claim: &str) -> Stoppable<()> {
        self.record.as_ref().map_or(Ok(()), |(path, clauses)| {
            proof::write(path, claim, clauses, self.branching, &self.budget)
        })
    }
}
