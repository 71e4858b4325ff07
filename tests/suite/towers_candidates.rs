//! Candidates, tallies and samples, against brute force.

use crate::oracle::{self, Rows};
use itertools::{Itertools, iproduct};
use serde_json::json;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use ziggusat::towers::{
    self, Candidates, Clue, Count, Engine, Puzzle, Rules, Side, Solver, Tallies,
};
use ziggusat::{Budget, ErrorKind, Outcome, Stop, Threads};

/// A 6x6 puzzle with about 1500 solutions: too many to list, and too rare for rejection.
const RARE_SOLUTIONS: &str = "6://4/2//2//4////4/2//3//2////1/3//";

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn constrained(size: usize, constraint: &str) -> Puzzle {
    let mut puzzle = Puzzle::new(size).unwrap();
    puzzle.constrain(constraint).unwrap();
    puzzle
}

fn on_threads(count: usize) -> Solver {
    Solver::default().budget(Budget::default().threads(Threads::new(count)))
}

/// A solver that is interrupted once it has checked its budget this often.
fn stopping_after(allowed_checks: usize) -> Solver {
    let checks = AtomicUsize::new(0);
    let is_due = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
    Solver::default().budget(Budget::default().stop_when(is_due))
}

/// The solutions of a puzzle that is too large for brute force.
fn listed(puzzle: &Puzzle) -> Vec<Rows> {
    let mut grids = Vec::new();
    let count = Solver::default().solve_all(puzzle, |solution, _| {
        grids.push(solution.rows());
        ControlFlow::Continue(())
    });
    assert_eq!(count.unwrap(), Count::Exactly(grids.len() as u128));
    grids
}

/// How many of the grids have each clue.
fn frequencies(grids: &[Rows], rules: Rules) -> HashMap<Clue, u128> {
    let mut frequencies = HashMap::new();
    for grid in grids {
        for clue in oracle::clues(grid, rules.sums) {
            *frequencies.entry(clue).or_default() += 1;
        }
    }
    frequencies
}

/// The candidates as clues: the counts, then the cells.
fn as_clues(candidates: &Candidates) -> Vec<Clue> {
    let size = candidates.size();
    let mut clues = Vec::new();
    for (side, index) in iproduct!(Side::ALL, 0..size) {
        assert!(candidates.count(side, index).is_sorted());
        for &count in candidates.count(side, index) {
            clues.push(Clue::Count { side, index, count });
        }
    }
    for (row, column) in iproduct!(0..size, 0..size) {
        assert!(candidates.cell(row, column).is_sorted());
        for &height in candidates.cell(row, column) {
            clues.push(Clue::Cell {
                row,
                column,
                height,
            });
        }
    }
    clues
}

fn as_frequencies(tallies: &Tallies) -> HashMap<Clue, u128> {
    let size = tallies.candidates().size();
    let mut numbers = Vec::new();
    for (side, index) in iproduct!(Side::ALL, 0..size) {
        numbers.extend_from_slice(tallies.count(side, index));
    }
    for (row, column) in iproduct!(0..size, 0..size) {
        numbers.extend_from_slice(tallies.cell(row, column));
    }
    let clues = as_clues(tallies.candidates());
    clues.into_iter().zip_eq(numbers).collect()
}

fn assert_candidates(solver: &mut Solver, puzzle: &Puzzle, solutions: &[Rows]) {
    let outcome = solver.candidates(puzzle).unwrap();
    if solutions.is_empty() {
        assert_eq!(outcome, Outcome::Impossible, "{puzzle}");
        return;
    }
    let found: HashSet<Clue> = as_clues(&outcome.found().unwrap()).into_iter().collect();
    let expected = frequencies(solutions, puzzle.rules()).into_keys().collect();
    assert_eq!(found, expected, "{puzzle}");
}

fn assert_tallies(solver: &mut Solver, puzzle: &Puzzle, solutions: &[Rows]) {
    let outcome = solver.tallies(puzzle).unwrap();
    if solutions.is_empty() {
        assert_eq!(outcome, Outcome::Impossible, "{puzzle}");
        return;
    }
    let tallies = outcome.found().unwrap();
    assert_eq!(tallies.solutions(), solutions.len() as u128, "{puzzle}");
    let expected = frequencies(solutions, puzzle.rules());
    assert_eq!(as_frequencies(&tallies), expected, "{puzzle}");
}

#[test]
fn candidates_and_tallies_match_brute_force_under_every_variant() {
    let mut cases = oracle::partial_puzzles(12, 6);
    for rules in oracle::variants() {
        cases.push((oracle::puzzle(4, rules, []), oracle::grids(4, rules)));
    }
    for (puzzle, solutions) in &cases {
        for engine in [Engine::Auto, Engine::Sat, Engine::Plain] {
            let mut solver = Solver::default().engine(engine);
            assert_candidates(&mut solver, puzzle, solutions);
            assert_tallies(&mut solver, puzzle, solutions);
        }
    }
}

#[test]
fn candidates_and_tallies_are_exact_where_the_solutions_are_not_all_listed() {
    let cases = [
        RARE_SOLUTIONS,
        r#"{"top": [5, 0, 0, 0, 0]}"#,
        r#"{"top": [0, 3, 0, 0, 0], "left": [0, 0, 0, 4, 0], "parks": 1}"#,
        r#"{"top": [0, 3, 0, 0, 0], "parks": 2}"#,
        r#"{"top": [0, 14, 0, 0, 0], "right": [0, 0, 9, 0, 0], "sums": true}"#,
        r#"{"n": 5, "diagonals": true}"#,
    ];
    for text in cases {
        let puzzle = parse(text);
        let solutions = listed(&puzzle);
        assert!(solutions.len() > 500, "{text}");
        assert_candidates(&mut Solver::default(), &puzzle, &solutions);
        assert_tallies(&mut on_threads(2), &puzzle, &solutions);
    }
}

#[test]
fn candidates_and_tallies_honour_constraints() {
    let puzzle = constrained(4, "r1c1 != 2 /\\ top[4] < 4");
    let mut solutions = oracle::grids(4, Rules::default());
    solutions.retain(|grid| grid[0][0] != 2 && !grid.iter().map(|row| row[3]).is_sorted());
    for engine in [Engine::Auto, Engine::Native, Engine::Sat, Engine::Plain] {
        let mut solver = Solver::default().engine(engine);
        assert_candidates(&mut solver, &puzzle, &solutions);
        assert_tallies(&mut solver, &puzzle, &solutions);
    }
}

#[test]
fn a_grid_too_large_to_count_has_its_candidates() {
    let puzzle = parse(r#"{"top": [8, 0, 0, 0, 0, 0, 0, 0, 0]}"#);
    let outcome = Solver::default().candidates(&puzzle).unwrap();
    let candidates = outcome.found().unwrap();
    assert_eq!(candidates.cell(0, 0), [1, 2]);
    assert_eq!(candidates.count(Side::Bottom, 0), [1, 2]);
    assert_eq!(candidates.cell(4, 4), (1..=9).collect_vec());
}

#[test]
fn a_place_outside_the_grid_has_no_candidates() {
    for size in [0, 2] {
        let outcome = Solver::default().tallies(&Puzzle::new(size).unwrap());
        let tallies = outcome.unwrap().found().unwrap();
        assert!(tallies.cell(0, size).is_empty());
        assert!(tallies.candidates().count(Side::Top, size).is_empty());
    }
}

#[test]
fn in_json_tallies_have_the_shape_of_candidates_and_a_park_is_minus_one() {
    let outcome = Solver::default().tallies(&parse(r#"{"n": 2, "parks": 1}"#));
    let tallies = outcome.unwrap().found().unwrap();
    let shaped = |count: serde_json::Value, cell: serde_json::Value| {
        let side = json!([count, count]);
        let grid = json!([[cell, cell], [cell, cell]]);
        json!({"top": side, "bottom": side, "left": side, "right": side, "grid": grid})
    };
    let candidates = serde_json::to_value(tallies.candidates()).unwrap();
    assert_eq!(candidates, shaped(json!([1]), json!([-1, 1])));
    let numbers = serde_json::to_value(&tallies).unwrap();
    assert_eq!(numbers, shaped(json!([2]), json!([1, 1])));
}

/// Asks again and again, stopped ever later, until there is an answer. That must be the answer of a
/// solver that is not stopped.
fn assert_stops_cleanly<T: PartialEq + std::fmt::Debug>(ask: impl Fn(&mut Solver) -> Outcome<T>) {
    let expected = ask(&mut Solver::default());
    let mut allowed_checks = 0;
    loop {
        let outcome = ask(&mut stopping_after(allowed_checks));
        if outcome != Outcome::Unknown(Stop::Interrupt) {
            assert_eq!(outcome, expected);
            assert!(allowed_checks > 0);
            return;
        }
        allowed_checks += 1 + allowed_checks / 2;
    }
}

#[test]
fn a_stop_never_gives_partial_candidates_or_tallies() {
    for text in [r#"{"n": 4}"#, r#"{"top": [2, 0, 0, 0]}"#] {
        let puzzle = parse(text);
        assert_stops_cleanly(|solver| solver.candidates(&puzzle).unwrap());
        assert_stops_cleanly(|solver| solver.tallies(&puzzle).unwrap());
    }
}

fn try_draws(solver: &mut Solver, puzzle: &Puzzle, seed: u64, wanted: usize) -> Outcome<Vec<Rows>> {
    let mut grids = Vec::new();
    let count = solver.sample(puzzle, seed, |solution, _| {
        assert!(towers::check(solution.as_puzzle()).is_empty());
        grids.push(solution.rows());
        if grids.len() < wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    match count.unwrap() {
        Count::Unknown(why) => Outcome::Unknown(why),
        Count::Exactly(0) => Outcome::Impossible,
        count => {
            assert_eq!(count, Count::AtLeast(wanted as u128));
            Outcome::Found(grids)
        }
    }
}

fn draws(solver: &mut Solver, puzzle: &Puzzle, seed: u64, wanted: usize) -> Vec<Rows> {
    try_draws(solver, puzzle, seed, wanted).found().unwrap()
}

/// Pearson's test, within four standard deviations, that the cases were equally likely.
fn assert_uniform(times_by_case: &[usize]) {
    let expected = times_by_case.iter().sum::<usize>() as f64 / times_by_case.len() as f64;
    let deviation = |&times: &usize| (times as f64 - expected).powi(2) / expected;
    let statistic: f64 = times_by_case.iter().map(deviation).sum();
    let freedom = (times_by_case.len() - 1) as f64;
    assert!(
        (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
        "chi-squared is {statistic} with {freedom} degrees of freedom"
    );
}

fn assert_draws_uniform(puzzle: &Puzzle, solutions: &[Rows], draws_per_solution: usize) {
    let wanted = draws_per_solution * solutions.len();
    let drawn = draws(&mut Solver::default(), puzzle, 1, wanted);
    let times = drawn.iter().counts();
    let times_by_solution = solutions
        .iter()
        .map(|grid| times.get(grid).copied().unwrap_or(0))
        .collect_vec();
    assert_eq!(times_by_solution.iter().sum::<usize>(), wanted);
    assert_uniform(&times_by_solution);
}

#[test]
fn draws_from_few_solutions_are_uniform() {
    let puzzle = parse(r#"{"top": [2, 0, 0, 0]}"#);
    assert_draws_uniform(&puzzle, &oracle::solutions(&puzzle), 20);
}

#[test]
fn draws_from_a_grid_with_few_clues_are_uniform() {
    let puzzle = parse(r#"{"top": [5, 0, 0, 0, 0]}"#);
    assert_draws_uniform(&puzzle, &listed(&puzzle), 5);
}

#[test]
fn draws_from_many_rare_solutions_are_uniform() {
    let puzzle = parse(RARE_SOLUTIONS);
    let solutions = listed(&puzzle);
    assert!(solutions.len() > 1000);
    assert_draws_uniform(&puzzle, &solutions, 5);
}

#[test]
fn draws_under_a_constraint_are_uniform() {
    let mut puzzle = parse(r#"{"top": [4, 0, 0, 0, 0], "left": [0, 0, 2, 0, 0]}"#);
    let mut solutions = listed(&puzzle);
    solutions.retain(|grid| grid[1][1] + grid[3][2] < 6);
    assert!(solutions.len() > 1000);
    puzzle.constrain("r2c2 + r4c3 < 6").unwrap();
    assert_draws_uniform(&puzzle, &solutions, 5);
}

#[test]
fn a_draw_is_independent_of_the_one_before() {
    let grids = draws(&mut Solver::default(), &Puzzle::new(5).unwrap(), 2, 1000);
    let corners = grids.iter().map(|grid| grid[0][0]);
    let times = corners.tuples::<(_, _)>().counts();
    assert_eq!(times.len(), 25);
    assert_uniform(&times.into_values().collect_vec());
}

#[test]
fn a_seed_fixes_the_draws_on_any_number_of_threads() {
    for text in [r#"{"n": 4}"#, r#"{"n": 6}"#, RARE_SOLUTIONS] {
        let puzzle = parse(text);
        let alone = draws(&mut on_threads(1), &puzzle, 7, 10);
        assert_eq!(draws(&mut on_threads(3), &puzzle, 7, 10), alone);
        assert_ne!(draws(&mut on_threads(1), &puzzle, 8, 10), alone);
    }
}

#[test]
fn every_engine_draws_the_same_from_few_solutions() {
    let puzzle = parse(r#"{"top": [3, 0, 0, 0], "left": [0, 2, 0, 0]}"#);
    let expected = draws(&mut Solver::default(), &puzzle, 3, 10);
    for engine in [Engine::Sat, Engine::Plain] {
        let mut solver = Solver::default().engine(engine);
        assert_eq!(draws(&mut solver, &puzzle, 3, 10), expected);
    }
}

#[test]
fn a_grid_too_large_to_count_is_sampled() {
    let puzzle = parse(r#"{"top": [3, 0, 0, 0, 0, 0, 0, 0, 0]}"#);
    let grids = draws(&mut Solver::default(), &puzzle, 1, 2);
    assert_ne!(grids[0], grids[1]);
}

#[test]
fn an_impossible_puzzle_gives_no_draw() {
    let outcome = try_draws(&mut Solver::default(), &parse("2:1/1//////"), 0, 1);
    assert_eq!(outcome, Outcome::Impossible);
}

#[test]
fn a_grid_past_both_exact_methods_is_refused() {
    let puzzle = Puzzle::new(16).unwrap();
    let refusal = Solver::default().sample(&puzzle, 0, |_, _| ControlFlow::Break(()));
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn an_engine_that_lists_stops_when_its_draws_would_not_fit_in_memory() {
    let budget = Budget::default().memory(1000);
    let mut solver = Solver::default().engine(Engine::Plain).budget(budget);
    let outcome = try_draws(&mut solver, &Puzzle::new(4).unwrap(), 0, 1);
    assert_eq!(outcome, Outcome::Unknown(Stop::Memory));
}

#[test]
fn a_stop_never_changes_the_draws() {
    let puzzle = parse(RARE_SOLUTIONS);
    assert_stops_cleanly(|solver| try_draws(solver, &puzzle, 5, 2));
}
