//! The solver's questions beyond one solution: all of them, the best at a stop, and wasted moves.

use crate::oracle;
use itertools::Itertools;
use rand::seq::IndexedRandom;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use ziggusat::npuzzle::{self, Board, Engine, Goal, Heuristic, Metric, Move, Solver};
use ziggusat::{Budget, Outcome, Progress, Stop};

type Distances = HashMap<Vec<usize>, u64>;

const HARDEST: &str = "8 6 7/2 5 4/3 0 1";

/// Each board's distance from the nearest arrangement that fits the goal.
fn distances(width: usize, goal: &[Option<usize>]) -> Distances {
    let mut nearest = Distances::new();
    for tiles in (0..goal.len()).permutations(goal.len()) {
        let fits = |(wanted, &tile): (&Option<usize>, &usize)| wanted.is_none_or(|w| w == tile);
        if !goal.iter().zip(&tiles).all(fits) {
            continue;
        }
        for (board, distance) in oracle::distances(width, &tiles, [1; 4]) {
            let known = nearest.entry(board).or_insert(distance);
            *known = distance.min(*known);
        }
    }
    nearest
}

/// Whole goals with the blank last and within, and a partial one.
fn small_goals() -> [(Board, Distances); 3] {
    [
        (3, [1, 2, 3, 4, 5, 0].map(Some)),
        (2, [3, 1, 0, 5, 2, 4].map(Some)),
        (3, [Some(1), Some(2), None, None, None, Some(3)]),
    ]
    .map(|(width, goal)| {
        let solved = Board::solved(width, 6 / width, &Goal::Partial(goal.to_vec()));
        (solved.unwrap(), distances(width, &goal))
    })
}

fn successors(board: &Board) -> Vec<(Move, Board)> {
    let mut successors = Vec::new();
    for step in Move::ALL {
        if let Some(next) = board.after(step) {
            successors.push((step, next));
        }
    }
    successors
}

/// Every series of moves of which each brings the goal nearer.
fn shortest_solutions(board: &Board, distances: &Distances) -> Vec<String> {
    let distance = distances[&board.tiles()];
    if distance == 0 {
        return vec![String::new()];
    }
    let mut solutions = Vec::new();
    for (step, next) in successors(board) {
        if distances[&next.tiles()] < distance {
            for rest in shortest_solutions(&next, distances) {
                solutions.push(format!("{step}{rest}"));
            }
        }
    }
    solutions
}

#[test]
fn both_engines_list_each_shortest_solution_once() {
    let mut most_solutions = 0;
    for (solved, distances) in small_goals() {
        for index in 0..6 {
            let board = solved.shuffled(14, index);
            let mut expected = shortest_solutions(&board, &distances);
            expected.sort();
            most_solutions = most_solutions.max(expected.len());
            for engine in [Engine::Auto, Engine::Sat] {
                let mut listed = Vec::new();
                let mut solver = Solver::default().engine(engine);
                let outcome = solver.solve_all(&board, |solution, _| {
                    listed.push(solution.to_string());
                    ControlFlow::Continue(())
                });
                listed.sort();
                assert_eq!(listed, expected, "{engine} on {board:?}");
                assert_eq!(outcome.unwrap(), Outcome::Found(expected.len() as u128));
            }
        }
    }
    assert!(most_solutions > 1);
}

#[test]
fn a_list_that_is_stopped_is_unknown_and_one_that_is_broken_off_is_not() {
    let board: Board = HARDEST.parse().unwrap();
    let broken_off = Solver::default().solve_all(&board, |_, _| ControlFlow::Break(()));
    assert_eq!(broken_off.unwrap(), Outcome::Found(1));

    let has_one = Arc::new(AtomicBool::new(false));
    let mut solver = Solver::default().budget(Budget::default().cancel_flag(Arc::clone(&has_one)));
    let stopped = solver.solve_all(&board, |_, _| {
        has_one.store(true, Relaxed);
        ControlFlow::Continue(())
    });
    assert_eq!(stopped.unwrap(), Outcome::Unknown(Stop::Interrupt));
}

/// A budget with ample time, which stops the search once it has reported a few lower bounds.
fn stopping_after_some_bounds() -> Budget {
    let stop = Arc::new(AtomicBool::new(false));
    let bounds = AtomicUsize::new(0);
    Budget::default()
        .timeout(Duration::from_secs(3600))
        .cancel_flag(Arc::clone(&stop))
        .on_progress(move |progress| {
            if matches!(progress, Progress::LowerBound(_)) && bounds.fetch_add(1, Relaxed) == 1 {
                stop.store(true, Relaxed);
            }
        })
}

#[test]
fn only_auto_has_a_best_solution_after_a_stop() {
    // The board is too large for tables, and for any exact search.
    let board = Board::solved(7, 7, &Goal::BlankLast)
        .unwrap()
        .shuffled(1, 0);
    for metric in [Metric::Single, Metric::Multi] {
        let mut auto = Solver::default()
            .metric(metric)
            .budget(stopping_after_some_bounds());
        assert_eq!(
            auto.solve(&board).unwrap(),
            Outcome::Unknown(Stop::Interrupt)
        );
        let best = auto.best().unwrap();
        assert!(npuzzle::check(&board, best.moves()).is_empty());
        assert_eq!(best.cost(), metric.count(best.moves()) as f64);
        assert!(!best.is_optimal());

        let unsolvable: Board = "2 1/3 0".parse().unwrap();
        assert_eq!(auto.solve(&unsolvable).unwrap(), Outcome::Impossible);
        assert!(auto.best().is_none());
    }
    let idastar = Solver::default().engine(Engine::Idastar);
    let mut idastar = idastar.budget(stopping_after_some_bounds());
    assert_eq!(
        idastar.solve(&board).unwrap(),
        Outcome::Unknown(Stop::Interrupt)
    );
    assert!(idastar.best().is_none());
}

#[test]
fn the_wasted_moves_are_those_that_bring_the_goal_no_nearer() {
    let mut random = oracle::random(14);
    for (solved, distances) in small_goals() {
        for length in [0, 1, 2, 7, 20, 41, 60] {
            // A random walk from the goal, played backwards.
            let mut board = solved.clone();
            let mut moves = Vec::new();
            let mut distances_passed = vec![0];
            for _ in 0..length {
                let (step, next) = successors(&board).choose(&mut random).unwrap().clone();
                moves.insert(0, step.opposite());
                distances_passed.insert(0, distances[&next.tiles()]);
                board = next;
            }
            let is_wasted =
                |&number: &usize| distances_passed[number] >= distances_passed[number - 1];
            let wasted = (1..=length).filter(is_wasted).collect_vec();

            let outcome = Solver::default().analyse(&board, &moves).unwrap();
            let analysis = outcome.found().unwrap();
            assert_eq!(analysis.wasted, wasted, "{board:?} {moves:?}");
            assert_eq!(analysis.optimum as u64, distances_passed[0]);
        }
    }
}

#[test]
fn an_analysis_needs_a_solution_an_exact_search_and_time() {
    let board: Board = HARDEST.parse().unwrap();
    let solution = Solver::default().solve(&board).unwrap().found().unwrap();
    let moves = solution.moves();
    let refusal = |solver: Solver, moves| solver.analyse(&board, moves).unwrap_err().to_string();
    assert!(refusal(Solver::default(), &moves[..30]).contains("out of place"));
    assert!(refusal(Solver::default().metric(Metric::Multi), moves).contains("single moves"));
    let greedy = Solver::default()
        .engine(Engine::Greedy)
        .heuristic(Heuristic::Manhattan);
    assert!(refusal(greedy, moves).contains("optimal"));

    let stopped = Solver::default().budget(Budget::default().stop_when(|| true));
    let outcome = stopped.analyse(&board, moves).unwrap();
    assert_eq!(outcome, Outcome::Unknown(Stop::Interrupt));
}
