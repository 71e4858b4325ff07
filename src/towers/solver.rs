//! The solver's choices, and the one way in which a question is run under them.
//!
//! The questions themselves are further methods of [`Solver`], in `questions`, `deduction`,
//! `setting` and `export`.

use super::encodings::Encoding;
use super::engines::{ConfiguredEngine, Engine};
use super::objective::Optimum;
use super::puzzle::Puzzle;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Result, Stats, sat};

/// Answers questions about puzzles. Every grid that it gives has passed [`check`](super::check()).
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    pub(super) encoding: Option<Encoding>,
    sat: sat::Options,
    budget: Budget,
    stats: Stats,
    /// The best solution that the last call found, if it was an optimisation.
    pub(super) best: Option<Optimum>,
    /// The smallest puzzle that the last call found, if it was a reduction.
    pub(super) smallest: Option<Puzzle>,
}

/// A choice that only one engine can honour.
struct Requirement {
    engine: Engine,
    /// The choice in words.
    choice: String,
}

impl Solver {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// Chooses the encoding, and with [`Engine::Auto`] the engine that it belongs to.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.encoding = Some(encoding);
        self
    }

    /// Chooses the SAT solver and the parts of the encoding. Naming a solver or a proof makes
    /// [`Engine::Auto`] mean [`Engine::Sat`].
    #[must_use]
    pub fn sat(mut self, options: sat::Options) -> Self {
        self.sat = options;
        self
    }

    /// Sets what each call may spend.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Figures about the last call.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Checks that the choices go together, as every call does first.
    pub fn validate(&self) -> Result<()> {
        self.required_engine()?;
        Ok(())
    }

    /// Validates the choices, starts the clock and the statistics, and runs a question.
    pub(super) fn ask<T>(
        &mut self,
        question: impl FnOnce(&ConfiguredEngine<'_>, &mut Stats) -> Stoppable<T>,
    ) -> Stoppable<T> {
        let engine = self.required_engine()?;
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None if engine == Engine::Z3 => Encoding::default_smt(),
            None => Encoding::default(),
        };
        self.best = None;
        self.smallest = None;
        self.stats = Stats {
            engine: engine.name(),
            ..Stats::default()
        };
        let configured = ConfiguredEngine {
            kind: engine,
            encoding,
            sat: &self.sat,
            budget: self.budget.started(),
        };
        question(&configured, &mut self.stats)
    }

    /// The engine that all the choices need, or [`Engine::Auto`] if they leave it open.
    fn required_engine(&self) -> Result<Engine> {
        let requirements = self.requirements();
        let Some((first, others)) = requirements.split_first() else {
            return Ok(Engine::Auto);
        };
        for other in others {
            if other.engine != first.engine {
                return Err(Error::input(format!(
                    "{} needs the {} engine, so it does not go with {}",
                    other.choice, other.engine, first.choice
                )));
            }
        }
        Ok(first.engine)
    }

    fn requirements(&self) -> Vec<Requirement> {
        let mut requirements = Vec::new();
        let mut require = |engine, choice| requirements.push(Requirement { engine, choice });
        if self.engine != Engine::Auto {
            require(self.engine, format!("the {} engine", self.engine));
        }
        if let Some(encoding) = self.encoding {
            let engine = if encoding.is_smt() {
                Engine::Z3
            } else {
                Engine::Sat
            };
            require(engine, format!("the {encoding} encoding"));
        }
        if let Some(backend) = &self.sat.backend {
            require(Engine::Sat, format!("the solver {backend}"));
        }
        if self.sat.proof.is_some() {
            require(Engine::Sat, "a proof".to_owned());
        }
        requirements
    }
}
