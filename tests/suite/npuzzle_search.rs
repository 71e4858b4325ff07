//! The N-puzzle's engines, heuristics and audits against Dijkstra's algorithm.

use crate::oracle;
use itertools::{Itertools, iproduct};
use rand::RngExt;
use std::time::Duration;
use ziggusat::npuzzle::{Board, Costs, Encoding, Engine, Goal, Heuristic, Solver};
use ziggusat::{Budget, Outcome, Stop, Threads, sat};

const SHAPES: [(usize, usize); 5] = [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4)];
const HARDEST: &str = "8 6 7/2 5 4/3 0 1";

/// Boards with random goals, half of them unsolvable, each with its cost if it has one.
fn cases(
    seed: u64,
    shapes: &[(usize, usize)],
    prices: [u64; 4],
    each: usize,
) -> Vec<(Board, Option<u64>)> {
    let (mut random, mut cases) = (oracle::random(seed), Vec::new());
    for &(width, height) in shapes {
        let goal = oracle::shuffled(width * height, &mut random);
        let truth = oracle::distances(width, &goal, prices);
        let boards = (0..each)
            .map(|_| oracle::shuffled(goal.len(), &mut random))
            .chain([goal.clone()]);
        cases.extend(boards.map(|tiles| {
            (
                oracle::board(width, &tiles, &goal),
                truth.get(&tiles).copied(),
            )
        }));
    }
    cases
}

fn agrees(mut solver: Solver, cases: &[(Board, Option<u64>)], unit: f64) {
    for (board, cost) in cases {
        let found = solver
            .solve(board)
            .unwrap()
            .map(|solution| (solution.cost(), solution.is_optimal()));
        assert_eq!(
            found,
            cost.map_or(Outcome::Impossible, |cost| Outcome::Found((
                cost as f64 / unit,
                true
            ))),
            "{solver:?}\n{board:?}"
        );
    }
}

fn cost(solver: Solver, board: &str) -> f64 {
    { solver }
        .solve(&board.parse().unwrap())
        .unwrap()
        .found()
        .unwrap()
        .cost()
}

#[test]
fn every_search_with_every_admissible_heuristic_is_shortest() {
    let cases = cases(1, &SHAPES, [1; 4], 6);
    let near = cases
        .iter()
        .filter(|(_, cost)| cost.is_none_or(|cost| cost <= 18))
        .cloned()
        .collect_vec();
    let heuristics = Heuristic::ALL
        .iter()
        .filter(|&&heuristic| heuristic != Heuristic::Inversions);
    for (engine, &heuristic, textbook) in iproduct!(
        [Engine::Astar, Engine::AstarPath, Engine::Idastar],
        heuristics,
        [false, true]
    ) {
        let is_weak = matches!(
            heuristic,
            Heuristic::Zero | Heuristic::Misplaced | Heuristic::Gaschnig
        );
        agrees(
            Solver::default()
                .engine(engine)
                .heuristic(heuristic)
                .textbook(textbook),
            if is_weak { &near } else { &cases },
            1.0,
        );
    }
}

#[test]
fn the_tuned_search_is_shortest_on_many_goals_and_shapes() {
    for seed in 0..4 {
        let cases = cases(seed, &[&SHAPES[..], &[(3, 3)]].concat(), [1; 4], 150);
        agrees(Solver::default(), &cases, 1.0);
        agrees(Solver::default().heuristic(Heuristic::Pdb), &cases, 1.0);
    }
}

#[test]
fn priced_moves_give_the_cheapest_path() {
    let mut random = oracle::random(2);
    for seed in 0..6 {
        let prices = [0; 4].map(|_| random.random_range(1..=12) * 250 + random.random_range(0..2));
        let text = ["up", "down", "left", "right"]
            .iter()
            .zip(prices)
            .map(|(name, price)| format!("{name}={}", price as f64 / 1000.0))
            .join(",");
        let (costs, cases): (Costs, _) = (text.parse().unwrap(), cases(seed, &SHAPES, prices, 6));
        for engine in [Engine::Auto, Engine::Astar, Engine::AstarPath] {
            agrees(
                Solver::default().engine(engine).costs(costs),
                &cases,
                1000.0,
            );
        }
        agrees(
            Solver::default()
                .engine(Engine::Idastar)
                .textbook(true)
                .costs(costs),
            &cases[..21],
            1000.0,
        );
    }
    for (costs, expected) in [("left=1", 31.0), ("left=0.5", 26.5), ("left=2", 38.0)] {
        assert_eq!(
            cost(Solver::default().costs(costs.parse().unwrap()), HARDEST),
            expected
        );
    }
}

#[test]
fn every_planning_encoding_is_shortest_with_and_without_redundant_clauses() {
    let cases = cases(3, &[&SHAPES[..], &[(3, 3)]].concat(), [1; 4], 8)
        .into_iter()
        .filter(|(_, cost)| cost.is_none_or(|cost| cost <= 20))
        .collect_vec();
    for (&encoding, redundant) in iproduct!(Encoding::ALL, [true, false]) {
        let mut options = sat::Options::default();
        (options.redundant, options.backend) =
            (redundant, (!redundant).then_some(sat::Backend::Varisat));
        agrees(
            Solver::default().encoding(encoding).sat(options),
            &cases,
            1.0,
        );
    }
    assert_eq!(cost(Solver::default().engine(Engine::Sat), HARDEST), 31.0);
}

#[test]
fn tables_threads_and_the_automaton_never_change_a_length() {
    for ((width, height), goal) in iproduct!(
        [(4, 4), (3, 4), (6, 2), (5, 5), (4, 7)],
        [Goal::BlankLast, Goal::Snail]
    ) {
        let board = Board::solved(width, height, &goal)
            .unwrap()
            .walked(44, 1, 0, &Budget::default())
            .unwrap()
            .unwrap();
        let length = |solver: Solver| {
            { solver }
                .solve(&board)
                .unwrap()
                .found()
                .unwrap()
                .moves()
                .len()
        };
        let expected = length(
            Solver::default()
                .heuristic(Heuristic::Conflict)
                .textbook(true),
        );
        for (heuristic, threads) in iproduct!([Heuristic::Pdb, Heuristic::Manhattan], [1, 3]) {
            assert_eq!(
                length(
                    Solver::default()
                        .heuristic(heuristic)
                        .budget(Budget::default().threads(Threads::new(threads)))
                ),
                expected,
                "{board:?}"
            );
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
        let mut solver = Solver::default()
            .heuristic(heuristic)
            .costs(costs.parse().unwrap());
        assert_eq!(
            solver.solve(&board).unwrap().found().unwrap().is_optimal(),
            optimal
        );
    }
}

#[test]
fn a_spent_budget_gives_unknown_with_a_true_lower_bound() {
    let far = Board::solved(4, 4, &Goal::BlankLast)
        .unwrap()
        .shuffled(1, 0);
    let mut hungry = Solver::default()
        .engine(Engine::Astar)
        .heuristic(Heuristic::Misplaced)
        .budget(Budget::default().memory(1 << 20));
    assert_eq!(hungry.solve(&far).unwrap(), Outcome::Unknown(Stop::Memory));
    assert!(
        hungry.stats().lower_bound.unwrap()
            <= Solver::default()
                .solve(&far)
                .unwrap()
                .found()
                .unwrap()
                .cost()
    );
    let giant = Board::solved(8, 8, &Goal::BlankLast)
        .unwrap()
        .shuffled(1, 0);
    for engine in [Engine::Auto, Engine::Sat, Engine::Astar, Engine::AstarPath] {
        let board = if engine == Engine::Sat {
            Board::solved(5, 5, &Goal::BlankLast)
                .unwrap()
                .shuffled(1, 0)
        } else {
            giant.clone()
        };
        let mut solver = Solver::default()
            .engine(engine)
            .budget(Budget::default().timeout(Duration::from_millis(100)));
        assert_eq!(solver.solve(&board).unwrap(), Outcome::Unknown(Stop::Time));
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
    let mut solver = Solver::default().heuristic(Heuristic::Pdb);
    let estimate = solver.estimates(&board).unwrap().unwrap().pop().unwrap().1;
    solver = solver.budget(Budget::default().timeout(Duration::from_millis(100)));
    assert_eq!(
        (estimate > 255, solver.solve(&board).unwrap()),
        (true, Outcome::Unknown(Stop::Time))
    );
}

#[test]
fn quick_solves_every_shape_and_goal_and_is_honest_about_it() {
    let (mut random, mut quick) = (oracle::random(4), Solver::default().engine(Engine::Quick));
    for (width, height, index) in iproduct!([2, 3, 4, 7, 23], [2, 3, 5, 14], 0..4) {
        let board = Board::solved(
            width,
            height,
            &Goal::Tiles(oracle::shuffled(width * height, &mut random)),
        )
        .unwrap()
        .shuffled(0, index);
        assert!(
            quick.solve(&board).unwrap().found().unwrap().cost()
                >= quick.stats().lower_bound.unwrap()
        );
    }
    // With time to spare it goes on until it has proved a small board's optimum.
    agrees(
        quick.budget(Budget::default().timeout(Duration::from_secs(600))),
        &cases(5, &SHAPES, [1; 4], 10),
        1.0,
    );
}

#[test]
fn heuristics_have_their_textbook_values() {
    let values = Solver::default()
        .estimates(&"1 2 3/5 4 0/8 7 6".parse().unwrap())
        .unwrap()
        .unwrap();
    assert_eq!(
        values[..6].iter().map(|&(_, value)| value).collect_vec(),
        [0, 5, 5, 4, 7, 9]
    );
}

#[test]
fn the_audit_of_the_8_puzzle_has_the_known_counts() {
    for (costs, expected) in [
        ("left=1", [0, 0, 0, 1000, 0]),
        ("left=0.5", [0, 100, 6424, 11807, 162]),
    ] {
        let audits = Solver::default()
            .costs(costs.parse().unwrap())
            .audit(&HARDEST.parse().unwrap())
            .unwrap()
            .unwrap();
        assert!(audits.iter().all(|audit| audit.states == 181_440));
        assert_eq!(
            audits[..5]
                .iter()
                .map(|audit| audit.overestimates)
                .collect_vec(),
            expected
        );
    }
}

#[test]
fn an_audit_agrees_with_a_sweep_by_hand() {
    let goal = [3, 1, 0, 4, 2, 5];
    let (truth, solver) = (
        oracle::distances(3, &goal, [2, 1, 2, 4]),
        Solver::default().costs("down=0.5,right=2".parse().unwrap()),
    );
    let values = |board: &Board| {
        solver
            .estimates(board)
            .unwrap()
            .unwrap()
            .into_iter()
            .map(|(_, value)| value as f64)
            .collect_vec()
    };
    let states = truth
        .iter()
        .map(|(tiles, &cost)| (oracle::board(3, tiles, &goal), cost as f64 / 2.0))
        .collect_vec();
    for (at, audit) in solver
        .audit(&states[0].0)
        .unwrap()
        .unwrap()
        .into_iter()
        .enumerate()
    {
        let over = states
            .iter()
            .filter(|(board, cost)| values(board)[at] > *cost)
            .map(|(_, cost)| *cost)
            .collect_vec();
        assert_eq!(
            (
                audit.overestimates,
                audit.counterexample.map(|found| found.against)
            ),
            (over.len() as u64, over.into_iter().reduce(f64::min))
        );
        let drops = |(board, _): &(Board, f64)| {
            ziggusat::npuzzle::Move::ALL
                .into_iter()
                .zip([1.0, 0.5, 1.0, 2.0])
                .any(|(step, price)| {
                    board
                        .after(step)
                        .is_some_and(|next| values(board)[at] > price + values(&next)[at])
                })
        };
        assert_eq!(
            audit.inconsistency.is_some(),
            states.iter().any(drops),
            "{}",
            audit.heuristic
        );
        let below = |other: usize| {
            states
                .iter()
                .filter(|(board, _)| values(board)[at] < values(board)[other])
                .count() as u64
        };
        assert_eq!(audit.comparisons[0].below, below(usize::from(at == 0)));
    }
}

#[test]
fn shuffled_boards_are_solvable_and_evenly_spread() {
    let solved = Board::solved(2, 2, &Goal::BlankFirst).unwrap();
    let (counts, solvable) = (
        (0..12_000)
            .map(|index| solved.shuffled(9, index).tiles())
            .counts(),
        oracle::distances(2, &[0, 1, 2, 3], [1; 4]),
    );
    assert_eq!(counts.len(), 12);
    assert!(
        counts
            .iter()
            .all(|(tiles, times)| solvable.contains_key(tiles) && (880..1120).contains(times)),
        "{counts:?}"
    );
}
