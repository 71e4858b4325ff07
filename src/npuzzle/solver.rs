//! The solver's choices, and which of them go together.

use super::board::Board;
use super::costs::Costs;
use super::encodings::Encoding;
use super::engine::Engine;
use super::estimator::Estimator;
use super::heuristics::Heuristic;
use super::metric::Metric;
use super::own_heuristic::OwnHeuristic;
use super::pdb::{PdbLookup, Tables};
use super::position::Position;
use super::solution::Solution;
use crate::base::outcome::separate_stop;
use crate::search::Weight;
use crate::{Budget, Error, Result, Stats, Stop, sat};

/// Solves boards. Every solution that it gives has passed [`check`](super::check()).
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(super) engine: Engine,
    pub(super) heuristic: Option<Heuristic>,
    pub(super) own_heuristic: Option<OwnHeuristic>,
    pub(crate) weight: Option<Weight>,
    pub(super) textbook: bool,
    pub(super) metric: Metric,
    pub(crate) costs: Costs,
    pub(super) encoding: Option<Encoding>,
    pub(super) sat: sat::Options,
    pub(super) tables: Tables,
    pub(super) budget: Budget,
    pub(super) stats: Stats,
    pub(super) best: Option<Solution>,
}

/// What a call asks of an engine. Not every engine can give each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SolveMode {
    One,
    /// One solution, and each expansion on the way to it.
    Traced,
    AllCheapest,
}

impl Solver {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// Chooses the heuristic, which keeps its textbook value whatever the costs.
    /// Without one, a search uses the best bound that is admissible for the costs.
    #[must_use]
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.heuristic = Some(heuristic);
        self
    }

    /// Guides the generic searches by a function of your own, which [`audit`](Self::audit) then
    /// audits too.
    #[must_use]
    pub fn own_heuristic(mut self, heuristic: OwnHeuristic) -> Self {
        self.heuristic = Some(Heuristic::Own);
        self.own_heuristic = Some(heuristic);
        self
    }

    /// Makes A* multiply its heuristic by this, and makes [`Engine::Auto`] mean [`Engine::Astar`].
    #[must_use]
    pub fn weight(mut self, weight: Weight) -> Self {
        self.weight = Some(weight);
        self
    }

    /// Makes IDA* the generic one of [`search`](crate::search), whose node counts can be compared
    /// with A*'s.
    #[must_use]
    pub fn textbook(mut self, textbook: bool) -> Self {
        self.textbook = textbook;
        self
    }

    /// Says what counts as one move, and so which solutions are cheapest.
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.metric = metric;
        self
    }

    /// Prices the moves.
    #[must_use]
    pub fn costs(mut self, costs: Costs) -> Self {
        self.costs = costs;
        self
    }

    /// Chooses the encoding, and makes [`Engine::Auto`] mean [`Engine::Sat`].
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

    /// Says where the pattern databases are kept.
    #[must_use]
    pub fn tables(mut self, tables: Tables) -> Self {
        self.tables = tables;
        self
    }

    /// Sets what each call may spend.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Figures about the last call of [`solve`](Self::solve), [`trace`](Self::trace) or
    /// [`solve_all`](Self::solve_all).
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The best solution that the last call had found, if it was [`solve`](Self::solve) and was
    /// stopped. Only [`Engine::Auto`] looks for one, and only with its own choice of heuristic.
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Checks that the choices go together, as every call of [`solve`](Self::solve) does first.
    pub fn validate(&self) -> Result<()> {
        self.choose_engine(SolveMode::One)?;
        Ok(())
    }

    /// Every heuristic's value on the board.
    pub fn estimates(&self, board: &Board) -> Result<Result<Vec<(Heuristic, u64)>, Stop>> {
        let position = Position::of(board);
        let mut patterns = None;
        if !position.is_partial() {
            patterns = match separate_stop(self.tables.get(&position, &self.budget.started()))? {
                Ok(patterns) => patterns,
                Err(why) => return Ok(Err(why)),
            };
        }
        // On an unsolvable board a pattern may have no way home, and then it has no entry.
        let lookup = match patterns {
            Some(set) if board.is_solvable() => Some(PdbLookup::new(set, &position)),
            _ => None,
        };
        let estimator = Estimator::new(&position);
        let mut values = Vec::new();
        for &heuristic in Heuristic::ALL {
            let value = estimator.estimate(heuristic, &position.homes, lookup.as_ref());
            values.push((heuristic, value));
        }
        Ok(Ok(values))
    }

    /// The name that its author gave the heuristic, if that is the user's own.
    pub(crate) fn own_heuristic_name(&self) -> Option<&str> {
        match (self.heuristic, &self.own_heuristic) {
            (Some(Heuristic::Own), Some(own)) => Some(own.name()),
            _ => None,
        }
    }

    /// The engine that will run, which is never `Auto`. It is an error if it would ignore a choice.
    pub(crate) fn choose_engine(&self, mode: SolveMode) -> Result<Engine> {
        let needs_astar = self.weight.is_some() || mode == SolveMode::Traced;
        let engine = match self.engine {
            Engine::Auto if self.has_sat_choices() => Engine::Sat,
            Engine::Auto if needs_astar => Engine::Astar,
            Engine::Auto => Engine::Idastar,
            chosen => chosen,
        };
        if let Some(what) = self.choice_ignored_by(engine) {
            return Err(Error::input(format!("the {engine} engine takes no {what}")));
        }
        self.costs.require_fit(self.metric)?;
        match mode {
            SolveMode::One => {}
            SolveMode::Traced => require_expansions(engine)?,
            SolveMode::AllCheapest => self.require_listing(engine)?,
        }
        Ok(engine)
    }

    fn has_sat_choices(&self) -> bool {
        self.encoding.is_some() || self.sat.backend.is_some() || self.sat.proof.is_some()
    }

    fn choice_ignored_by(&self, engine: Engine) -> Option<&'static str> {
        let takes_heuristic = engine.is_tree_search() && engine != Engine::Bfs;
        if !self.costs.is_unit() && !engine.is_tree_search() {
            Some("move costs")
        } else if self.heuristic.is_some() && !takes_heuristic {
            Some("heuristic")
        } else if self.weight.is_some() && engine != Engine::Astar {
            Some("weight")
        } else if self.metric != Metric::Single && engine == Engine::Sat {
            Some("metric but single")
        } else if self.has_sat_choices() && engine != Engine::Sat {
            Some("encoding, SAT solver or proof")
        } else {
            None
        }
    }

    /// The planner and the tuned searches can list all cheapest solutions.
    fn require_listing(&self, engine: Engine) -> Result<()> {
        if !matches!(engine, Engine::Idastar | Engine::Sat) {
            let message = format!("the {engine} engine cannot list all cheapest solutions");
            return Err(Error::input(message)
                .with_hint("option `engine=idastar` and option `engine=sat` can"));
        }
        let obstacle = if self.heuristic.is_some() {
            "option `heuristic`"
        } else if self.sat.proof.is_some() {
            "option `proof`"
        } else if self.textbook {
            "the textbook search"
        } else {
            return Ok(());
        };
        Err(Error::input(format!(
            "a list of all cheapest solutions does not go with {obstacle}"
        )))
    }
}

fn require_expansions(engine: Engine) -> Result<()> {
    if engine.is_tree_search() {
        return Ok(());
    }
    let message = format!("the {engine} engine has no search tree to trace or draw");
    Err(Error::input(message).with_hint("option `engine=astar` has one"))
}
