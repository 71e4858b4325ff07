//! The multi-tile metric, the search for partial goals, and `depths`, against breadth-first search.

use crate::oracle::{self, Random};
use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use ziggusat::npuzzle::{self, Board, Engine, Goal, Metric, Solver};
use ziggusat::{Budget, Outcome, Progress, Stop, Threads};

/// Tiles row by row, with [`FREE`] for each that the goal does not name.
type State = Vec<u8>;
const FREE: u8 = u8::MAX;

/// A goal, and the distances from it as far as they were asked for.
struct Truth {
    width: usize,
    goal: Vec<Option<usize>>,
    metric: Metric,
    layers: Vec<Vec<State>>,
    distances: HashMap<State, usize>,
}

impl Truth {
    fn new(width: usize, goal: &[Option<usize>], metric: Metric, max_distance: usize) -> Self {
        let mut truth = Self {
            width,
            goal: goal.to_vec(),
            metric,
            layers: Vec::new(),
            distances: HashMap::new(),
        };
        let mut reached = goal_states(goal);
        for distance in 0..=max_distance {
            let mut layer = Vec::new();
            for state in reached {
                if !truth.distances.contains_key(&state) {
                    truth.distances.insert(state.clone(), distance);
                    layer.push(state);
                }
            }
            if layer.is_empty() {
                break;
            }
            reached = Vec::new();
            for state in &layer {
                reached.extend(truth.successors(state));
            }
            truth.layers.push(layer);
        }
        truth
    }

    fn successors(&self, state: &State) -> Vec<State> {
        let width = self.width as isize;
        let height = state.len() as isize / width;
        let blank = state.iter().position(|&tile| tile == 0).unwrap() as isize;
        let mut successors = Vec::new();
        for (down, right) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let mut after = state.clone();
            let mut row = blank / width;
            let mut column = blank % width;
            while (0..height).contains(&(row + down)) && (0..width).contains(&(column + right)) {
                let from = row * width + column;
                row += down;
                column += right;
                after.swap(from as usize, (row * width + column) as usize);
                successors.push(after.clone());
                if self.metric == Metric::Single {
                    break;
                }
            }
        }
        successors
    }

    fn state_of(&self, board: &Board) -> State {
        let mut state = Vec::new();
        for tile in board.tiles() {
            let is_named = tile == 0 || self.goal.contains(&Some(tile));
            state.push(if is_named { tile as u8 } else { FREE });
        }
        state
    }

    fn board(&self, tiles: &[usize]) -> Board {
        let board = Board::new(self.width, tiles.len() / self.width, tiles).unwrap();
        board.with_goal(&Goal::Partial(self.goal.clone())).unwrap()
    }

    fn random_board(&self, random: &mut Random) -> Board {
        self.board(&oracle::shuffled(self.goal.len(), random))
    }

    /// The shortest paths from a state to the goal.
    fn path_count(&self, state: &State, known: &mut HashMap<State, usize>) -> usize {
        let distance = self.distances[state];
        if distance == 0 {
            return 1;
        }
        if let Some(&count) = known.get(state) {
            return count;
        }
        let mut count = 0;
        for next in self.successors(state) {
            if self.distances.get(&next) == Some(&(distance - 1)) {
                count += self.path_count(&next, known);
            }
        }
        known.insert(state.clone(), count);
        count
    }
}

fn goal_states(goal: &[Option<usize>]) -> Vec<State> {
    let label = |entry: &Option<usize>| entry.map_or(FREE, |tile| tile as u8);
    let state: State = goal.iter().map(label).collect();
    if goal.contains(&Some(0)) {
        return vec![state];
    }
    let mut states = Vec::new();
    for open in goal.iter().positions(Option::is_none) {
        let mut with_blank = state.clone();
        with_blank[open] = 0;
        states.push(with_blank);
    }
    states
}

/// A random goal that names so many tiles, of which the blank may be one.
fn random_goal(cells: usize, named: usize, random: &mut Random) -> Vec<Option<usize>> {
    let tiles = oracle::shuffled(cells, random);
    let mut goal = vec![None; cells];
    for &cell in &oracle::shuffled(cells, random)[..named] {
        goal[cell] = Some(tiles[cell]);
    }
    goal
}

/// Calls `test` in both metrics with random goals, whole and partial, on boards of many shapes.
fn for_each_goal(seed: u64, mut test: impl FnMut(&Truth, &mut Random)) {
    let named_by_shape: [((usize, usize), &[usize]); 11] = [
        ((2, 2), &[0, 1, 2, 2, 2, 4]),
        ((3, 2), &[1, 2, 3, 4, 4, 4, 6]),
        ((2, 3), &[1, 2, 3, 4, 4, 4, 6]),
        ((4, 2), &[3, 5, 8]),
        ((2, 4), &[3, 5, 8]),
        ((3, 3), &[2, 4, 5]),
        ((2, 5), &[3]),
        ((4, 3), &[3]),
        ((3, 4), &[3]),
        ((4, 4), &[2]),
        ((6, 5), &[1]),
    ];
    let mut random = oracle::random(seed);
    for ((width, height), named) in named_by_shape {
        for (&named, &metric) in iproduct!(named, Metric::ALL) {
            let goal = random_goal(width * height, named, &mut random);
            test(&Truth::new(width, &goal, metric, usize::MAX), &mut random);
        }
    }
}

fn assert_solved_optimally(truth: &Truth, board: &Board) {
    let outcome = Solver::default().metric(truth.metric).solve(board).unwrap();
    let expected = match truth.distances.get(&truth.state_of(board)) {
        Some(&distance) => Outcome::Found((distance as f64, true)),
        None => Outcome::Impossible,
    };
    let found = outcome.map(|solution| (solution.cost(), solution.is_optimal()));
    assert_eq!(found, expected, "{} {board:?}", truth.metric);
}

#[test]
fn costs_are_those_of_breadth_first_search_for_any_goal_and_metric() {
    for_each_goal(1, |truth, random| {
        for _ in 0..8 {
            assert_solved_optimally(truth, &truth.random_board(random));
        }
    });
}

#[test]
fn the_8_puzzle_is_solved_in_the_fewest_runs() {
    let mut random = oracle::random(2);
    let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0].map(Some);
    let truth = Truth::new(3, &goal, Metric::Multi, usize::MAX);
    for layer in &truth.layers {
        let state = layer.choose(&mut random).unwrap();
        let tiles = state.iter().map(|&tile| usize::from(tile)).collect_vec();
        assert_solved_optimally(&truth, &truth.board(&tiles));
    }
}

#[test]
fn large_boards_near_their_goals_are_solved_in_the_fewest_runs() {
    let mut random = oracle::random(3);
    for (width, height, distance) in [(4, 4, 7), (6, 5, 5), (13, 11, 3)] {
        let goal = random_goal(width * height, width * height, &mut random);
        let truth = Truth::new(width, &goal, Metric::Multi, distance);
        for state in truth.layers[distance].sample(&mut random, 10) {
            let tiles = state.iter().map(|&tile| usize::from(tile)).collect_vec();
            assert_solved_optimally(&truth, &truth.board(&tiles));
        }
    }
}

#[test]
fn every_cheapest_solution_is_listed_once() {
    for_each_goal(4, |truth, random| {
        for _ in 0..3 {
            let board = truth.random_board(random);
            let state = truth.state_of(&board);
            let Some(&distance) = truth.distances.get(&state) else {
                continue;
            };
            let mut listed = HashSet::new();
            let mut solver = Solver::default().metric(truth.metric);
            let outcome = solver.solve_all(&board, |solution, _| {
                assert_eq!(solution.cost(), distance as f64);
                assert!(listed.insert(solution.to_string()));
                ControlFlow::Continue(())
            });
            let expected = truth.path_count(&state, &mut HashMap::new());
            let context = format!("{} {board:?}", truth.metric);
            assert_eq!(
                outcome.unwrap().found(),
                Some(expected as u128),
                "{context}"
            );
        }
    });
}

#[test]
fn depths_are_the_layers_of_breadth_first_search() {
    for_each_goal(5, |truth, random| {
        let board = truth.random_board(random);
        let outcome = npuzzle::depths(&board, truth.metric, &Budget::default()).unwrap();
        let depths = outcome.found().unwrap();
        let counts = truth.layers.iter().map(|layer| layer.len() as u64);
        assert_eq!(depths.counts, counts.collect_vec(), "{board:?}");

        let farthest = depths.farthest.iter().map(|far| truth.state_of(far));
        let expected = truth.layers.last().unwrap().iter().cloned();
        assert_eq!(
            farthest.sorted().collect_vec(),
            expected.sorted().collect_vec()
        );
    });
}

#[test]
fn threads_find_the_two_hardest_8_puzzles_among_181440() {
    let board = Board::solved(3, 3, &Goal::BlankLast).unwrap();
    let budget = Budget::default().threads(Threads::new(3));
    let outcome = npuzzle::depths(&board, Metric::Single, &budget).unwrap();
    let depths = outcome.found().unwrap();
    assert_eq!(depths.counts.iter().sum::<u64>(), 181_440);
    assert_eq!(depths.counts.len(), 32);
    let hardest: [Board; 2] =
        ["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"].map(|text| text.parse().unwrap());
    assert_eq!(depths.farthest, hardest);
}

#[test]
fn depths_refuses_what_does_not_fit() {
    let refusal = |width, height, bytes| {
        let board = Board::solved(width, height, &Goal::BlankLast).unwrap();
        let budget = Budget::default().memory(bytes);
        let error = npuzzle::depths(&board, Metric::Single, &budget).unwrap_err();
        error.message().to_owned()
    };
    assert!(refusal(4, 3, 50_000_000).contains("239500800 states of a 4x3 board take 60 MB"));
    assert!(refusal(4, 4, usize::MAX).contains("too large"));
    assert!(refusal(256, 256, usize::MAX).contains("too large"));
}

/// A budget that stops a call when it has been asked so many times.
fn stopping_after(checks: usize) -> Budget {
    let asked = AtomicUsize::new(0);
    Budget::default().stop_when(move || asked.fetch_add(1, Relaxed) >= checks)
}

#[test]
fn a_stopped_count_of_depths_is_unknown() {
    let board = Board::solved(3, 3, &Goal::BlankLast).unwrap();
    for checks in [0, 1, 5, 40] {
        let outcome = npuzzle::depths(&board, Metric::Multi, &stopping_after(checks)).unwrap();
        assert_eq!(outcome, Outcome::Unknown(Stop::Interrupt));
    }
}

#[test]
fn a_stopped_search_has_a_true_lower_bound() {
    // This board is known to need 43 runs.
    let board: Board = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0".parse().unwrap();
    for checks in [1, 10, 100] {
        let budget = stopping_after(checks);
        let mut solver = Solver::default().metric(Metric::Multi).budget(budget);
        assert!(matches!(solver.solve(&board), Ok(Outcome::Unknown(_))));
        assert!((1.0..=43.0).contains(&solver.stats().lower_bound.unwrap()));
    }
}

/// The entries of each table that is built in solving a board.
fn tables_built(board: &Board, memory: usize) -> Vec<u64> {
    let sizes = Arc::new(Mutex::new(Vec::new()));
    let reported = Arc::clone(&sizes);
    let budget = Budget::default().memory(memory).on_progress(move |news| {
        if let Progress::Building { total, .. } = news {
            reported.lock().unwrap().push(total);
        }
    });
    let outcome = Solver::default().budget(budget).solve(board).unwrap();
    assert!(outcome.found().unwrap().is_optimal());
    sizes.lock().unwrap().clone()
}

#[test]
fn tables_keep_to_the_memory_budget() {
    // No other test has this goal, so its tables are not there yet.
    let goal: Goal = "* 7 * 2/* * 5 */1 * * *".parse().unwrap();
    let board: Board = "1 3 4 5/6 8 9 10/2 11 0 7".parse().unwrap();
    let board = board.with_goal(&goal).unwrap();
    assert!(tables_built(&board, 1000).is_empty());
    let sizes = tables_built(&board, 40_000);
    assert!(!sizes.is_empty());
    assert!(sizes.iter().all(|&entries| entries <= 40_000));
}

#[test]
fn quick_with_time_to_spare_proves_the_optimum_in_both_metrics_and_for_any_goal() {
    for threads in [1, 3] {
        let budget = Budget::default()
            .timeout(Duration::from_secs(600))
            .threads(Threads::new(threads));
        for_each_goal(threads as u64, |truth, random| {
            let board = truth.random_board(random);
            let Some(&distance) = truth.distances.get(&truth.state_of(&board)) else {
                return;
            };
            let solver = Solver::default().engine(Engine::Quick).metric(truth.metric);
            let outcome = solver.budget(budget.clone()).solve(&board).unwrap();
            let found = outcome.map(|solution| (solution.cost(), solution.is_optimal()));
            assert_eq!(found, Outcome::Found((distance as f64, true)), "{board:?}");
        });
    }
}
