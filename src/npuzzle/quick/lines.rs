//! Solving a line at a time: the top row or the left column of what is left, whichever is shorter.
//!
//! What is left always has two whole lines besides the one being solved. So the blank can always go
//! round a tile, and only a line's last two tiles need care.

use super::mover::TileMover;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::{Position, inverse};
use crate::{Budget, Stop};

pub struct LineSolution {
    pub moves: Vec<Move>,
    /// How many of the moves come before only the last corner is left.
    pub moves_before_corner: usize,
}

/// Solves a solvable position. Its last corner is what is left once that has `corner_cells` cells
/// or fewer.
pub fn solve(start: &Position, corner_cells: usize, budget: &Budget) -> Result<LineSolution, Stop> {
    let shape = start.shape;
    let (relabelled, moves_to_real_goal) = with_blank_last(start);
    let mut mover = TileMover::new(relabelled);
    // How many rows and how many columns are solved.
    let mut solved = [0, 0];
    let mut moves_before_corner = 0;
    loop {
        budget.check()?;
        let rows_left = shape.height - solved[0];
        let columns_left = shape.width - solved[1];
        if rows_left == 2 && columns_left == 2 {
            break;
        }
        let axis = if columns_left > rows_left { 1 } else { 0 };
        let next_lines = [0, 1, 2].map(|depth| {
            let line = shape.line(axis, solved[axis] + depth);
            line.skip(solved[1 - axis]).collect()
        });
        solve_line(&mut mover, &next_lines);
        solved[axis] += 1;
        if rows_left * columns_left > corner_cells {
            moves_before_corner = mover.move_count();
        }
    }
    let last = shape.cells() - 1;
    let square = [last - shape.width - 1, last - shape.width, last - 1, last];
    mover.solve_window(&square, &square[..3]);

    let mut all = mover.into_moves();
    all.extend(moves_to_real_goal);
    let mut moves = without_undoing(&all[..moves_before_corner]);
    let in_corner = without_undoing(&all[moves_before_corner..]);
    let moves_before_corner = moves.len();
    moves.extend(in_corner);
    Ok(LineSolution {
        moves,
        moves_before_corner,
    })
}

/// The same board for the goal whose blank has been moved down and right to the last cell, and the
/// moves that lead from that goal back to the real one.
fn with_blank_last(start: &Position) -> (Position, Vec<Move>) {
    let shape = start.shape;
    let mut goal = Position::solved(shape, start.blank_home);
    let mut moves_back = Vec::new();
    for step in [Move::Up, Move::Left] {
        while let Some(source) = shape.source(goal.blank, step) {
            goal.shift(source);
            moves_back.push(step.opposite());
        }
    }
    moves_back.reverse();
    let new_home = inverse(&goal.homes);
    let homes = start.homes.iter().map(|&home| new_home[usize::from(home)]);
    let relabelled = Position::whole(shape, homes.collect(), goal.blank);
    (relabelled, moves_back)
}

/// Brings home and locks the tiles of the first of three neighbouring lines.
fn solve_line(mover: &mut TileMover, lines: &[Vec<usize>; 3]) {
    let ordinary = lines[0].len() - 2;
    for &home in &lines[0][..ordinary] {
        mover.bring_tile(home, &[home], home);
    }
    // The last two tiles cannot be placed one after the other. They and the blank are gathered in
    // the window of the lines' last two cells, where a search places both.
    let [ends, middle, far] = lines
        .each_ref()
        .map(|line| [line[ordinary], line[ordinary + 1]]);
    let [second_last, last] = ends;
    if !mover.is_home(second_last) || !mover.is_home(last) {
        let window = [ends, middle, far].concat();
        mover.bring_tile(second_last, &[last], last);
        mover.bring_tile(last, &window, middle[1]);
        mover.bring_blank(&window, far[1]);
        for &cell in &window {
            mover.unlock(cell);
        }
        mover.solve_window(&window, &ends);
    }
    mover.lock(second_last);
    mover.lock(last);
    debug_assert!(lines[0].iter().all(|&home| mover.is_home(home)));
}

/// The moves without any pair of which the second undoes the first.
fn without_undoing(moves: &[Move]) -> Vec<Move> {
    let mut kept = Vec::with_capacity(moves.len());
    for &step in moves {
        if kept.last() == Some(&step.opposite()) {
            kept.pop();
        } else {
            kept.push(step);
        }
    }
    kept
}
