//! One solution, a traced one, or all the cheapest. Whatever a search gives is checked here.

use super::board::Board;
use super::engine::{Engine, UncheckedSolution};
use super::generic_search::Trace;
use super::moves::Move;
use super::router::Router;
use super::solution::Solution;
use super::solver::{SolveMode, Solver};
use super::trace::Expansion;
use crate::base::outcome::separate_stop;
use crate::{Outcome, Result, Stats};
use std::ops::ControlFlow;

impl Solver {
    /// Moves that solve the board. [`Outcome::Impossible`] comes at once, and [`Board::obstacle`]
    /// says why. After [`Outcome::Unknown`], [`best`](Self::best) may have a longer solution.
    pub fn solve(&mut self, board: &Board) -> Result<Outcome<Solution>> {
        self.solve_one(board, None)
    }

    /// Solves the board by one of the generic searches, and gives `visit` each expansion as it
    /// happens. [`Engine::Auto`] means [`Engine::Astar`] here. If `visit` breaks, the search stops
    /// as if it were interrupted.
    pub fn trace(
        &mut self,
        board: &Board,
        mut visit: impl FnMut(&Expansion) -> ControlFlow<()>,
    ) -> Result<Outcome<Solution>> {
        self.solve_one(board, Some(&mut visit))
    }

    /// Gives `visit` every cheapest solution exactly once, in no promised order, until it breaks.
    /// The outcome is the number given.
    ///
    /// The engine must be IDA*, with its own choice of heuristic, or SAT. The statistics that come
    /// with each solution name the engine, solver and encoding; their figures are final only
    /// afterwards.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use ziggusat::{Outcome, npuzzle};
    ///
    /// let board: npuzzle::Board = "0 3/2 1".parse()?;
    /// let listed = npuzzle::Solver::default().solve_all(&board, |solution, _| {
    ///     assert_eq!(solution.moves().len(), 6);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(listed, Outcome::Found(2));
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn solve_all(
        &mut self,
        board: &Board,
        mut visit: impl FnMut(Solution, &Stats) -> ControlFlow<()>,
    ) -> Result<Outcome<u128>> {
        let engine = self.begin(SolveMode::AllCheapest)?;
        if !board.is_solvable() {
            return Ok(Outcome::Impossible);
        }
        let mut stats = self.stats.clone();
        let mut given = 0;
        let mut failure = None;
        let router = Router::new(self, engine, board);
        let ended = router.all_cheapest(&mut stats, &mut |moves, stats| match self.checked(
            board,
            moves.to_vec(),
            true,
        ) {
            Ok(solution) => {
                given += 1;
                visit(solution, stats)
            }
            Err(error) => {
                failure = Some(error);
                ControlFlow::Break(())
            }
        });
        stats.solutions = given;
        self.stats = stats;
        match failure {
            Some(error) => Err(error),
            None => Outcome::of(ended.map(|()| Some(given))),
        }
    }

    /// Whether [`solve`](Self::solve) would go faster on this board if large tables were built.
    pub(crate) fn lacks_large_tables(&self, board: &Board) -> bool {
        let Ok(engine) = self.choose_engine(SolveMode::One) else {
            return false;
        };
        Router::new(self, engine, board).lacks_large_tables()
    }

    /// Chooses the engine, and forgets the last call.
    fn begin(&mut self, mode: SolveMode) -> Result<Engine> {
        let engine = self.choose_engine(mode)?;
        self.stats = Stats {
            engine: engine.name(),
            ..Stats::default()
        };
        self.best = None;
        Ok(engine)
    }

    fn solve_one(&mut self, board: &Board, trace: Option<Trace<'_>>) -> Result<Outcome<Solution>> {
        let engine = match trace {
            Some(_) => self.begin(SolveMode::Traced)?,
            None => self.begin(SolveMode::One)?,
        };
        if !board.is_solvable() {
            return Ok(Outcome::Impossible);
        }
        let mut stats = self.stats.clone();
        let router = Router::new(self, engine, board);
        let mut best = router.best_known();
        let ended = match trace {
            Some(visit) => router.traced(visit, &mut stats),
            None => router.cheapest(&mut best, &mut stats),
        };
        self.stats = stats;
        match separate_stop(ended)? {
            Ok(UncheckedSolution { moves, optimal }) => {
                Ok(Outcome::Found(self.checked(board, moves, optimal)?))
            }
            Err(why) => {
                if let Some(moves) = best.moves() {
                    self.best = Some(self.checked(board, moves.to_vec(), false)?);
                }
                Ok(Outcome::Unknown(why))
            }
        }
    }

    fn checked(&self, board: &Board, moves: Vec<Move>, optimal: bool) -> Result<Solution> {
        Ok(Solution::checked(board, moves, self.costs, optimal)?.in_metric(self.metric))
    }
}
