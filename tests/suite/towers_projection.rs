//! Projection, against the values that brute force finds.

use crate::oracle::{self, Rows};
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use ziggusat::towers::{Clue, Count, Engine, Puzzle, Rules, Solver};
use ziggusat::{Budget, ErrorKind, Stop, sat};

const IN_PROCESS: [Engine; 4] = [Engine::Auto, Engine::Sat, Engine::Native, Engine::Plain];

/// A list of expressions, and its values from a 4x4 grid's heights and counts.
struct Case {
    list: &'static str,
    /// The heights run row by row, and the counts are the top, bottom, left and right ones.
    values: fn(heights: &[i64], counts: &[i64]) -> Vec<i64>,
}

const ALL_COUNTS: Case = Case {
    list: "top,bottom,left,right",
    values: |_, counts| counts.to_vec(),
};

const MIXED: Case = Case {
    list: "left[2], r1c1 - 2 * r2c2, 7, r4c4, r4c4, r1c2 < r3c3",
    values: |h, counts| {
        vec![
            counts[9],
            h[0] - 2 * h[5],
            7,
            h[15],
            h[15],
            (h[1] < h[10]).into(),
        ]
    },
};

const CASES: [Case; 5] = [
    ALL_COUNTS,
    MIXED,
    Case {
        list: "r1c1+r1c2",
        values: |h, _| vec![h[0] + h[1]],
    },
    Case {
        list: "top",
        values: |_, counts| counts[..4].to_vec(),
    },
    Case {
        list: "r1c1 * r2c2 * r3c3, max(top)",
        values: |h, counts| vec![h[0] * h[5] * h[10], *counts[..4].iter().max().unwrap()],
    },
];

impl Case {
    fn values_in(&self, grid: &Rows, rules: Rules) -> Vec<i64> {
        let heights = grid
            .iter()
            .flatten()
            .map(|&height| height as i64)
            .collect_vec();
        let mut counts = Vec::new();
        for clue in oracle::counts(grid, rules.sums) {
            if let Clue::Count { count, .. } = clue {
                counts.push(count as i64);
            }
        }
        (self.values)(&heights, &counts)
    }

    /// The solver must give each list of values that the grids have once, with a grid that has it.
    fn assert_listed(&self, mut solver: Solver, puzzle: &Puzzle, grids: &[Rows]) {
        let values_in = |grid: &Rows| self.values_in(grid, puzzle.rules());
        let expected: BTreeSet<Vec<i64>> = grids.iter().map(values_in).collect();
        let mut listed = Vec::new();
        let count = solver.solve_projected(puzzle, self.list, |solution, values, _| {
            assert!(grids.contains(&solution.rows()));
            assert!(solution.as_puzzle().constraints().eq(puzzle.constraints()));
            assert_eq!(values, values_in(&solution.rows()));
            listed.push(values.to_vec());
            ControlFlow::Continue(())
        });
        assert_eq!(count.unwrap(), Count::Exactly(expected.len() as u128));
        listed.sort();
        assert_eq!(listed, Vec::from_iter(expected), "{}\n{puzzle}", self.list);
    }
}

fn solver(engine: Engine) -> Solver {
    Solver::default().engine(engine)
}

fn empty(size: usize) -> Puzzle {
    Puzzle::new(size).unwrap()
}

#[test]
fn every_engine_lists_each_list_of_values_once_under_every_variant() {
    let mut puzzles = oracle::partial_puzzles(11, 2);
    for rules in oracle::variants() {
        puzzles.push((oracle::puzzle(4, rules, []), oracle::grids(4, rules)));
    }
    for ((puzzle, grids), case, engine) in iproduct!(&puzzles, &CASES, IN_PROCESS) {
        case.assert_listed(solver(engine), puzzle, grids);
    }
}

fn constrained_puzzle() -> (Puzzle, Vec<Rows>) {
    let mut puzzle = empty(4);
    puzzle.constrain("r1c1 + r2c2 < 6").unwrap();
    let mut grids = oracle::grids(4, Rules::default());
    grids.retain(|grid| grid[0][0] + grid[1][1] < 6);
    (puzzle, grids)
}

#[test]
fn a_projection_honours_constraints() {
    let (puzzle, grids) = constrained_puzzle();
    for (case, engine) in iproduct!(&CASES, IN_PROCESS) {
        case.assert_listed(solver(engine), &puzzle, &grids);
    }
}

#[test]
#[ignore = "needs z3"]
fn z3_lists_each_list_of_values_once() {
    let (puzzle, grids) = constrained_puzzle();
    for case in &CASES[1..] {
        case.assert_listed(solver(Engine::Z3), &puzzle, &grids);
    }
}

#[test]
fn a_few_values_are_found_among_more_grids_than_could_be_listed() {
    // Two different heights from 1 to 9 add up to anything from 3 to 17.
    for engine in [Engine::Auto, Engine::Sat, Engine::Native] {
        let count = solver(engine).count_projected(&empty(9), "r1c1+r1c2", None);
        assert_eq!(count.unwrap(), Count::Exactly(15), "{engine}");
    }
}

#[test]
fn sat_lists_more_values_than_one_solver_blocks() {
    // Any first row goes with any of its 44 derangements, and 24 first rows begin with each height.
    let mut puzzle = empty(5);
    puzzle.constrain("r1c1 <= 2").unwrap();
    let count = solver(Engine::Sat).count_projected(&puzzle, "row(grid, 1), row(grid, 2)", None);
    assert_eq!(count.unwrap(), Count::Exactly(2 * 24 * 44));
}

#[test]
fn with_little_memory_a_search_still_finishes_and_sat_stops() {
    let grids = oracle::grids(4, Rules::default());
    for (case, bytes) in iproduct!([ALL_COUNTS, MIXED].iter(), [0, 10_000]) {
        let native = solver(Engine::Native).budget(Budget::default().memory(bytes));
        case.assert_listed(native, &empty(4), &grids);
    }
    let mut sat = solver(Engine::Sat).budget(Budget::default().memory(10_000));
    let count = sat.count_projected(&empty(4), ALL_COUNTS.list, None);
    assert_eq!(count.unwrap(), Count::Unknown(Stop::Memory));
}

#[test]
fn a_limit_is_reported_only_if_there_are_more() {
    for engine in IN_PROCESS {
        let count = |limit| solver(engine).count_projected(&empty(4), "r1c1", Some(limit));
        assert_eq!(count(0).unwrap(), Count::AtLeast(0));
        assert_eq!(count(3).unwrap(), Count::AtLeast(3));
        assert_eq!(count(4).unwrap(), Count::Exactly(4));
    }
}

#[test]
fn a_stopped_projection_is_never_reported_as_a_count() {
    for engine in IN_PROCESS {
        let mut stopped_midway = false;
        for allowed_checks in (0..).map(|round| round * round) {
            let checks = AtomicUsize::new(0);
            let is_due = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
            let mut solver = solver(engine).budget(Budget::default().stop_when(is_due));
            let count = solver
                .count_projected(&empty(4), "r1c1,r1c2", None)
                .unwrap();
            if count != Count::Unknown(Stop::Interrupt) {
                assert_eq!(count, Count::Exactly(12), "{engine}");
                break;
            }
            stopped_midway |= solver.stats().solutions > 0;
        }
        assert!(stopped_midway, "{engine}");
    }
}

#[test]
fn the_empty_grid_has_one_empty_list_of_values() {
    for engine in IN_PROCESS {
        let count = solver(engine).count_projected(&empty(0), "top", None);
        assert_eq!(count.unwrap(), Count::Exactly(1), "{engine}");
    }
}

#[test]
fn a_bad_list_is_refused_at_its_place() {
    let error = Solver::default()
        .count_projected(&empty(4), "top, tpo", None)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert_eq!(error.place().unwrap().column, 6);
}

#[test]
fn a_proof_says_which_values_it_is_about() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = sat::Options::default();
    options.proof = Some(folder.path().join("sums"));
    let mut solver = Solver::default().sat(options);
    let count = solver.count_projected(&empty(4), "r1c1 +\nr1c2", None);
    assert_eq!(count.unwrap(), Count::Exactly(5));
    assert!(solver.stats().has_proof);
    let formula = std::fs::read_to_string(folder.path().join("sums.cnf")).unwrap();
    assert!(formula.contains("have exactly 5 values of r1c1 + r1c2"));
    assert!(folder.path().join("sums.drat").exists());
}
