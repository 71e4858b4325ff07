//! Criterion benchmarks: every encoding's encoding and solving time, and the native engines.
#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use std::time::Duration;
use ziggusat::npuzzle::{self, Board, Goal};
use ziggusat::towers::{self, Level, Puzzle, Query, Recipe};
use ziggusat::{Budget, sat};

/// The counts of a random grid.
fn counts(size: usize) -> Puzzle {
    Recipe::new(size)
        .grid(0, &Budget::default())
        .unwrap()
        .found()
        .unwrap()
        .edges()
}

fn walk(side: usize, moves: usize) -> Board {
    Board::solved(side, side, &Goal::BlankLast)
        .unwrap()
        .walked(moves, 1, 0, &Budget::default())
        .unwrap()
        .unwrap()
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

fn native(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("native");
    let (mut solver, mut recipe) = (towers::Solver::default(), Recipe::new(8));
    recipe.level = Some(Level::Hard);
    // Each run takes the next puzzle, since the cache of lines would make light work of the same one.
    let puzzles: Vec<Puzzle> = (0..200)
        .map(|index| {
            recipe
                .generate(index, &Budget::default())
                .unwrap()
                .found()
                .unwrap()
                .puzzle
        })
        .collect();
    let mut puzzles = puzzles.iter().cycle();
    group.bench_function("unique 8x8", |bench| {
        bench.iter(|| puzzles.next().map(|puzzle| solver.unique(puzzle).unwrap()))
    });
    let crowded = counts(8);
    group.bench_function("count 8x8", |bench| {
        bench.iter(|| solver.count(&crowded, None).unwrap())
    });
    let (board, mut solver) = (walk(4, 1000), npuzzle::Solver::default());
    group.bench_function("idastar 4x4", |bench| {
        bench.iter(|| solver.solve(&board).unwrap())
    });
    let (board, mut solver) = (
        walk(5, 1000),
        npuzzle::Solver::default().engine(npuzzle::Engine::Quick),
    );
    group.bench_function("quick 5x5", |bench| {
        bench.iter(|| solver.solve(&board).unwrap())
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = towers_encodings, npuzzle_encodings, native
}
criterion_main!(benches);
