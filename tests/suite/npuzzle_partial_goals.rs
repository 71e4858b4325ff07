//! Goals that leave cells open: solvability, the checker and the planner, against breadth-first
//! search.

use crate::oracle::{self, Random};
use crate::program::Sandbox;
use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use std::collections::{HashMap, VecDeque};
use ziggusat::npuzzle::{self, Board, Encoding, Engine, Goal, Move, Solver, Violation};
use ziggusat::{Outcome, sat};

type Entries = Vec<Option<usize>>;

fn meets(tiles: &[usize], goal: &[Option<usize>]) -> bool {
    let mut cells = tiles.iter().zip(goal);
    cells.all(|(&tile, wanted)| wanted.is_none() || *wanted == Some(tile))
}

fn neighbours(width: usize, tiles: &[usize]) -> Vec<Vec<usize>> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let mut all = Vec::new();
    for cell in 0..tiles.len() {
        let rows_apart = (cell / width).abs_diff(blank / width);
        let columns_apart = (cell % width).abs_diff(blank % width);
        if rows_apart + columns_apart == 1 {
            let mut next = tiles.to_vec();
            next.swap(cell, blank);
            all.push(next);
        }
    }
    all
}

/// The fewest moves for each board that can meet the goal.
fn distances(width: usize, goal: &[Option<usize>]) -> HashMap<Vec<usize>, usize> {
    let mut found = HashMap::new();
    let mut queue = VecDeque::new();
    for tiles in (0..goal.len()).permutations(goal.len()) {
        if meets(&tiles, goal) {
            found.insert(tiles.clone(), 0);
            queue.push_back(tiles);
        }
    }
    while let Some(tiles) = queue.pop_front() {
        let distance = found[&tiles] + 1;
        for next in neighbours(width, &tiles) {
            if !found.contains_key(&next) {
                found.insert(next.clone(), distance);
                queue.push_back(next);
            }
        }
    }
    found
}

fn random_goal(cells: usize, open_cells: usize, random: &mut Random) -> Entries {
    let mut goal = oracle::shuffled(cells, random)
        .into_iter()
        .map(Some)
        .collect_vec();
    for &cell in &oracle::shuffled(cells, random)[..open_cells] {
        goal[cell] = None;
    }
    goal
}

fn board(width: usize, tiles: &[usize], goal: &[Option<usize>]) -> Board {
    let plain = Board::new(width, tiles.len() / width, tiles).unwrap();
    plain.with_goal(&Goal::Partial(goal.to_vec())).unwrap()
}

/// Solvable boards of each shape with their distances, under goals with few and many open cells.
fn cases(seed: u64) -> Vec<(Board, usize)> {
    let mut random = Random::seed_from_u64(seed);
    let mut cases = Vec::new();
    let small = iproduct!([(2, 2), (3, 2), (2, 3)], [2, 2, 3, 4]);
    for ((width, height), open_cells) in small.chain([((4, 2), 5), ((2, 4), 6)]) {
        let goal = random_goal(width * height, open_cells, &mut random);
        let truth = distances(width, &goal);
        for _ in 0..3 {
            let tiles = oracle::shuffled(width * height, &mut random);
            if let Some(&distance) = truth.get(&tiles) {
                cases.push((board(width, &tiles, &goal), distance));
            }
        }
    }
    cases
}

#[test]
fn a_board_is_solvable_and_solved_exactly_when_breadth_first_search_says_so() {
    let mut random = Random::seed_from_u64(1);
    let mut unsolvable = 0;
    for ((width, height), open_cells) in iproduct!([(2, 2), (3, 2), (2, 3)], [1, 2, 2, 2, 2, 3, 4])
    {
        let cells = width * height;
        let goal = random_goal(cells, open_cells, &mut random);
        let truth = distances(width, &goal);
        for tiles in (0..cells).permutations(cells) {
            let board = board(width, &tiles, &goal);
            assert_eq!(board.is_solvable(), truth.contains_key(&tiles), "{board:?}");
            let is_solved = npuzzle::violations(&board, &[]).is_empty();
            assert_eq!(is_solved, meets(&tiles, &goal), "{board:?}");
            if open_cells > 1 && !board.is_solvable() {
                unsolvable += 1;
            }
        }
    }
    assert!(unsolvable > 0, "no partial goal was ever out of reach");
}

#[test]
fn the_checker_names_a_misplaced_blank() {
    let board: Board = "goal: 1 */* 0\n1 2/0 3".parse().unwrap();
    assert_eq!(
        npuzzle::violations(&board, &[]),
        [Violation::MisplacedBlank]
    );
    assert_eq!(npuzzle::violations(&board, &[Move::Left]), []);
}

#[test]
fn shuffled_boards_can_reach_a_goal_that_half_of_all_boards_cannot() {
    let goal = [Some(1), Some(2), Some(3), Some(4), None, None];
    let truth = distances(3, &goal);
    assert_eq!(truth.len(), 360);
    let solved = Board::solved(3, 2, &Goal::Partial(goal.to_vec())).unwrap();
    for index in 0..50 {
        assert!(truth.contains_key(&solved.shuffled(7, index).tiles()));
    }
}

#[test]
fn every_encoding_plans_the_fewest_moves() {
    let cases = cases(2);
    for (&encoding, redundant) in iproduct!(Encoding::ALL, [true, false]) {
        let mut options = sat::Options::default();
        options.redundant = redundant;
        let mut solver = Solver::default()
            .engine(Engine::Sat)
            .encoding(encoding)
            .sat(options);
        for (board, distance) in &cases {
            let Outcome::Found(solution) = solver.solve(board).unwrap() else {
                panic!("{encoding} finds no plan for {board:?}");
            };
            assert_eq!(solution.moves().len(), *distance, "{encoding} on {board:?}");
        }
    }
}

#[test]
fn the_proof_for_a_partial_goal_is_verified() {
    let sandbox = Sandbox::new();
    let solve = "npuzzle solve --engine sat --goal first-row --proof out '4 1 3/7 2 6/0 5 8'";
    // Tiles 1 and 2 each need one move, and tile 4 must first make room: D D L U.
    assert_eq!(sandbox.ask(0, solve)[0]["length"], 4);
    assert_eq!(sandbox.ask(0, "verify out")[0]["status"], "verified");
}

#[test]
fn the_pddl_goal_names_only_the_cells_that_are_not_open() {
    let board: Board = "goal: * 3/0 *\n1 2/3 0".parse().unwrap();
    let problem = board.pddl();
    let (_, goal) = problem.split_once("(:goal").unwrap();
    let words = goal.split_whitespace().join(" ");
    assert_eq!(words, "(and (at t3 r1c2) (blank r2c1))))");
}

#[test]
fn a_picture_greys_the_free_tiles() {
    let whole: Board = "4 1 3/7 2 6/0 5 8".parse().unwrap();
    let greys = |board: &Board| board.svg(&[]).unwrap().matches("#9aa5b4").count();
    assert_eq!(greys(&whole), 0);
    assert_eq!(greys(&whole.with_goal(&Goal::Fringe).unwrap()), 3);
}
