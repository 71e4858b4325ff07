//! Which moves of a solution are wasted.
//!
//! After each move, the *excess* is the number of moves left less the distance to the goal. It is 0
//! at the end. A move that brings the goal nearer leaves it as it is, and a wasted move lowers it,
//! by at most 2. So the excess at both ends of a stretch of moves shows whether none of them is
//! wasted or all are, and only the other stretches are halved. Each halving takes one search.

use super::board::Board;
use super::check::violations;
use super::metric::Metric;
use super::moves::Move;
use super::solver::Solver;
use crate::base::outcome::Stoppable;
use crate::{Error, Outcome, Result};

/// A move is spent, and the distance to the goal grows by at most one.
const MOST_EXCESS_OF_A_MOVE: usize = 2;

/// How a solution compares with the shortest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The length of a shortest solution.
    pub optimum: usize,
    /// The numbers, from 1 and in order, of the moves that bring the goal no nearer. Unless the
    /// goal is partial, each of them leads away from it, and so costs two moves.
    pub wasted: Vec<usize>,
}

impl Solver {
    /// Finds the wasted moves of a solution. All of its searches share the budget's timeout.
    ///
    /// It is an error if the moves do not solve the board, so the outcome is never impossible. The
    /// solver must count single moves at unit cost, and prove its answers optimal.
    ///
    /// ```
    /// use ziggusat::npuzzle::{Board, Notation, Solver};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let moves = Notation::Direction.read(&board, "LDUL")?;
    /// let analysis = Solver::default().analyse(&board, &moves)?.found().unwrap();
    /// assert_eq!((analysis.optimum, analysis.wasted), (2, vec![2]));
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn analyse(&self, board: &Board, moves: &[Move]) -> Result<Outcome<Analysis>> {
        if !self.costs.is_unit() || self.metric != Metric::Single {
            return Err(Error::input(
                "an analysis counts single moves, so it takes no costs and no other metric",
            ));
        }
        if let Some(violation) = violations(board, moves).first() {
            return Err(Error::input(violation.to_string()));
        }
        let analyser = Analyser {
            solver: self.clone().budget(self.budget.started()),
            moves,
            wasted: Vec::new(),
        };
        Outcome::of(analyser.run(board).map(Some))
    }
}

/// A place in the solution.
#[derive(Clone, Copy)]
struct Checkpoint {
    moves_made: usize,
    excess: usize,
}

struct Analyser<'a> {
    solver: Solver,
    moves: &'a [Move],
    wasted: Vec<usize>,
}

impl Analyser<'_> {
    fn run(mut self, board: &Board) -> Stoppable<Analysis> {
        let start = self.checkpoint(board, 0)?;
        let end = Checkpoint {
            moves_made: self.moves.len(),
            excess: 0,
        };
        self.find_wasted(board, start, end)?;
        Ok(Analysis {
            optimum: self.moves.len() - start.excess,
            wasted: self.wasted,
        })
    }

    /// Adds the wasted moves between two checkpoints. `board` is the board at the first.
    fn find_wasted(&mut self, board: &Board, first: Checkpoint, last: Checkpoint) -> Stoppable<()> {
        let Some(fall) = first.excess.checked_sub(last.excess) else {
            return Err(not_shortest().into());
        };
        if fall == 0 {
            return Ok(());
        }
        let length = last.moves_made - first.moves_made;
        let is_every_move_wasted = fall > MOST_EXCESS_OF_A_MOVE * (length - 1);
        if is_every_move_wasted {
            self.wasted.extend(first.moves_made + 1..=last.moves_made);
            return Ok(());
        }

        let halfway = first.moves_made + length / 2;
        let mut middle_board = board.clone();
        for &step in &self.moves[first.moves_made..halfway] {
            self.solver.budget.check()?;
            middle_board = middle_board.after(step).expect("the moves are checked");
        }
        let middle = self.checkpoint(&middle_board, halfway)?;
        self.find_wasted(board, first, middle)?;
        self.find_wasted(&middle_board, middle, last)
    }

    /// Solves the board that stands after this many moves.
    fn checkpoint(&mut self, board: &Board, moves_made: usize) -> Stoppable<Checkpoint> {
        let shortest = match self.solver.solve(board)? {
            Outcome::Found(solution) => solution,
            Outcome::Unknown(why) => return Err(why.into()),
            Outcome::Impossible => return Err(not_shortest().into()),
        };
        if !shortest.is_optimal() {
            let message = "an analysis needs a search that proves its solutions optimal";
            return Err(Error::input(message).into());
        }
        let moves_left = self.moves.len() - moves_made;
        match moves_left.checked_sub(shortest.moves().len()) {
            Some(excess) => Ok(Checkpoint { moves_made, excess }),
            None => Err(not_shortest().into()),
        }
    }
}

fn not_shortest() -> Error {
    Error::self_check("the analysed moves show that a search missed a shorter solution")
}
