//! Choosing an engine, and checking what it gives.

use super::costs::in_units;
use super::heuristics::Estimator;
use super::pdb::PdbLookup;
use super::position::Position;
use super::{
    Board, Costs, Encoding, Heuristic, Move, Solution, Tables, idastar, planner, quick, space,
};
use crate::base::named::named_enum;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::{Budget, Error, Outcome, Result, Stats, Stop, sat, search};

named_enum! {
    /// The ways to solve a board.
    #[derive(Default)]
    Engine, "engine" {
        /// The fastest way to a cheapest solution. The choice may change between releases.
        #[default]
        Auto = "auto",
        /// Bounded-depth planning with a SAT solver.
        Sat = "sat",
        /// IDA*.
        Idastar = "idastar",
        /// A* with cycle checking.
        Astar = "astar",
        /// A* with path checking only.
        AstarPath = "astar-path",
        /// Any size, fast and not optimally. With a timeout, it spends that time on shortening its answer.
        Quick = "quick",
    }
}

/// Solves boards. Every solution that it gives has passed [`check`](super::check).
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    heuristic: Option<Heuristic>,
    textbook: bool,
    pub(super) costs: Costs,
    pub(super) encoding: Option<Encoding>,
    pub(super) sat: sat::Options,
    pub(super) tables: Tables,
    pub(super) budget: Budget,
    stats: Stats,
}

/// Nodes that a search without tables gets before tables are loaded for it.
const PATIENCE: u64 = 5000;

/// The same where they must first be built, which might take all of a short timeout.
const PATIENCE_BEFORE_BUILDING: u64 = 2_000_000;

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

    /// Makes IDA* the generic one of [`search`], whose node counts can be held against A*'s.
    #[must_use]
    pub fn textbook(mut self, textbook: bool) -> Self {
        self.textbook = textbook;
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

    /// Figures about the last call of [`solve`](Self::solve).
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Checks that the choices go together, as every call of [`solve`](Self::solve) does first.
    pub fn validate(&self) -> Result<()> {
        self.choice().map(drop)
    }

    /// Moves that solve the board. [`Outcome::Impossible`] comes at once, and [`Board::obstacle`] says why.
    pub fn solve(&mut self, board: &Board) -> Result<Outcome<Solution>> {
        let engine = self.choice()?;
        let mut stats = Stats {
            engine: engine.name(),
            ..Stats::default()
        };
        let found = board
            .is_solvable()
            .then(|| {
                self.run(
                    engine,
                    &Position::of(board),
                    &self.budget.started(),
                    &mut stats,
                )
            })
            .transpose();
        self.stats = stats;
        Outcome::of(found.and_then(|found| {
            Ok(found
                .map(|(moves, optimal)| Solution::checked(board, moves, self.costs, optimal))
                .transpose()?)
        }))
    }

    /// Every heuristic's value on the board.
    pub fn estimates(&self, board: &Board) -> Result<Result<Vec<(Heuristic, u64)>, Stop>> {
        let position = Position::of(board);
        separate_stop(
            self.tables
                .get(&position, &self.budget.started())
                .map(|set| {
                    // On an unsolvable board a pattern may have no way home, and then no entry.
                    let (estimator, lookup) = (
                        Estimator::new(&position),
                        set.filter(|_| board.is_solvable())
                            .map(|set| PdbLookup::new(set, &position)),
                    );
                    Heuristic::ALL
                        .iter()
                        .map(|&heuristic| {
                            (
                                heuristic,
                                estimator.estimate(heuristic, &position.homes, lookup.as_ref()),
                            )
                        })
                        .collect()
                }),
        )
    }

    fn choice(&self) -> Result<Engine> {
        let needs_sat =
            self.encoding.is_some() || self.sat.backend.is_some() || self.sat.proof.is_some();
        let engine = match self.engine {
            Engine::Auto if needs_sat => Engine::Sat,
            Engine::Auto => Engine::Idastar,
            chosen => chosen,
        };
        let refused = match engine {
            Engine::Sat | Engine::Quick if !self.costs.is_unit() => "move costs",
            Engine::Sat | Engine::Quick if self.heuristic.is_some() => "heuristic",
            _ if needs_sat && engine != Engine::Sat => "encoding, SAT solver or proof",
            _ => return Ok(engine),
        };
        Err(Error::input(format!(
            "the {engine} engine takes no {refused}"
        )))
    }

    /// Moves that solve a solvable position, and whether they are proved cheapest.
    fn run(
        &self,
        engine: Engine,
        start: &Position,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Stoppable<(Vec<Move>, bool)> {
        let is_tuned = match self.heuristic {
            None => true,
            Some(heuristic) => {
                self.costs.is_unit()
                    && matches!(
                        heuristic,
                        Heuristic::Manhattan | Heuristic::Conflict | Heuristic::Pdb
                    )
            }
        };
        match engine {
            Engine::Sat => Ok((
                planner::plan(
                    start,
                    self.encoding.unwrap_or_default(),
                    &self.sat,
                    budget,
                    stats,
                )?,
                true,
            )),
            Engine::Quick => Ok(quick::solve(start, budget, stats)?),
            Engine::Idastar if is_tuned && !self.textbook => {
                Ok((self.run_tuned(start, budget, stats)?, true))
            }
            _ => self.run_generic(engine, start, budget, stats),
        }
    }

    fn run_tuned(
        &self,
        start: &Position,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Stoppable<Vec<Move>> {
        let conflicts = self.heuristic != Some(Heuristic::Manhattan);
        let bare = idastar::IdaStar {
            start,
            costs: self.costs,
            conflicts,
            tables: None,
            node_limit: u64::MAX,
            budget,
        };
        stats.heuristic = Some(
            if conflicts {
                Heuristic::Conflict
            } else {
                Heuristic::Manhattan
            }
            .name(),
        );
        let patience = || {
            if budget.has_deadline() && !self.tables.are_built(start) {
                PATIENCE_BEFORE_BUILDING
            } else {
                PATIENCE
            }
        };
        if self.heuristic.is_none()
            && !self.tables.are_loaded_or_requested(start)
            && let Some(moves) = (idastar::IdaStar {
                node_limit: patience(),
                ..bare
            })
            .run(stats)?
        {
            return Ok(moves);
        }
        let tables = if self.wants_tables() {
            self.tables.get(start, budget)?
        } else {
            None
        };
        stats.heuristic = tables
            .as_ref()
            .map(|_| Heuristic::Pdb.name())
            .or(stats.heuristic);
        let found = idastar::IdaStar {
            tables: tables.as_deref(),
            ..bare
        }
        .run(stats)?;
        Ok(found.ok_or_else(|| Error::self_check("IDA* gave up on a solvable board"))?)
    }

    fn wants_tables(&self) -> bool {
        self.heuristic
            .is_none_or(|heuristic| heuristic == Heuristic::Pdb)
    }

    fn run_generic(
        &self,
        engine: Engine,
        start: &Position,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Stoppable<(Vec<Move>, bool)> {
        stats.lower_bound = self
            .costs
            .is_unit()
            .then(|| start.manhattan() as f64)
            .or(Some(0.0));
        let lookup = if self.wants_tables() {
            self.tables.get(start, budget)?
        } else {
            None
        }
        .map(|set| PdbLookup::new(set, start));
        let usual = if lookup.is_some() {
            Heuristic::Pdb
        } else {
            Heuristic::Conflict
        };
        stats.heuristic = Some(self.heuristic.unwrap_or(usual).name());
        let admissible = self
            .heuristic
            .is_none_or(|heuristic| heuristic.is_proved_admissible(start.shape, self.costs));
        let audience = admissible.then_some(budget);
        let space = space::Tiles {
            start,
            estimator: Estimator::new(start),
            costs: self.costs,
            heuristic: self.heuristic,
            lookup,
            audience,
        };
        let report = match engine {
            Engine::Astar => search::astar(&space, budget),
            Engine::AstarPath => search::astar_path(&space, budget),
            _ => search::idastar(&space, budget),
        };
        (stats.expanded, stats.generated) = (report.expanded, report.generated);
        stats.lower_bound = stats.lower_bound.map(|known| {
            if admissible {
                known.max(in_units(report.bound))
            } else {
                known
            }
        });
        match report.outcome {
            Outcome::Found(path) => Ok((path.actions, admissible)),
            Outcome::Unknown(why) => Err(why.into()),
            Outcome::Impossible => {
                Err(Error::self_check("a search found no way to solve a solvable board").into())
            }
        }
    }
}
