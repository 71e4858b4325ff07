//! The generic searches on boards, against a plain sweep: any goal, either metric and any costs.

use crate::oracle;
use itertools::Itertools;
use rand::seq::IndexedRandom;
use std::collections::{BTreeMap, BTreeSet};
use ziggusat::npuzzle::{Board, Costs, Engine, Goal, Heuristic, Metric, Move, Solver};
use ziggusat::search::Weight;

const ANY: Option<usize> = None;

/// Boards of one shape and goal.
struct Family {
    width: usize,
    goal: Vec<Option<usize>>,
}

/// Whole and partial goals. In the partial ones the blank is free or has a home.
fn families() -> Vec<Family> {
    let whole = |tiles: &[usize]| tiles.iter().copied().map(Some).collect_vec();
    let goals = [
        (2, whole(&[2, 0, 3, 1])),
        (2, vec![Some(3), ANY, ANY, ANY]),
        (3, whole(&[3, 1, 0, 4, 2, 5])),
        (2, whole(&[1, 2, 3, 4, 5, 0])),
        (2, vec![Some(1), Some(2), Some(3), ANY, ANY, ANY]),
        (3, vec![ANY, Some(0), Some(4), Some(2), ANY, Some(1)]),
        (3, vec![Some(5), Some(4), ANY, ANY, Some(2), Some(1)]),
        (3, vec![ANY, ANY, ANY, ANY, Some(0), ANY]),
    ];
    goals.map(|(width, goal)| Family { width, goal }).into()
}

impl Family {
    fn board(&self, tiles: &[usize]) -> Board {
        let board = Board::new(self.width, tiles.len() / self.width, tiles).unwrap();
        board.with_goal(&Goal::Partial(self.goal.clone())).unwrap()
    }

    /// Dijkstra's algorithm from all boards that meet the goal. `earlier` gives the boards that are
    /// one move before a board, with that move's cost.
    fn sweep(
        &self,
        earlier: impl Fn(&[usize]) -> Vec<(Vec<usize>, u64)>,
    ) -> BTreeMap<Vec<usize>, u64> {
        let cells = self.goal.len();
        let mut queue = BTreeSet::new();
        for tiles in (0..cells).permutations(cells) {
            let mut pairs = self.goal.iter().zip(&tiles);
            if pairs.all(|(wanted, &tile)| wanted.is_none_or(|wanted| wanted == tile)) {
                queue.insert((0, tiles));
            }
        }
        let mut costs = BTreeMap::new();
        while let Some((cost, tiles)) = queue.pop_first() {
            if costs.contains_key(&tiles) {
                continue;
            }
            for (before, move_cost) in earlier(&tiles) {
                queue.insert((cost + move_cost, before));
            }
            costs.insert(tiles, cost);
        }
        costs
    }

    /// Each solvable board with its cost, which must be a multiple of a half.
    fn solvable(&self, metric: Metric, costs: Costs) -> Vec<(Board, f64)> {
        let in_halves = self.sweep(|tiles| {
            let mut earlier = Vec::new();
            for step in Move::ALL {
                let mut board = self.board(tiles);
                while let Some(before) = board.after(step.opposite()) {
                    earlier.push((before.tiles(), (2.0 * costs.of(step)) as u64));
                    if metric == Metric::Single {
                        break;
                    }
                    board = before;
                }
            }
            earlier
        });
        let boards = in_halves.into_iter();
        boards
            .map(|(tiles, halves)| (self.board(&tiles), halves as f64 / 2.0))
            .collect()
    }
}

fn ways_to_count() -> [(Metric, Costs); 3] {
    [
        (Metric::Single, Costs::default()),
        (Metric::Single, "down=0.5,right=2".parse().unwrap()),
        (Metric::Multi, Costs::default()),
    ]
}

/// A few seeded boards of each family, in each way to count: a solver, the board and its cost.
fn cases() -> Vec<(Solver, Board, f64)> {
    let mut random = oracle::random(14);
    let mut cases = Vec::new();
    for family in families() {
        for (metric, costs) in ways_to_count() {
            let solver = Solver::default().textbook(true).metric(metric).costs(costs);
            for (board, cost) in family.solvable(metric, costs).sample(&mut random, 4) {
                cases.push((solver.clone(), board.clone(), *cost));
            }
        }
    }
    cases
}

#[test]
fn with_the_default_bound_astar_and_idastar_are_optimal() {
    for (solver, board, cost) in cases() {
        for engine in [Engine::Astar, Engine::AstarPath, Engine::Idastar] {
            let solution = solver
                .clone()
                .engine(engine)
                .solve(&board)
                .unwrap()
                .found()
                .unwrap();
            assert_eq!(solution.cost(), cost, "{engine} on {board:?}");
            assert!(solution.is_optimal(), "{engine} on {board:?}");
        }
    }
}

#[test]
fn no_search_calls_a_costlier_answer_optimal_or_gives_a_false_bound() {
    let mut costlier_answers = 0;
    for (solver, board, cost) in cases() {
        let mut solvers = vec![solver.clone().engine(Engine::Bfs)];
        for engine in [Engine::Greedy, Engine::Astar] {
            solvers.push(solver.clone().engine(engine));
            for &heuristic in Heuristic::ALL {
                solvers.push(solver.clone().engine(engine).heuristic(heuristic));
            }
        }
        solvers.push(
            solver
                .engine(Engine::Astar)
                .weight(Weight::new(3.0).unwrap()),
        );
        for mut solver in solvers {
            let solution = solver.solve(&board).unwrap().found().unwrap();
            assert!(
                solver.stats().lower_bound.unwrap() <= cost,
                "{solver:?} on {board:?}"
            );
            if solution.cost() > cost {
                assert!(!solution.is_optimal(), "{solver:?} on {board:?}");
                costlier_answers += 1;
            }
        }
    }
    assert!(costlier_answers > 0);
}

#[test]
fn on_larger_shapes_astar_agrees_with_breadth_first_search() {
    let mut random = oracle::random(15);
    for (width, height) in [(4, 2), (2, 4), (3, 3)] {
        let tiles = oracle::shuffled(width * height, &mut random);
        let board = Board::new(width, height, &tiles).unwrap();
        let board = board.with_goal(&Goal::FirstRow).unwrap();
        for &metric in Metric::ALL {
            let [blind, guided] = [Engine::Bfs, Engine::Astar].map(|engine| {
                let mut solver = Solver::default().engine(engine).metric(metric);
                solver.solve(&board).unwrap().found().unwrap()
            });
            assert_eq!(blind.cost(), guided.cost());
            assert!(blind.is_optimal() && guided.is_optimal());
        }
    }
}

#[test]
fn free_tiles_are_alike_to_a_search() {
    let board: Board = "8 7 6/5 4 3/2 0 1".parse().unwrap();
    let mut only_tile_1 = vec![ANY; 9];
    only_tile_1[0] = Some(1);
    let mut solver = Solver::default().engine(Engine::Bfs);
    let outcome = solver.solve(&board.with_goal(&Goal::Partial(only_tile_1)).unwrap());
    assert!(outcome.unwrap().found().is_some());
    let places_of_tile_and_blank = 9 * 8;
    assert!(solver.stats().expanded < places_of_tile_and_blank);
}

fn estimate(solver: &Solver, board: &Board, heuristic: Heuristic) -> u64 {
    let values = solver.estimates(board).unwrap().unwrap();
    values.iter().find(|(of, _)| *of == heuristic).unwrap().1
}

#[test]
fn gaschnig_is_the_fewest_jumps_to_any_goal() {
    let solver = Solver::default();
    for family in families() {
        let jumps = family.sweep(|tiles| {
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
            let mut earlier = Vec::new();
            for cell in 0..tiles.len() {
                let mut before = tiles.to_vec();
                before.swap(blank, cell);
                earlier.push((before, 1));
            }
            earlier
        });
        for (tiles, fewest) in jumps {
            let board = family.board(&tiles);
            let value = estimate(&solver, &board, Heuristic::Gaschnig);
            assert_eq!(value, fewest, "{board:?}");
        }
    }
}

#[test]
fn an_audit_takes_any_goal_and_metric() {
    for family in families() {
        for (metric, costs) in ways_to_count() {
            let boards = family.solvable(metric, costs);
            let solver = Solver::default().metric(metric).costs(costs);
            let audits = solver.audit(&boards[0].0).unwrap().unwrap();
            let mut overestimates = vec![0; audits.len()];
            for (board, cost) in &boards {
                let values = solver.estimates(board).unwrap().unwrap();
                for (count, (_, value)) in overestimates.iter_mut().zip(values) {
                    *count += u64::from(value as f64 > *cost);
                }
            }
            for (audit, expected) in audits.iter().zip(overestimates) {
                assert_eq!(audit.states, boards.len() as u64);
                assert_eq!(audit.overestimates, expected);
                let is_textbook_case = metric == Metric::Single && costs == Costs::default();
                if is_textbook_case && audit.heuristic != Heuristic::Inversions {
                    assert!(audit.is_consistent(), "{audit:?}");
                }
            }
        }
    }
}
