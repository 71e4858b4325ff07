//! The trace of a search, and the picture of its tree.

use itertools::Itertools;
use std::ops::ControlFlow;
use ziggusat::npuzzle::{
    Board, Engine, Expansion, Goal, Heuristic, Metric, Move, SearchTree, Solver,
};
use ziggusat::search::Weight;

/// It needs 8 moves.
const BOARD: &str = "4 1 3/7 2 6/5 8 0";

fn astar() -> Solver {
    Solver::default()
        .engine(Engine::Astar)
        .heuristic(Heuristic::Misplaced)
}

fn traced(mut solver: Solver, board: &Board) -> (Vec<Expansion>, Vec<Move>) {
    let mut expansions = Vec::new();
    let outcome = solver.trace(board, |expansion| {
        expansions.push(expansion.clone());
        ControlFlow::Continue(())
    });
    assert_eq!(expansions.len() as u64, solver.stats().expanded);
    (
        expansions,
        outcome.unwrap().found().unwrap().moves().to_vec(),
    )
}

fn picture(solver: Solver, board: &Board, max_nodes: usize) -> String {
    let (expansions, moves) = traced(solver, board);
    let mut tree = SearchTree::new(board, max_nodes).unwrap();
    for expansion in &expansions {
        tree.add(expansion);
    }
    tree.svg(Some(&moves))
}

/// The top left corner of each node of a picture.
fn corners(svg: &str) -> Vec<(u32, u32)> {
    let mut corners = Vec::new();
    for rest in svg.split("translate(").skip(1) {
        let (numbers, _) = rest.split_once(')').unwrap();
        let numbers = numbers.split(' ').map(|number| number.parse().unwrap());
        corners.push(numbers.collect_tuple().unwrap());
    }
    corners
}

fn nodes_on_path(svg: &str) -> usize {
    svg.matches("class=\"node path\"").count()
}

#[test]
fn each_traced_board_is_one_move_from_its_parent_and_has_its_searchs_f() {
    let board: Board = BOARD.parse().unwrap();
    // Each solver, with the factors of g and h in its f.
    for (solver, g_factor, h_factor) in [
        (astar(), 1.0, 1.0),
        (astar().engine(Engine::Idastar), 1.0, 1.0),
        (astar().engine(Engine::Greedy), 0.0, 1.0),
        (astar().weight(Weight::new(1.5).unwrap()), 1.0, 1.5),
    ] {
        let (expansions, _) = traced(solver, &board);
        let mut boards: Vec<Board> = Vec::new();
        for expansion in &expansions {
            let tiles = expansion
                .tiles
                .iter()
                .map(|tile| tile.unwrap())
                .collect_vec();
            let this = Board::new(3, 3, &tiles).unwrap();
            if let Some(parent) = expansion.parent.map(|number| number as usize) {
                let mut successors = Move::ALL
                    .iter()
                    .filter_map(|&step| boards[parent].after(step));
                assert!(successors.contains(&this));
                assert_eq!(expansion.g, expansions[parent].g + 1.0);
            } else {
                assert_eq!(this, board);
            }
            let misplaced = (1..9).filter(|&tile| tiles[tile - 1] != tile).count();
            assert_eq!(expansion.h, misplaced as f64);
            assert_eq!(expansion.f, g_factor * expansion.g + h_factor * expansion.h);
            boards.push(this);
        }
    }
}

#[test]
fn a_trace_does_not_number_free_tiles() {
    let board = BOARD
        .parse::<Board>()
        .unwrap()
        .with_goal(&Goal::FirstRow)
        .unwrap();
    let (expansions, _) = traced(astar(), &board);
    let expected = [
        None,
        Some(1),
        Some(3),
        None,
        Some(2),
        None,
        None,
        None,
        Some(0),
    ];
    assert_eq!(expansions[0].tiles, expected);
}

#[test]
fn a_whole_tree_has_every_node_and_marks_the_whole_path() {
    let board: Board = BOARD.parse().unwrap();
    let in_runs = Solver::default()
        .engine(Engine::Astar)
        .metric(Metric::Multi);
    for (solver, metric) in [
        (astar(), Metric::Single),
        (astar().engine(Engine::Idastar), Metric::Single),
        (in_runs, Metric::Multi),
    ] {
        let (expansions, moves) = traced(solver.clone(), &board);
        let mut nodes = 0;
        for expansion in &expansions {
            nodes += expansion.children.len() + usize::from(expansion.parent.is_none());
        }
        let svg = picture(solver, &board, SearchTree::MAX_NODES);
        assert_eq!(corners(&svg).len(), nodes);
        assert_eq!(nodes_on_path(&svg), metric.count(&moves) + 1);
        assert_eq!(
            svg.matches("stroke-dasharray").count(),
            nodes - expansions.len()
        );
    }
}

#[test]
fn a_large_tree_is_cut_to_size_and_no_nodes_overlap() {
    const BOARD_PIXELS: u32 = 48;
    let board: Board = BOARD.parse().unwrap();
    for max_nodes in [1, 2, 150] {
        let svg = picture(Solver::default().engine(Engine::Bfs), &board, max_nodes);
        assert!(svg.contains(&format!("The first {max_nodes} of")));
        let corners = corners(&svg);
        assert_eq!(corners.len(), max_nodes);
        for (index, (x, y)) in corners.iter().enumerate() {
            for (other_x, other_y) in &corners[..index] {
                assert!(x.abs_diff(*other_x).max(y.abs_diff(*other_y)) > BOARD_PIXELS);
            }
        }
    }
}

#[test]
fn a_solved_board_is_a_tree_of_one_node() {
    let board = Board::solved(3, 2, &Goal::BlankLast).unwrap();
    let svg = picture(astar(), &board, SearchTree::DEFAULT_NODES);
    assert_eq!((corners(&svg).len(), nodes_on_path(&svg)), (1, 1));
}

#[test]
fn a_tree_past_the_limits_is_refused() {
    let board: Board = BOARD.parse().unwrap();
    assert!(SearchTree::new(&board, 0).is_err());
    assert!(SearchTree::new(&board, SearchTree::MAX_NODES + 1).is_err());
    assert!(SearchTree::new(&Board::solved(11, 10, &Goal::BlankLast).unwrap(), 1).is_err());
}
