//! Solving a line at a time: the top row or the left column of what is left, whichever is shorter.
//!
//! What is left always has two whole lines besides the one being solved. So the blank can always go
//! round a tile, and only a line's last two tiles need care.

use super::mover::TileMover;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::{Position, inverse};
use crate::npuzzle::shape::Shape;
use crate::{Budget, Stop};

/// Solves a solvable position.
pub fn solve(start: &Position, budget: &Budget) -> Result<Vec<Move>, Stop> {
    let (relabelled, moves_to_real_goal) = with_blank_last(start);
    let mut mover = TileMover::new(relabelled);
    let mut solved = [0, 0];
    loop {
        budget.check()?;
        let Some(axis) = solve_next(&mut mover, start.shape, solved) else {
            break;
        };
        solved[axis] += 1;
    }
    let mut moves = mover.into_moves();
    moves.extend(moves_to_real_goal);
    let mut moves = without_undoing(&moves);
    if start.is_partial() {
        moves.truncate(moves_until_solved(start, &moves));
    }
    Ok(moves)
}

/// Solves the first line of a solvable position whose blank belongs in the last cell, or all of it
/// if it is 2x2. It gives the moves, and the position on the cells that are left.
pub fn solve_first_line(start: Position) -> (Vec<Move>, Position) {
    let shape = start.shape;
    let mut mover = TileMover::new(start);
    let mut solved = [0, 0];
    if let Some(axis) = solve_next(&mut mover, shape, solved) {
        solved[axis] = 1;
    }
    let rest = Shape {
        width: shape.width - solved[1],
        height: shape.height - solved[0],
    };
    let mut homes = Vec::with_capacity(rest.cells());
    for cell in 0..rest.cells() {
        let [row, column] = rest.place(cell);
        let home = mover.home_at(shape.cell([row + solved[0], column + solved[1]]));
        let [row, column] = shape.place(home);
        homes.push(rest.cell([row - solved[0], column - solved[1]]) as u16);
    }
    let rest = Position::whole(rest, homes, rest.cells() - 1);
    (mover.into_moves(), rest)
}

/// Solves the next line after so many rows and columns, and gives its axis. If only 2x2 cells are
/// left, it solves those and gives none.
fn solve_next(mover: &mut TileMover, shape: Shape, solved: [usize; 2]) -> Option<usize> {
    let rows_left = shape.height - solved[0];
    let columns_left = shape.width - solved[1];
    if rows_left == 2 && columns_left == 2 {
        let last = shape.cells() - 1;
        let square = [last - shape.width - 1, last - shape.width, last - 1, last];
        mover.solve_window(&square, &square[..3]);
        return None;
    }
    let axis = if columns_left > rows_left { 1 } else { 0 };
    let next_lines = [0, 1, 2].map(|depth| {
        let line = shape.line(axis, solved[axis] + depth);
        line.skip(solved[1 - axis]).collect()
    });
    solve_line(mover, &next_lines);
    Some(axis)
}

/// After how many of the moves a partial goal first holds.
fn moves_until_solved(start: &Position, moves: &[Move]) -> usize {
    let mut position = start.clone();
    let is_astray = |position: &Position, cell: usize| {
        let home = usize::from(position.homes[cell]);
        usize::from(home != cell && !position.free[home])
    };
    let mut astray: usize = (0..start.shape.cells())
        .map(|cell| is_astray(start, cell))
        .sum();
    for (played, &step) in moves.iter().enumerate() {
        if astray == 0 {
            return played;
        }
        let blank = position.blank;
        let source = blank.wrapping_add_signed(start.shape.offset(step));
        astray -= is_astray(&position, blank) + is_astray(&position, source);
        position.shift(source);
        astray += is_astray(&position, blank) + is_astray(&position, source);
    }
    moves.len()
}

/// The same board for the goal whose blank has been moved down and right to the last cell, and the
/// moves that lead from that goal back to the real one.
pub fn with_blank_last(start: &Position) -> (Position, Vec<Move>) {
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
pub fn without_undoing(moves: &[Move]) -> Vec<Move> {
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
