//! Reading a plan from another solver's answer to an exported formula.

use super::board::Board;
use super::check::violations;
use super::costs::Costs;
use super::formats::json;
use super::moves::Move;
use super::position::Position;
use super::shape::Shape;
use super::solution::Solution;
use crate::sat::exported::Exported;
use crate::sat::verdict::{Assignment, SolverVerdict};
use crate::{Outcome, Result, Stop};
use std::fmt;
use std::io::Read;

/// A formula that [`Solver::formula`](super::Solver::formula) wrote, read back to make sense of
/// another solver's answer.
pub struct Decoder {
    formula: Exported,
    board: Board,
    depth: usize,
}

impl Decoder {
    /// Reads the DIMACS or iCNF file, which must still have its comments.
    pub fn read(formula: impl Read) -> Result<Self> {
        let formula = Exported::read(formula, "npuzzle")?;
        let board = json::from_comment(formula.field("puzzle")?)?;
        let depth = formula.field("depth")?.number()?;
        Ok(Self {
            formula,
            board,
            depth,
        })
    }

    /// The board that the formula is about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The most moves that the formula allows.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The checked plan in a solver's output. [`Outcome::Impossible`] means that the solver found
    /// none within the depth, which is taken on trust. A model that does not satisfy the formula is
    /// an error.
    pub fn decode(&self, answer: impl Read) -> Result<Outcome<Solution>> {
        let model = match self.formula.answer(answer)? {
            SolverVerdict::Satisfiable(model) => model,
            SolverVerdict::Unsatisfiable => return Ok(Outcome::Impossible),
            SolverVerdict::Unknown => return Ok(Outcome::Unknown(Stop::Solver)),
        };
        let start = Position::of(&self.board);
        let moves = moves_to_goal(&start, &self.cells_of_blank(&model)?);
        // The model satisfies the clauses, so wrong moves are the file's fault and not an engine's.
        if !violations(&self.board, &moves).is_empty() {
            return Err(Exported::altered());
        }
        let optimal = moves.len() == start.possible_lengths().least;
        let solution = Solution::checked(&self.board, moves, Costs::default(), optimal)?;
        Ok(Outcome::Found(solution))
    }

    /// The blank's cell at each step, as far as the variable map names cells of the board.
    fn cells_of_blank(&self, model: &Assignment) -> Result<Vec<usize>> {
        let mut by_step: Vec<[i32; 3]> = self.formula.chosen("blank", model)?;
        by_step.sort_unstable();
        Ok(by_step
            .into_iter()
            .map_while(|[_step, row, column]| cell_at(self.board.shape, row, column))
            .collect())
    }
}

/// The cell in a row and a column that are numbered from 1, if the board has it.
fn cell_at(shape: Shape, row: i32, column: i32) -> Option<usize> {
    let row = usize::try_from(row).ok()?;
    let column = usize::try_from(column).ok()?;
    if (1..=shape.height).contains(&row) && (1..=shape.width).contains(&column) {
        Some(shape.cell([row - 1, column - 1]))
    } else {
        None
    }
}

/// The moves of the blank's walk through these cells, without the padding that follows the goal.
fn moves_to_goal(start: &Position, cells: &[usize]) -> Vec<Move> {
    if cells.first() != Some(&start.blank) {
        return Vec::new();
    }
    let mut position = start.clone();
    let mut moves = Vec::new();
    for step in start.shape.moves_through(cells) {
        if position.is_solved() {
            break;
        }
        position.play(step);
        moves.push(step);
    }
    moves
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder")
            .field("board", &self.board)
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}
