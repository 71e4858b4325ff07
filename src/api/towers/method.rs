//! The options that choose how a puzzle is solved, and the cross-check.

use super::input::Input;
use crate::api::batch::Batch;
use crate::api::listing::Listing;
use crate::api::reply::Reply;
use crate::api::sat_options::{EncodingParts, Solving, exclusive};
use crate::towers::{Encoding, Engine, Puzzle, Solver};
use crate::{Error, Outcome, Result};
use serde::{Deserialize, Serialize};

/// How a puzzle is solved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Method {
    /// The engine.
    pub engine: Engine,
    /// The encoding, which implies its engine.
    pub encoding: Option<Encoding>,
    /// The parts of the encoding.
    #[serde(flatten)]
    pub parts: EncodingParts,
    /// The solver, proofs and the cross-check.
    #[serde(flatten)]
    pub solving: Solving,
}

impl Method {
    /// Checks the options, and readies the batch that they are for.
    pub(super) fn prepare<'b>(&self, input: &'b Input) -> Result<Batch<'b, Puzzle>> {
        self.validate()?;
        self.solving.make_proof_folder()?;
        Ok(input.batch()?.with_proofs(self.solving.proof.is_some()))
    }

    /// For a question that takes many searches, of which no one formula proves the answer.
    pub(super) fn refuse_proof(&self, question: &str) -> Result<()> {
        if self.solving.proof.is_some() {
            return Err(Error::input(format!(
                "no one formula proves the answer, so {question} does not take option `proof`"
            )));
        }
        Ok(())
    }

    /// For a question whose answers two engines need not give alike.
    pub(super) fn refuse_cross_check(&self, question: &str) -> Result<()> {
        if self.solving.cross_check {
            return Err(Error::input(format!(
                "engines may give different answers, \
                 so {question} does not take option `cross_check`"
            )));
        }
        Ok(())
    }

    /// Two engines may list different answers, so a list is not cross-checked.
    pub(super) fn validate_listing(&self, listing: &Listing) -> Result<()> {
        listing.validate()?;
        if let Some(option) = listing.chosen()
            && self.solving.cross_check
        {
            return Err(exclusive(option, "cross_check"));
        }
        Ok(())
    }

    pub(super) fn validate(&self) -> Result<()> {
        let engine = self.engine();
        let unusable_part = match engine {
            Engine::Sat => None,
            Engine::Z3 => self.parts.chosen_for_cnf(),
            _ => self.parts.chosen(),
        };
        if let Some(part) = unusable_part {
            return Err(Error::input(format!(
                "the {engine} engine does not take option `{part}`"
            )));
        }
        if self.solving.cross_check && !matches!(engine, Engine::Sat | Engine::Z3) {
            return Err(Error::input(format!(
                "option `cross_check` runs the native engine beside SAT, \
                 so it does not go with option `engine={engine}`"
            )));
        }
        self.solving.validate()?;
        self.solver_for("").validate()
    }

    pub(super) fn engine(&self) -> Engine {
        let needs_formula = self.parts.chosen().is_some() || self.solving.cross_check;
        match self.engine {
            Engine::Auto if self.encoding.is_some_and(Encoding::is_smt) => Engine::Z3,
            Engine::Auto if needs_formula => Engine::Sat,
            chosen => chosen,
        }
    }

    fn solver_for(&self, file_name: &str) -> Solver {
        let options = self.solving.options(&self.parts, file_name);
        let solver = Solver::default().engine(self.engine()).sat(options);
        match self.encoding {
            Some(encoding) => solver.encoding(encoding),
            None => solver,
        }
    }

    /// The solver for one puzzle.
    pub(super) fn solver(&self, reply: &Reply<'_, '_>) -> Solver {
        self.solver_for(&reply.label.file_name)
            .budget(reply.budget.clone())
    }

    /// Asks the chosen solver, and gives its answer and the solver.
    ///
    /// A cross-check asks the native engine too, and the two answers must have the same `summary`,
    /// which is `None` for an unknown one. If either is unknown, so is the result.
    pub(super) fn ask<T>(
        &self,
        reply: &Reply<'_, '_>,
        question: impl Fn(&mut Solver) -> Result<T>,
        summary: fn(&T) -> Option<String>,
    ) -> Result<(T, Solver)> {
        let mut solver = self.solver(reply);
        let answer = question(&mut solver)?;
        if !self.solving.cross_check {
            return Ok((answer, solver));
        }
        let Some(first) = summary(&answer) else {
            return Ok((answer, solver));
        };
        let mut native = Solver::default()
            .engine(Engine::Native)
            .budget(reply.budget.clone());
        let native_answer = question(&mut native)?;
        match summary(&native_answer) {
            None => Ok((native_answer, solver)),
            Some(second) if second == first => Ok((answer, solver)),
            Some(second) => Err(Error::disagreement(format!(
                "{} says {first} and native says {second}",
                self.engine()
            ))),
        }
    }
}

/// The summary of a question that may have several right answers: only whether it has one.
pub(super) fn existence<T>(outcome: &Outcome<T>) -> Option<String> {
    match outcome {
        Outcome::Found(_) => Some("found".to_owned()),
        Outcome::Impossible => Some("impossible".to_owned()),
        Outcome::Unknown(_) => None,
    }
}
