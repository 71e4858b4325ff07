//! The flags that choose how a Towers puzzle is solved.

use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::flags::{Parts, Solving, one_of};
use crate::cli::{disagreement, usage};
use clap::Args;
use std::fmt::Debug;
use ziggusat::towers::{Encoding, Engine, Solver};
use ziggusat::{Budget, Result};

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct Choices {
    /// How to search
    #[arg(long, default_value = "auto", value_parser = one_of(Engine::ALL))]
    engine: Engine,
    /// The encoding, which implies its engine; `towers encodings` describes them
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    pub solving: Solving,
}

impl Choices {
    /// Checks the flags once, and starts a batch that uses them.
    pub fn batch<'a>(&self, context: &'a Context) -> Result<Batch<'a>> {
        let engine = self.engine();
        if self.parts.are_chosen()
            && engine != Engine::Sat
            && (engine != Engine::Z3 || self.parts.need_cnf())
        {
            return Err(usage(format!(
                "the {engine} engine has no such parts as --amo, --cardinality or --no-redundant choose"
            )));
        }
        if self.solving.cross_check && !matches!(engine, Engine::Sat | Engine::Z3) {
            return Err(usage(format!(
                "--cross-check runs the native engine beside SAT, so it does not go with --engine {engine}"
            )));
        }
        self.solver(&context.budget, "").validate()?;
        self.solving.prepare()?;
        Ok(Batch::new(context).named(self.solving.proof.is_some()))
    }

    fn engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.encoding.is_some_and(Encoding::is_smt) => Engine::Z3,
            Engine::Auto if self.parts.are_chosen() || self.solving.cross_check => Engine::Sat,
            chosen => chosen,
        }
    }

    /// The solver for the puzzle whose files are called `name`.
    pub fn solver(&self, budget: &Budget, name: &str) -> Solver {
        let solver = Solver::default()
            .engine(self.engine())
            .sat(self.solving.options(&self.parts, name))
            .budget(budget.clone());
        self.encoding.into_iter().fold(solver, Solver::encoding)
    }

    /// Asks the chosen solver. With `--cross-check` the native engine is asked too, and the two must agree on the
    /// answer's `gist`, which is `None` for "unknown".
    pub fn ask<T, G: PartialEq + Debug>(
        &self,
        budget: &Budget,
        name: &str,
        question: impl Fn(&mut Solver) -> Result<T>,
        gist: impl Fn(&T) -> Option<G>,
    ) -> Result<(T, Solver)> {
        let budget = budget.started();
        let mut solver = self.solver(&budget, name);
        let answer = question(&mut solver)?;
        if let Some(own) = self.solving.cross_check.then(|| gist(&answer)).flatten() {
            let second = question(&mut Solver::default().engine(Engine::Native).budget(budget))?;
            match gist(&second) {
                None => return Ok((second, solver)),
                Some(other) if other != own => {
                    return Err(disagreement(format!(
                        "{} says {own:?} and native says {other:?}",
                        self.engine()
                    )));
                }
                Some(_) => {}
            }
        }
        Ok((answer, solver))
    }
}
