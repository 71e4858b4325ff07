//! The quick engine on boards that are too large for an oracle.

use itertools::iproduct;
use std::time::Duration;
use ziggusat::Budget;
use ziggusat::npuzzle::{Board, Engine, Goal, Metric, Move, Solution, Solver};

fn shuffled(width: usize, height: usize, goal: &Goal) -> Board {
    Board::solved(width, height, goal).unwrap().shuffled(5, 0)
}

fn quick(board: &Board, metric: Metric, budget: Budget) -> Solution {
    let solver = Solver::default().engine(Engine::Quick).metric(metric);
    solver.budget(budget).solve(board).unwrap().found().unwrap()
}

/// For the goal `blank-first`.
fn manhattan(board: &Board) -> usize {
    let width = board.width();
    let mut sum = 0;
    for (cell, tile) in board.tiles().into_iter().enumerate() {
        if tile != 0 {
            sum += (cell / width).abs_diff(tile / width) + (cell % width).abs_diff(tile % width);
        }
    }
    sum
}

#[test]
fn a_large_board_takes_little_more_than_twice_its_manhattan_distance() {
    // Solving line by line takes four to five times the distance.
    for (width, height) in [(8, 8), (13, 13), (20, 20), (30, 9)] {
        let board = shuffled(width, height, &Goal::BlankFirst);
        let length = quick(&board, Metric::Single, Budget::default())
            .moves()
            .len();
        let ratio = length as f64 / manhattan(&board) as f64;
        assert!(ratio < 2.5, "{ratio} at {width}x{height}");
    }
}

#[test]
fn each_metric_gets_the_solution_that_is_shorter_in_it() {
    let board = shuffled(7, 7, &Goal::BlankLast);
    let single = quick(&board, Metric::Single, Budget::default());
    let multi = quick(&board, Metric::Multi, Budget::default());
    assert!(single.moves().len() < multi.moves().len());
    assert!(multi.cost() < Metric::Multi.count(single.moves()) as f64);
}

#[test]
fn a_partial_goal_takes_fewer_moves_than_the_whole_one() {
    let whole = shuffled(9, 9, &Goal::BlankLast);
    let first_row = whole.with_goal(&Goal::FirstRow).unwrap();
    let length = |board| quick(board, Metric::Single, Budget::default()).cost();
    assert!(2.0 * length(&first_row) < length(&whole));
}

#[test]
fn the_narrowest_beams_finish() {
    // With no memory there is one pass of the least width, and then no wider one to try.
    let budget = Budget::default()
        .timeout(Duration::from_secs(3600))
        .memory(0);
    let shapes = [(24, 2), (2, 24), (12, 11)];
    let goals = [Goal::Snail, Goal::Fringe];
    for ((width, height), goal, &metric) in iproduct!(shapes, &goals, Metric::ALL) {
        let solution = quick(&shuffled(width, height, goal), metric, budget.clone());
        assert!(!solution.is_optimal());
    }
}

#[test]
fn a_short_scramble_at_the_far_end_of_the_longest_side_is_undone() {
    for ((width, height), &metric) in iproduct!([(256, 2), (2, 256)], Metric::ALL) {
        let solved = Board::solved(width, height, &Goal::BlankLast).unwrap();
        let scramble = [Move::Down, Move::Right, Move::Up, Move::Left];
        let mut board = solved;
        for step in scramble {
            board = board.after(step).unwrap();
        }
        assert_eq!(quick(&board, metric, Budget::default()).cost(), 4.0);
    }
}
