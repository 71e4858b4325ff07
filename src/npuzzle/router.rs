//! Sending a board to the search that serves the solver's choices.
//!
//! Each engine is one search, except IDA*, which is three. The tuned one takes whole goals in the
//! single-tile metric. The one over abstractions takes the other goals and the other metric at unit
//! cost. The generic one takes whatever is left, and is the only one that can be traced.

use super::abstraction::AbstractSearch;
use super::best_known::BestKnown;
use super::board::Board;
use super::engine::{Engine, UncheckedSolution};
use super::generic_search::{GenericSearch, Trace};
use super::heuristics::Heuristic;
use super::metric::Metric;
use super::moves::Move;
use super::planner::Planner;
use super::position::Position;
use super::proof::PlanClaim;
use super::quick;
use super::solver::Solver;
use super::tuned::TunedSearch;
use crate::base::outcome::Stoppable;
use crate::search::Strategy;
use crate::{Budget, Error, Stats};
use std::ops::ControlFlow;

type MovesVisitor<'v> = &'v mut dyn FnMut(&[Move], &Stats) -> ControlFlow<()>;

/// The searches behind the engines.
enum Route {
    Planner,
    Quick,
    Tuned,
    Abstract,
    Generic,
}

/// One call of a solver on one board.
pub(super) struct Router<'a> {
    solver: &'a Solver,
    /// It is never `Auto`.
    engine: Engine,
    board: &'a Board,
    start: Position,
    /// Its timeout is running.
    budget: Budget,
}

impl<'a> Router<'a> {
    pub fn new(solver: &'a Solver, engine: Engine, board: &'a Board) -> Self {
        Self {
            solver,
            engine,
            board,
            start: Position::of(board),
            budget: solver.budget.started(),
        }
    }

    fn route(&self) -> Route {
        let solver = self.solver;
        let suits_tuned = solver.metric == Metric::Single
            && !self.start.is_partial()
            && self.tuned().is_available();
        let suits_abstract = solver.heuristic.is_none() && solver.costs.is_unit();
        match self.engine {
            Engine::Sat => Route::Planner,
            Engine::Quick => Route::Quick,
            Engine::Idastar if !solver.textbook && suits_tuned => Route::Tuned,
            Engine::Idastar if !solver.textbook && suits_abstract => Route::Abstract,
            _ => Route::Generic,
        }
    }

    pub fn lacks_large_tables(&self) -> bool {
        let uses_tables = matches!(self.solver.heuristic, None | Some(Heuristic::Pdb));
        uses_tables
            && matches!(self.route(), Route::Tuned)
            && self.solver.tables.large_would_help(&self.start)
    }

    /// Whoever chooses a search or a heuristic gets that search alone.
    pub fn best_known(&self) -> BestKnown {
        let solver = self.solver;
        let is_search_chosen =
            solver.engine != Engine::Auto || solver.textbook || solver.weight.is_some();
        if !is_search_chosen && solver.heuristic.is_none() {
            BestKnown::new(&self.start, solver.metric)
        } else {
            BestKnown::none()
        }
    }

    /// The cheapest solution that the engine finds for a solvable board.
    pub fn cheapest(
        &self,
        best: &mut BestKnown,
        stats: &mut Stats,
    ) -> Stoppable<UncheckedSolution> {
        let moves = match self.route() {
            Route::Quick => {
                let metric = self.solver.metric;
                return Ok(quick::solve(&self.start, metric, &self.budget, stats)?);
            }
            Route::Generic => {
                best.before_whole_search(&self.budget)?;
                return self.generic().run(stats, None);
            }
            Route::Planner => self.certified_plan(stats)?,
            Route::Tuned => self.tuned().cheapest(best, stats)?,
            Route::Abstract => self.over_abstractions().cheapest(best, stats)?,
        };
        Ok(UncheckedSolution {
            moves,
            optimal: true,
        })
    }

    /// A solution by the engine's generic search.
    pub fn traced(&self, visit: Trace<'_>, stats: &mut Stats) -> Stoppable<UncheckedSolution> {
        self.generic().run(stats, Some(visit))
    }

    pub fn all_cheapest(&self, stats: &mut Stats, visit: MovesVisitor<'_>) -> Stoppable<()> {
        // These searches keep their figures to themselves until they end.
        let at_start = stats.clone();
        match self.route() {
            Route::Planner => self.planner().all_shortest(&self.start, stats, visit),
            Route::Tuned => self
                .tuned()
                .all_cheapest(stats, &mut |moves| visit(moves, &at_start)),
            Route::Abstract => self
                .over_abstractions()
                .all_cheapest(stats, &mut |moves| visit(moves, &at_start)),
            // The solver has refused whatever else leads here, but only the board tells its goal.
            Route::Quick | Route::Generic => Err(Error::input(
                "a list of all cheapest solutions for a partial goal does not take option `cost`",
            )
            .into()),
        }
    }

    /// A shortest plan, with its proof written if one is wanted.
    fn certified_plan(&self, stats: &mut Stats) -> Stoppable<Vec<Move>> {
        let planner = self.planner();
        let claim = PlanClaim {
            board: self.board.clone(),
            encoding: planner.encoding,
            moves: planner.shortest(&self.start, stats)?,
        };
        claim.certify(&self.solver.sat, &self.budget, stats)?;
        Ok(claim.moves)
    }

    fn planner(&self) -> Planner<'_> {
        Planner {
            encoding: self.solver.encoding.unwrap_or_default(),
            options: &self.solver.sat,
            budget: &self.budget,
        }
    }

    fn tuned(&self) -> TunedSearch<'_> {
        TunedSearch {
            start: &self.start,
            costs: self.solver.costs,
            heuristic: self.solver.heuristic,
            tables: &self.solver.tables,
            budget: &self.budget,
        }
    }

    fn over_abstractions(&self) -> AbstractSearch<'_> {
        AbstractSearch {
            start: &self.start,
            metric: self.solver.metric,
            budget: &self.budget,
        }
    }

    fn generic(&self) -> GenericSearch<'_> {
        let strategy = match (self.engine, self.solver.weight) {
            (Engine::Bfs, _) => Strategy::BreadthFirst,
            (Engine::Greedy, _) => Strategy::Greedy,
            (Engine::Astar, None) => Strategy::Astar,
            (Engine::Astar, Some(weight)) => Strategy::WeightedAstar(weight),
            (Engine::AstarPath, _) => Strategy::AstarPath,
            _ => Strategy::Idastar,
        };
        GenericSearch {
            board: self.board,
            start: &self.start,
            strategy,
            metric: self.solver.metric,
            costs: self.solver.costs,
            heuristic: self.solver.heuristic,
            own: self.solver.own_heuristic.as_ref(),
            tables: &self.solver.tables,
            budget: &self.budget,
        }
    }
}
