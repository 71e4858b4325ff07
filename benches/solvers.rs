//! Criterion benchmarks: every encoding's encoding and solving time, the native engines, the
//! worst cases of `candidates` and `hint`, and what it costs that varisat can be stopped.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use std::cell::LazyCell;
use std::thread;
use std::time::{Duration, Instant};
use ziggusat::npuzzle::{self, Board, Goal};
use ziggusat::towers::{self, Clue, Hint, Level, Puzzle, Query, Recipe, Rules};
use ziggusat::{Budget, sat};

/// The worst case for `candidates` is chosen among this many puzzles.
const PUZZLES_PER_CASE: u64 = 50;

/// The worst case for `hint` is chosen among every position of this many games at each level.
const GAMES_PER_LEVEL: u64 = 10;

/// The counts of a random grid.
fn counts(size: usize) -> Puzzle {
    let outcome = Recipe::new(size).grid(0, &Budget::default()).unwrap();
    outcome.found().unwrap().edges()
}

fn hard_puzzles(size: usize, count: u64) -> Vec<Puzzle> {
    let mut recipe = Recipe::new(size);
    recipe.level = Some(Level::Hard);
    let mut puzzles = Vec::new();
    for index in 0..count {
        let outcome = recipe.generate(index, &Budget::default()).unwrap();
        puzzles.push(outcome.found().unwrap().puzzle);
    }
    puzzles
}

/// The board at the end of a random walk from the goal.
fn walk(side: usize, moves: usize) -> Board {
    let goal = Board::solved(side, side, &Goal::BlankLast).unwrap();
    let walked = goal.walked(moves, 1, 0, &Budget::default()).unwrap();
    walked.unwrap()
}

fn towers_encodings(criterion: &mut Criterion) {
    let puzzle = counts(6);
    for &encoding in towers::Encoding::ALL {
        let mut solver = towers::Solver::default().encoding(encoding);
        let mut group = criterion.benchmark_group(format!("towers/{encoding}"));
        if encoding.is_smt() {
            group.bench_function("encode", |bench| {
                bench.iter(|| solver.smtlib(&puzzle, Query::Solve).unwrap())
            });
        } else {
            group.bench_function("encode", |bench| {
                bench.iter(|| solver.formula(&puzzle, Query::Solve, None).unwrap())
            });
        }
        if !encoding.is_smt() || sat::z3_version().is_some() {
            group.bench_function("solve", |bench| {
                bench.iter(|| solver.solve(&puzzle).unwrap())
            });
        }
    }
}

fn npuzzle_encodings(criterion: &mut Criterion) {
    let board = walk(3, 16);
    for &encoding in npuzzle::Encoding::ALL {
        let mut solver = npuzzle::Solver::default().encoding(encoding);
        let mut group = criterion.benchmark_group(format!("npuzzle/{encoding}"));
        group.bench_function("encode", |bench| {
            bench.iter(|| solver.formula(&board, 16, None).unwrap())
        });
        group.bench_function("solve", |bench| {
            bench.iter(|| solver.solve(&board).unwrap())
        });
    }
}

/// varisat can be stopped only while it writes a proof, which it does under any budget that can
/// end.
fn stoppable_varisat(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("varisat");
    let hard = hard_puzzles(9, 4);
    let cases = [
        ("solve 20x20", vec![counts(20)], 1),
        ("unique 9x9", hard, 2),
        ("list 4x4", vec![Puzzle::new(4).unwrap()], 576),
    ];
    for (name, puzzles, solutions) in cases {
        let budgets = [
            ("unstoppable", Budget::default()),
            ("stoppable", Budget::default().stop_when(|| false)),
        ];
        for (kind, budget) in budgets {
            let mut solver = towers::Solver::default()
                .engine(towers::Engine::Sat)
                .budget(budget);
            group.bench_function(format!("{name}/{kind}"), |bench| {
                bench.iter(|| {
                    for puzzle in &puzzles {
                        let _count = solver.count(puzzle, Some(solutions - 1)).unwrap();
                    }
                })
            });
        }
    }
}

fn towers_native(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("native");
    let mut solver = towers::Solver::default();
    // Each run takes the next puzzle, since the cache of lines would make a repeated one too easy.
    let puzzles = hard_puzzles(8, 200);
    let mut puzzles = puzzles.iter().cycle();
    group.bench_function("unique 8x8", |bench| {
        bench.iter(|| solver.unique(puzzles.next().unwrap()).unwrap())
    });
    let puzzle = counts(8);
    group.bench_function("count 8x8", |bench| {
        bench.iter(|| solver.count(&puzzle, None).unwrap())
    });
}

/// Puzzles that each have this many clues of a random 7x7 grid: counts first, then cells.
fn random_clues(clue_count: usize, rules: Rules) -> Vec<Puzzle> {
    let mut recipe = Recipe::new(7);
    recipe.rules = rules;
    let mut random = Pcg64Mcg::seed_from_u64(clue_count as u64);
    let mut puzzles = Vec::new();
    for index in 0..PUZZLES_PER_CASE {
        let outcome = recipe.grid(index, &Budget::default()).unwrap();
        let mut clues: Vec<Clue> = outcome.found().unwrap().as_puzzle().clues().collect();
        clues.shuffle(&mut random);
        clues.sort_by_key(|clue| matches!(clue, Clue::Cell { .. }));
        let mut puzzle = Puzzle::with_rules(7, rules).unwrap();
        for &clue in &clues[..clue_count] {
            puzzle.add(clue).unwrap();
        }
        puzzles.push(puzzle);
    }
    puzzles
}

/// Unique 7x7 puzzles without a spare clue or a given cell, less this many of their counts.
fn nearly_unique(missing: usize) -> Vec<Puzzle> {
    let mut random = Pcg64Mcg::seed_from_u64(missing as u64);
    let mut recipe = Recipe::new(7);
    recipe.edges_only = true;
    recipe.minimal = true;
    let mut puzzles = Vec::new();
    for index in 0..PUZZLES_PER_CASE {
        let outcome = recipe.generate(index, &Budget::default()).unwrap();
        let mut puzzle = outcome.found().unwrap().puzzle;
        let mut clues: Vec<Clue> = puzzle.clues().collect();
        clues.shuffle(&mut random);
        for &clue in &clues[..missing] {
            puzzle.remove(clue);
        }
        puzzles.push(puzzle);
    }
    puzzles
}

/// The puzzle whose candidates take the most branches.
fn hardest_for_candidates(puzzles: Vec<Puzzle>) -> Puzzle {
    let branches = |puzzle: &Puzzle| {
        let mut solver = towers::Solver::default();
        assert!(solver.candidates(puzzle).unwrap().found().is_some());
        solver.stats().expanded
    };
    puzzles.into_iter().max_by_key(branches).unwrap()
}

/// For each number of clues, the worst of many seeded 7x7 puzzles, on one thread.
fn towers_candidates(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("candidates 7x7");
    let mut measure = |name: String, puzzles: &dyn Fn() -> Vec<Puzzle>| {
        let hardest = LazyCell::new(|| hardest_for_candidates(puzzles()));
        group.bench_function(name, |bench| {
            let puzzle: &Puzzle = &hardest;
            let candidates = || towers::Solver::default().candidates(puzzle).unwrap();
            // A new thread has no cache of lines, which would make a repeated puzzle too easy.
            bench.iter(|| thread::scope(|scope| scope.spawn(candidates).join().unwrap()));
        });
    };
    for clue_count in (0..=28).step_by(2).chain([32, 40]) {
        measure(format!("{clue_count} clues"), &|| {
            random_clues(clue_count, Rules::default())
        });
    }
    let mut variants = [Rules::default(); 3];
    variants[0].parks = 1;
    variants[1].sums = true;
    variants[2].diagonals = true;
    for rules in variants {
        let with_any_clues = || {
            (0..=28)
                .step_by(4)
                .flat_map(|clues| random_clues(clues, rules))
                .collect()
        };
        measure(rules.to_string(), &with_any_clues);
    }
    for missing in 0..=4 {
        measure(format!("unique less {missing}"), &|| nearly_unique(missing));
    }
}

/// Every position of 9x9 games that are played by hints alone. There are no pencil marks, so each
/// hint starts from the towers.
fn positions(level: Level) -> Vec<Puzzle> {
    let mut recipe = Recipe::new(9);
    recipe.level = Some(level);
    let mut positions = Vec::new();
    for index in 0..GAMES_PER_LEVEL {
        let outcome = recipe.generate(index, &Budget::default()).unwrap();
        let mut game = outcome.found().unwrap().puzzle;
        while let Hint::Steps(steps) = fresh_hint(&game) {
            positions.push(game.clone());
            for mark in steps.iter().flat_map(|step| &step.placed) {
                game.set_entry(mark.row, mark.column, Some(mark.height))
                    .unwrap();
            }
        }
    }
    positions
}

/// A new thread has no cache of lines, which would make a repeated position too easy.
fn fresh_hint(game: &Puzzle) -> Hint {
    let hint = || towers::Solver::default().hint(game).unwrap();
    let outcome = thread::scope(|scope| scope.spawn(hint).join().unwrap());
    outcome.found().unwrap()
}

fn time_of_hint(game: &Puzzle) -> Duration {
    let start = Instant::now();
    fresh_hint(game);
    start.elapsed()
}

/// For each level, the median and the slowest position. The search for solutions is included.
fn towers_hints(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("hint 9x9");
    for &level in Level::ALL {
        let by_time = LazyCell::new(|| {
            let mut positions = positions(level);
            positions.sort_by_cached_key(time_of_hint);
            positions
        });
        group.bench_function(format!("{level}/median"), |bench| {
            let game = &by_time[by_time.len() / 2];
            bench.iter(|| fresh_hint(game));
        });
        group.bench_function(format!("{level}/slowest"), |bench| {
            let game = by_time.last().unwrap();
            bench.iter(|| fresh_hint(game));
        });
    }
}

fn npuzzle_native(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("native");
    let cases = [
        ("idastar 4x4", 4, npuzzle::Engine::default()),
        ("quick 5x5", 5, npuzzle::Engine::Quick),
    ];
    for (name, side, engine) in cases {
        let board = walk(side, 1000);
        let mut solver = npuzzle::Solver::default().engine(engine);
        group.bench_function(name, |bench| bench.iter(|| solver.solve(&board).unwrap()));
    }
}

fn short_runs() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
}

criterion_group! {
    name = benches;
    config = short_runs();
    targets = towers_encodings, npuzzle_encodings, stoppable_varisat, towers_native,
        towers_candidates, towers_hints, npuzzle_native
}
criterion_main!(benches);
