//! One formula in one solver: what the engines of both puzzles talk to.
//!
//! The session deals with constant literals, so the solver never sees one.

use super::backend::{Branching, SatSolver};
use super::cnf::{Cnf, Lit};
use super::{Backend, Options, proof};
use crate::base::clock::Instant;
use crate::base::outcome::Stoppable;
use crate::{Budget, Stats};

pub(crate) struct SatSession {
    solver: Box<dyn SatSolver>,
    budget: Budget,
    /// Whether an empty clause has been added, which not every solver takes well.
    is_refuted: bool,
}

impl SatSession {
    /// Loads what `encode` writes into the chosen solver, or else into `preferred`. Where that
    /// is not available, varisat takes its place.
    pub fn load<T>(
        options: &Options,
        preferred: Backend,
        budget: &Budget,
        stats: &mut Stats,
        encode: impl FnOnce(&mut Cnf<'_>) -> Stoppable<T>,
    ) -> Stoppable<(Self, T)> {
        Self::load_with(options, preferred, Branching::Free, budget, stats, encode)
    }

    /// The same, with advice on what to branch on.
    pub fn load_with<T>(
        options: &Options,
        preferred: Backend,
        branching: Branching,
        budget: &Budget,
        stats: &mut Stats,
        encode: impl FnOnce(&mut Cnf<'_>) -> Stoppable<T>,
    ) -> Stoppable<(Self, T)> {
        let start = Instant::now();
        proof::check_available(options)?;
        let backend = match &options.backend {
            Some(chosen) => chosen,
            None if preferred.is_available() => &preferred,
            None => &Backend::Varisat,
        };
        stats.engine = "sat";
        stats.solver = Some(backend.to_string());
        let solver_branching = match options.branching {
            Some(forced) => forced,
            // The variables' order means nothing once they are shuffled.
            None if options.shuffle.is_some() => Branching::Free,
            None => branching,
        };
        let mut session = Self {
            solver: backend.start(solver_branching, budget, options.shuffle)?,
            budget: budget.clone(),
            is_refuted: false,
        };
        let mut sink = |clause: &[Lit]| session.solver.add(clause);
        let mut cnf = Cnf::new(options, budget, &mut sink);
        let variables = encode(&mut cnf)?;
        stats.variables = cnf.size().variables;
        stats.clauses = cnf.size().clauses;
        stats.encode_time += start.elapsed();
        Ok((session, variables))
    }

    /// Adds the blocking clause that keeps these literals from all holding again.
    pub fn forbid(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let mut clause = Vec::new();
        for literal in literals {
            match literal {
                Lit::FALSE => return,
                Lit::TRUE => {}
                _ => clause.push(!literal),
            }
        }
        if clause.is_empty() {
            self.is_refuted = true;
        }
        self.solver.add(&clause);
    }

    #[cfg(test)]
    pub fn solve(&mut self) -> Stoppable<bool> {
        self.solve_assuming(&[])
    }

    pub fn solve_assuming(&mut self, assumptions: &[Lit]) -> Stoppable<bool> {
        self.budget.check()?;
        if self.is_refuted || assumptions.contains(&Lit::FALSE) {
            return Ok(false);
        }
        let mut assumptions = assumptions.to_vec();
        assumptions.retain(|&literal| literal != Lit::TRUE);
        self.solver.solve(&assumptions)
    }

    /// Solves under the assumptions, and adds the conflicts to `stats`, also when it is stopped.
    pub fn solve_counting(&mut self, assumptions: &[Lit], stats: &mut Stats) -> Stoppable<bool> {
        let before = self.solver.conflicts().unwrap_or(0);
        let answer = self.solve_assuming(assumptions);
        let earlier = stats.conflicts.unwrap_or(0);
        stats.conflicts = self
            .solver
            .conflicts()
            .map(|after| earlier + (after - before));
        answer
    }

    /// The literal's value in the model just found.
    pub fn holds(&mut self, literal: Lit) -> bool {
        if literal.is_constant() {
            literal == Lit::TRUE
        } else {
            self.solver.holds(literal)
        }
    }

    /// Whether the refutation just found may have needed this assumption.
    pub fn is_in_failed_core(&mut self, assumption: Lit) -> bool {
        debug_assert!(!assumption.is_constant());
        self.solver.is_in_failed_core(assumption)
    }
}
