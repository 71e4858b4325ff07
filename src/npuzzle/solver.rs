//! Choosing an engine, and checking what it gives.

use super::board::Board;
use super::costs::Costs;
use super::encodings::Encoding;
use super::engine::{Engine, UncheckedSolution};
use super::generic_search::GenericSearch;
use super::heuristic_search::HeuristicSearch;
use super::heuristics::{Estimator, Heuristic};
use super::metric::Metric;
use super::own_heuristic::OwnHeuristic;
use super::pdb::{PdbLookup, Tables};
use super::planner::Planner;
use super::position::Position;
use super::proof::PlanClaim;
use super::quick;
use super::solution::Solution;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::search::Strategy;
use crate::{Budget, Error, Outcome, Result, Stats, Stop, sat};

/// Solves boards. Every solution that it gives has passed [`check`](super::check()).
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    heuristic: Option<Heuristic>,
    pub(super) own_heuristic: Option<OwnHeuristic>,
    textbook: bool,
    pub(super) metric: Metric,
    pub(super) costs: Costs,
    pub(super) encoding: Option<Encoding>,
    pub(super) sat: sat::Options,
    pub(super) tables: Tables,
    pub(super) budget: Budget,
    stats: Stats,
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

    /// Makes IDA* the generic one of [`search`](crate::search), whose node counts can be compared
    /// with A*'s.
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
        self.choose_engine()?;
        Ok(())
    }

    /// Moves that solve the board. [`Outcome::Impossible`] comes at once, and [`Board::obstacle`]
    /// says why.
    pub fn solve(&mut self, board: &Board) -> Result<Outcome<Solution>> {
        let engine = self.choose_engine()?;
        self.stats = Stats {
            engine: engine.name(),
            ..Stats::default()
        };
        if !board.is_solvable() {
            return Ok(Outcome::Impossible);
        }
        match separate_stop(self.run(engine, board))? {
            Ok(UncheckedSolution { moves, optimal }) => {
                let solution = Solution::checked(board, moves, self.costs, optimal)?;
                Ok(Outcome::Found(solution))
            }
            Err(why) => Ok(Outcome::Unknown(why)),
        }
    }

    /// Every heuristic's value on the board.
    pub fn estimates(&self, board: &Board) -> Result<Result<Vec<(Heuristic, u64)>, Stop>> {
        let position = Position::of(board);
        let patterns = match separate_stop(self.tables.get(&position, &self.budget.started()))? {
            Ok(patterns) => patterns,
            Err(why) => return Ok(Err(why)),
        };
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

    pub(super) fn counts_single_moves(&self) -> bool {
        self.costs.is_unit()
    }

    /// The engine that will run, which is never `Auto`. It is an error if it would ignore a choice.
    fn choose_engine(&self) -> Result<Engine> {
        let has_sat_choices =
            self.encoding.is_some() || self.sat.backend.is_some() || self.sat.proof.is_some();
        let engine = match self.engine {
            Engine::Auto if has_sat_choices => Engine::Sat,
            Engine::Auto => Engine::Idastar,
            chosen => chosen,
        };
        let refuse = |what: &str| Err(Error::input(format!("the {engine} engine takes no {what}")));
        let is_heuristic_search = !matches!(engine, Engine::Sat | Engine::Quick);
        if !self.costs.is_unit() && !is_heuristic_search {
            return refuse("move costs");
        }
        if self.heuristic.is_some() && !is_heuristic_search {
            return refuse("heuristic");
        }
        if has_sat_choices && engine != Engine::Sat {
            return refuse("encoding, SAT solver or proof");
        }
        Ok(engine)
    }

    /// Runs the engine on a solvable board.
    fn run(&mut self, engine: Engine, board: &Board) -> Stoppable<UncheckedSolution> {
        let start = &Position::of(board);
        let budget = &self.budget.started();
        let stats = &mut self.stats;
        let search = HeuristicSearch {
            start,
            costs: self.costs,
            heuristic: self.heuristic,
            tables: &self.tables,
            budget,
        };
        let optimal = |moves| UncheckedSolution {
            moves,
            optimal: true,
        };
        match engine {
            Engine::Sat => {
                let encoding = self.encoding.unwrap_or_default();
                let planner = Planner {
                    encoding,
                    options: &self.sat,
                    budget,
                };
                let claim = PlanClaim {
                    board: board.clone(),
                    encoding,
                    moves: planner.shortest(start, stats)?,
                };
                claim.certify(&self.sat, budget, stats)?;
                Ok(optimal(claim.moves))
            }
            Engine::Quick => Ok(quick::solve(start, Metric::Single, budget, stats)?),
            Engine::Idastar if search.can_be_tuned() && !self.textbook => {
                search.run_tuned(stats).map(optimal)
            }
            _ => {
                let strategy = match engine {
                    Engine::Bfs => Strategy::BreadthFirst,
                    Engine::Greedy => Strategy::Greedy,
                    Engine::Astar => Strategy::Astar,
                    Engine::AstarPath => Strategy::AstarPath,
                    _ => Strategy::Idastar,
                };
                let search = GenericSearch {
                    board,
                    start,
                    strategy,
                    metric: self.metric,
                    costs: self.costs,
                    heuristic: self.heuristic,
                    own: self.own_heuristic.as_ref(),
                    tables: &self.tables,
                    budget,
                };
                search.run(stats, None)
            }
        }
    }
}
