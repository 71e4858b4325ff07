//! The N-puzzle's engines against Dijkstra's algorithm.

use crate::oracle;
use itertools::{Itertools, iproduct};
use rand::RngExt;
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;
use ziggusat::npuzzle::{Board, Costs, Encoding, Engine, Goal, Heuristic, Move, Solution, Solver};
use ziggusat::{Budget, Outcome, Stop, Threads, sat};

const UP_TO_8_CELLS: [(usize, usize); 5] = [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4)];
const UP_TO_9_CELLS: [(usize, usize); 6] = [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)];
const HARDEST: &str = "8 6 7/2 5 4/3 0 1";
/// The oracle's prices are in thousandths.
const UNIT_PRICES: [u64; 4] = [1000; 4];

#[derive(Clone)]
struct Case {
    board: Board,
    /// The cost of a cheapest solution, if there is a solution.
    optimum: Option<f64>,
}

/// For each shape, a random goal with itself and `each` random boards, half of them unsolvable.
fn cases(seed: u64, shapes: &[(usize, usize)], prices: [u64; 4], each: usize) -> Vec<Case> {
    let mut random = oracle::random(seed);
    let mut cases = Vec::new();
    for &(width, height) in shapes {
        let goal = oracle::shuffled(width * height, &mut random);
        let distances = oracle::distances(width, &goal, prices);
        let shuffled = (0..each).map(|_| oracle::shuffled(goal.len(), &mut random));
        for tiles in shuffled.chain([goal.clone()]) {
            cases.push(Case {
                board: oracle::board(width, &tiles, &goal),
                optimum: distances.get(&tiles).map(|&price| price as f64 / 1000.0),
            });
        }
    }
    cases
}

/// The cases that are unsolvable or cost at most this much.
fn costing_up_to(most: f64, cases: &[Case]) -> Vec<Case> {
    let mut kept = cases.to_vec();
    kept.retain(|case| case.optimum.is_none_or(|cost| cost <= most));
    kept
}

fn assert_optimal(mut solver: Solver, cases: &[Case]) {
    for Case { board, optimum } in cases {
        let outcome = solver.solve(board).unwrap();
        let found = outcome.map(|solution| (solution.cost(), solution.is_optimal()));
        let expected = match *optimum {
            Some(cost) => Outcome::Found((cost, true)),
            None => Outcome::Impossible,
        };
        assert_eq!(found, expected, "{solver:?}\n{board:?}");
    }
}

fn solution(mut solver: Solver, board: &Board) -> Solution {
    solver.solve(board).unwrap().found().unwrap()
}

fn shuffled_square(side: usize) -> Board {
    let solved = Board::solved(side, side, &Goal::BlankLast).unwrap();
    solved.shuffled(1, 0)
}

#[test]
fn every_search_with_every_admissible_heuristic_is_shortest() {
    let all = cases(1, &UP_TO_8_CELLS, UNIT_PRICES, 6);
    let near = costing_up_to(18.0, &all);
    let engines = [Engine::Astar, Engine::AstarPath, Engine::Idastar];
    for (engine, &heuristic, textbook) in iproduct!(engines, Heuristic::ALL, [false, true]) {
        let cases = match heuristic {
            Heuristic::Inversions => continue,
            Heuristic::Zero | Heuristic::Misplaced | Heuristic::Gaschnig => &near,
            _ => &all,
        };
        let solver = Solver::default()
            .engine(engine)
            .heuristic(heuristic)
            .textbook(textbook);
        assert_optimal(solver, cases);
    }
}

#[test]
fn the_tuned_search_is_shortest_on_many_goals_and_shapes() {
    for seed in 0..4 {
        let cases = cases(seed, &UP_TO_9_CELLS, UNIT_PRICES, 150);
        assert_optimal(Solver::default(), &cases);
        assert_optimal(Solver::default().heuristic(Heuristic::Pdb), &cases);
    }
}

#[test]
fn moves_with_random_costs_give_the_cheapest_path() {
    let mut random = oracle::random(2);
    for seed in 0..6 {
        let prices = [0; 4].map(|_| random.random_range(1..=12) * 250 + random.random_range(0..2));
        let mut costs = Costs::default();
        for (step, price) in Move::ALL.into_iter().zip(prices) {
            costs = costs.with(step, price as f64 / 1000.0).unwrap();
        }
        let mut cases = cases(seed, &UP_TO_8_CELLS, prices, 6);
        for engine in [Engine::Auto, Engine::Astar, Engine::AstarPath] {
            assert_optimal(Solver::default().engine(engine).costs(costs), &cases);
        }
        // The textbook IDA* has an iteration for each distinct cost, so it gets the small boards.
        cases.retain(|case| case.board.tiles().len() <= 6);
        let textbook = Solver::default().engine(Engine::Idastar).textbook(true);
        assert_optimal(textbook.costs(costs), &cases);
    }
}

/// How many cheapest solutions the tiles have: the sum over the moves that cost what they gain.
fn count_cheapest(
    width: usize,
    tiles: &[usize],
    prices: [u64; 4],
    distances: &HashMap<Vec<usize>, u64>,
) -> usize {
    if distances[tiles] == 0 {
        return 1;
    }
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let sources = [
        (blank + width < tiles.len(), blank + width),
        (blank >= width, blank.wrapping_sub(width)),
        (blank % width + 1 < width, blank + 1),
        (!blank.is_multiple_of(width), blank.wrapping_sub(1)),
    ];
    let mut count = 0;
    for ((is_legal, source), price) in sources.into_iter().zip(prices) {
        if !is_legal {
            continue;
        }
        let mut after = tiles.to_vec();
        after.swap(blank, source);
        if distances[&after] + price == distances[tiles] {
            count += count_cheapest(width, &after, prices, distances);
        }
    }
    count
}

fn all_solutions(solver: &mut Solver, board: &Board) -> Vec<Solution> {
    let mut solutions = Vec::new();
    let outcome = solver.solve_all(board, |solution, _| {
        solutions.push(solution);
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.unwrap(), Outcome::Found(solutions.len() as u128));
    assert!(solutions.iter().map(Solution::moves).all_unique());
    solutions
}

#[test]
fn every_cheapest_solution_is_listed_once_under_any_costs() {
    let mut random = oracle::random(6);
    // The second prices differ within each axis, and the third between the axes too.
    let all_prices = [UNIT_PRICES, [500, 1500, 1250, 750], [1000, 2000, 250, 1000]];
    for ((width, height), prices) in iproduct!(UP_TO_8_CELLS, all_prices) {
        let mut costs = Costs::default();
        for (step, price) in Move::ALL.into_iter().zip(prices) {
            costs = costs.with(step, price as f64 / 1000.0).unwrap();
        }
        let goal = oracle::shuffled(width * height, &mut random);
        let distances = oracle::distances(width, &goal, prices);
        let mut solver = Solver::default().costs(costs);
        let shuffled = (0..12).map(|_| oracle::shuffled(goal.len(), &mut random));
        for tiles in shuffled.chain([goal.clone()]) {
            let Some(&price) = distances.get(&tiles) else {
                continue;
            };
            let solutions = all_solutions(&mut solver, &oracle::board(width, &tiles, &goal));
            let expected = count_cheapest(width, &tiles, prices, &distances);
            assert_eq!(
                solutions.len(),
                expected,
                "{tiles:?} to {goal:?} at {costs}"
            );
            for solution in solutions {
                assert_eq!(solution.cost(), price as f64 / 1000.0);
            }
        }
    }
}

#[test]
fn auto_has_a_solution_and_a_bound_however_short_the_timeout() {
    for side in [4, 5, 8] {
        let mut solver = Solver::default().budget(Budget::default().timeout(Duration::ZERO));
        let outcome = solver.solve(&shuffled_square(side)).unwrap();
        assert_eq!(outcome, Outcome::Unknown(Stop::Time));
        assert!(solver.stats().lower_bound.unwrap() <= solver.best().unwrap().cost());
    }
}

#[test]
fn the_hardest_8_puzzle_has_its_known_costs() {
    let board = HARDEST.parse().unwrap();
    for (costs, expected) in [("left=1", 31.0), ("left=0.5", 26.5), ("left=2", 38.0)] {
        let solver = Solver::default().costs(costs.parse().unwrap());
        assert_eq!(solution(solver, &board).cost(), expected);
    }
    let planner = Solver::default().engine(Engine::Sat);
    assert_eq!(solution(planner, &board).cost(), 31.0);
}

#[test]
fn every_planning_encoding_is_shortest_with_and_without_redundant_clauses() {
    let cases = costing_up_to(20.0, &cases(3, &UP_TO_9_CELLS, UNIT_PRICES, 8));
    for (&encoding, redundant) in iproduct!(Encoding::ALL, [true, false]) {
        let mut options = sat::Options::default();
        options.redundant = redundant;
        if !redundant {
            options.backend = Some(sat::Backend::Varisat);
        }
        assert_optimal(Solver::default().encoding(encoding).sat(options), &cases);
    }
}

#[test]
fn the_bounds_of_the_default_encoding_never_lose_a_shortest_plan() {
    for seed in 10..16 {
        let cases = costing_up_to(26.0, &cases(seed, &UP_TO_8_CELLS, UNIT_PRICES, 10));
        assert_optimal(Solver::default().engine(Engine::Sat), &cases);
    }
}

#[test]
fn a_planner_that_turns_round_and_shares_cubes_agrees_with_idastar() {
    let mut hard_boards = 0;
    for (seed, goal) in iproduct!(0..4, [Goal::BlankFirst, Goal::Snail]) {
        let solved = Board::solved(3, 4, &goal).unwrap();
        let board = solved
            .walked(40, seed, 0, &Budget::default())
            .unwrap()
            .unwrap();
        let budget = Budget::default().threads(Threads::new(2));
        let mut planner = Solver::default().engine(Engine::Sat).budget(budget);
        let plan = planner.solve(&board).unwrap().found().unwrap();
        assert_eq!(
            plan.cost(),
            solution(Solver::default(), &board).cost(),
            "{board:?}"
        );
        hard_boards += usize::from(planner.stats().conflicts > Some(4000));
    }
    assert!(hard_boards > 0);
}

#[test]
fn tables_threads_and_the_automaton_never_change_a_length() {
    let shapes = [(4, 4), (3, 4), (6, 2), (5, 5), (4, 7)];
    for ((width, height), goal) in iproduct!(shapes, [Goal::BlankLast, Goal::Snail]) {
        let solved = Board::solved(width, height, &goal).unwrap();
        let board = solved
            .walked(44, 1, 0, &Budget::default())
            .unwrap()
            .unwrap();
        let textbook = Solver::default()
            .heuristic(Heuristic::Conflict)
            .textbook(true);
        let expected = solution(textbook, &board).cost();
        for (heuristic, threads) in iproduct!([Heuristic::Pdb, Heuristic::Manhattan], [1, 3]) {
            let budget = Budget::default().threads(Threads::new(threads));
            let tuned = Solver::default().heuristic(heuristic).budget(budget);
            assert_eq!(solution(tuned, &board).cost(), expected, "{board:?}");
        }
    }
}

#[test]
fn an_inadmissible_heuristic_never_claims_to_be_optimal() {
    let board = "1 2 3/4 8 5/0 7 6".parse().unwrap();
    for (heuristic, costs, optimal) in [
        (Heuristic::Inversions, "left=1", false),
        (Heuristic::Manhattan, "left=0.5", false),
        (Heuristic::Manhattan, "left=2", true),
    ] {
        let solver = Solver::default()
            .heuristic(heuristic)
            .costs(costs.parse().unwrap());
        assert_eq!(solution(solver, &board).is_optimal(), optimal);
    }
}

#[test]
fn astar_out_of_memory_gives_unknown_with_a_true_lower_bound() {
    let board = shuffled_square(4);
    let mut solver = Solver::default()
        .engine(Engine::Astar)
        .heuristic(Heuristic::Misplaced)
        .budget(Budget::default().memory(1 << 20));
    assert_eq!(
        solver.solve(&board).unwrap(),
        Outcome::Unknown(Stop::Memory)
    );
    let optimum = solution(Solver::default(), &board).cost();
    assert!(solver.stats().lower_bound.unwrap() <= optimum);
}

#[test]
fn a_timeout_on_a_board_beyond_reach_gives_unknown_with_a_lower_bound() {
    for (engine, side) in [
        (Engine::Auto, 8),
        (Engine::Sat, 5),
        (Engine::Astar, 8),
        (Engine::AstarPath, 8),
    ] {
        let budget = Budget::default().timeout(Duration::from_millis(100));
        let mut solver = Solver::default().engine(engine).budget(budget);
        let outcome = solver.solve(&shuffled_square(side)).unwrap();
        assert_eq!(outcome, Outcome::Unknown(Stop::Time));
        assert!(solver.stats().lower_bound.unwrap() > 40.0);
    }
}

#[test]
fn a_board_whose_estimate_passes_a_byte_runs_out_of_time_like_any_other() {
    let reversed = Board::new(18, 2, &(0..36).rev().collect_vec()).unwrap();
    let board = [Goal::BlankLast, Goal::BlankFirst]
        .map(|goal| reversed.with_goal(&goal).unwrap())
        .into_iter()
        .find(Board::is_solvable)
        .unwrap();
    let estimates = Solver::default().estimates(&board).unwrap().unwrap();
    assert!(matches!(estimates.last(), Some((Heuristic::Pdb, 256..))));
    let budget = Budget::default().timeout(Duration::from_millis(100));
    let mut solver = Solver::default().heuristic(Heuristic::Pdb).budget(budget);
    assert_eq!(solver.solve(&board).unwrap(), Outcome::Unknown(Stop::Time));
}

#[test]
fn quick_solves_every_shape_and_goal() {
    let mut random = oracle::random(4);
    let mut quick = Solver::default().engine(Engine::Quick);
    for (width, height, index) in iproduct!([2, 3, 4, 7, 23], [2, 3, 5, 14], 0..4) {
        let goal = Goal::Tiles(oracle::shuffled(width * height, &mut random));
        let board = Board::solved(width, height, &goal)
            .unwrap()
            .shuffled(0, index);
        let solution = quick.solve(&board).unwrap().found().unwrap();
        assert!(solution.cost() >= quick.stats().lower_bound.unwrap());
    }
}

#[test]
fn quick_with_time_to_spare_proves_the_optimum_of_a_small_board() {
    let budget = Budget::default().timeout(Duration::from_secs(600));
    let quick = Solver::default().engine(Engine::Quick).budget(budget);
    assert_optimal(quick, &cases(5, &UP_TO_8_CELLS, UNIT_PRICES, 10));
}

#[test]
fn shuffled_boards_are_solvable_and_evenly_spread() {
    let solved = Board::solved(2, 2, &Goal::BlankFirst).unwrap();
    let solvable = oracle::distances(2, &[0, 1, 2, 3], UNIT_PRICES);
    let draws = (0..12_000).map(|index| solved.shuffled(9, index).tiles());
    let counts = draws.counts();
    assert_eq!(counts.len(), 12);
    for (tiles, times) in counts {
        assert!(solvable.contains_key(&tiles), "{tiles:?}");
        // Four standard deviations either side of 1000.
        assert!((880..1120).contains(&times), "{tiles:?}: {times}");
    }
}
