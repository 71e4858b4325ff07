//! A 15-puzzle, at its optimum and two moves below.
//!
//! A formula's hardness follows the moves that take a tile away from home more closely than it
//! follows the depth. So a scale fixes both the Manhattan distance and the optimum, and the board
//! is the first of a seeded series that has both. Only the optimum's value is taken from IDA*, so
//! the choice does not depend on how that searches.

use super::definition::{Definition, Twins, encoding_parts};
use crate::base::outcome::Stoppable;
use crate::npuzzle::{Board, Encoding, Engine, Goal, Solver};
use crate::sat::Formula;
use crate::{Budget, Error, Outcome, Stop};

pub(super) const DEFINITION: Definition = Definition {
    summary: "a 15-puzzle, at its optimum and two moves below",
    description: include_str!("planning.md"),
    max_scale: 10,
    generate,
};

const SIDE: usize = 4;

/// A random walk is this many times as long as the optimum that is wanted.
const WALK_PER_MOVE: usize = 3;

/// At the highest scale, about one walk in ten thousand is suitable.
const MAX_WALKS: u64 = 1_000_000;

fn generate(scale: usize, seed: u64, budget: &Budget) -> Stoppable<Twins> {
    let distance = 16 + 2 * scale;
    let optimum = 22 + 4 * scale;
    let board = find_board(distance, optimum, seed, budget)?;
    // All of a board's solutions have the same parity, so one move fewer asks nothing new.
    Ok(Twins {
        satisfiable: formula(&board, optimum, budget)?,
        unsatisfiable: formula(&board, optimum - 2, budget)?,
    })
}

fn find_board(distance: usize, optimum: usize, seed: u64, budget: &Budget) -> Stoppable<Board> {
    let goal = Board::solved(SIDE, SIDE, &Goal::BlankLast)?;
    for index in 0..MAX_WALKS {
        let board = goal.walked(WALK_PER_MOVE * optimum, seed, index, budget)??;
        if manhattan_distance(&board) == distance && fewest_moves(&board, budget)? == optimum {
            return Ok(board);
        }
    }
    Err(Stop::Attempts.into())
}

/// The sum of the tiles' distances from home, which for tile `t` is cell `t - 1`.
fn manhattan_distance(board: &Board) -> usize {
    let mut sum = 0;
    for (cell, tile) in board.tiles().into_iter().enumerate() {
        if let Some(home) = tile.checked_sub(1) {
            sum += (cell / SIDE).abs_diff(home / SIDE) + (cell % SIDE).abs_diff(home % SIDE);
        }
    }
    sum
}

fn fewest_moves(board: &Board, budget: &Budget) -> Stoppable<usize> {
    let mut solver = Solver::default()
        .engine(Engine::Idastar)
        .budget(budget.clone());
    match solver.solve(board)? {
        Outcome::Found(solution) => Ok(solution.moves().len()),
        Outcome::Unknown(why) => Err(why.into()),
        Outcome::Impossible => Err(Error::self_check("a walk cannot be undone").into()),
    }
}

fn formula(board: &Board, depth: usize, budget: &Budget) -> Stoppable<Formula> {
    let solver = Solver::default()
        .encoding(Encoding::ADDRESS)
        .sat(encoding_parts())
        .budget(budget.clone());
    Ok(solver.formula(board, depth, None)??)
}
