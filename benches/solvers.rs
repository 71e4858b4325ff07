//! Criterion benchmarks: every encoding's encoding and solving time, and the native engines.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use std::time::Duration;
use ziggusat::npuzzle::{self, Board, Goal};
use ziggusat::towers::{self, Level, Puzzle, Query, Recipe};
use ziggusat::{Budget, sat};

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
    targets = towers_encodings, npuzzle_encodings, towers_native, npuzzle_native
}
criterion_main!(benches);
