//! The conformance suite: every engine, encoding and solver against brute force.

use crate::oracle::{self, EXAMPLE, EXAMPLE_ROWS, Rows};
use itertools::{Itertools, iproduct};
use std::collections::HashSet;
use std::ops::ControlFlow::Continue;
use std::time::Duration;
use ziggusat::sat::{self, AtMostOne, Backend, Cardinality};
use ziggusat::towers::{
    self, Clue, Count, Encoding, Engine, Group, Puzzle, Recipe, Rules, Side, Solver, Violation,
};
use ziggusat::{Budget, Outcome, Shard, Stop, Threads};

fn sat_with(change: impl FnOnce(&mut sat::Options)) -> Solver {
    let mut options = sat::Options::default();
    change(&mut options);
    Solver::default().engine(Engine::Sat).sat(options)
}

fn engines() -> [Solver; 5] {
    [
        Solver::default().engine(Engine::Auto),
        Solver::default().engine(Engine::Native),
        Solver::default().engine(Engine::Plain),
        Solver::default().engine(Engine::Sat),
        sat_with(|options| options.backend = Some(Backend::Cadical)),
    ]
}

fn cnf_encodings() -> impl Iterator<Item = Encoding> {
    Encoding::ALL
        .iter()
        .copied()
        .filter(|encoding| !encoding.is_smt())
}

fn smt_encodings() -> impl Iterator<Item = Encoding> {
    Encoding::ALL
        .iter()
        .copied()
        .filter(|encoding| encoding.is_smt())
}

fn empty(size: usize) -> Puzzle {
    Puzzle::new(size).unwrap()
}

fn exactly(count: Count) -> u128 {
    match count {
        Count::Exactly(count) => count,
        other => panic!("{other:?} is not an exact count"),
    }
}

/// Every solution, in sorted order.
fn list(solver: &mut Solver, puzzle: &Puzzle) -> Vec<Rows> {
    let mut found = Vec::new();
    let count = solver.solve_all(puzzle, |solution, _| {
        found.push(solution.rows());
        Continue(())
    });
    assert_eq!(exactly(count.unwrap()), found.len() as u128);
    found.sort();
    found
}

fn assert_conforms(mut solver: Solver, puzzles_per_variant: usize) {
    for (puzzle, expected) in oracle::partial_puzzles(1, puzzles_per_variant) {
        assert_eq!(list(&mut solver, &puzzle), expected, "{solver:?}\n{puzzle}");
    }
    for (size, grids) in [1, 1, 2, 12, 576].into_iter().enumerate() {
        let count = solver.count(&empty(size), None).unwrap();
        assert_eq!(count, Count::Exactly(grids), "{solver:?}");
    }
    let outcome = solver.solve(&EXAMPLE.parse().unwrap()).unwrap();
    assert_eq!(outcome.found().unwrap().rows(), EXAMPLE_ROWS);
}

fn assert_times_out(solver: Solver) {
    let endless: Puzzle = r#"{"top":[3,2,4,3,1,2,5,3,2,4,3]}"#.parse().unwrap();
    let mut solver = solver.budget(Budget::default().timeout(Duration::from_millis(100)));
    let count = solver.count(&endless, None).unwrap();
    assert_eq!(count, Count::Unknown(Stop::Time), "{solver:?}");
}

#[test]
fn every_engine_lists_each_grid_exactly_once() {
    for solver in engines() {
        assert_conforms(solver, 20);
    }
    assert_conforms(sat_with(|options| options.shuffle = Some(5)), 5);
}

#[test]
fn every_cnf_encoding_conforms_with_and_without_redundant_clauses() {
    for (encoding, redundant) in iproduct!(cnf_encodings(), [true, false]) {
        let solver = sat_with(|options| options.redundant = redundant);
        assert_conforms(solver.encoding(encoding), 8);
    }
}

#[test]
fn every_choice_of_parts_conforms() {
    for encoding in cnf_encodings().take(3) {
        let cardinalities = Cardinality::ALL.iter().cycle();
        for (&at_most_one, &cardinality) in AtMostOne::ALL.iter().zip(cardinalities) {
            let solver = sat_with(|options| {
                options.at_most_one = at_most_one;
                options.cardinality = cardinality;
            });
            assert_conforms(solver.encoding(encoding), 4);
        }
    }
}

#[test]
#[ignore = "needs z3"]
fn every_z3_encoding_conforms_and_stops_on_time() {
    for encoding in smt_encodings() {
        assert_conforms(Solver::default().encoding(encoding), 4);
        assert_times_out(Solver::default().encoding(encoding));
    }
}

#[test]
fn a_timeout_ends_an_endless_count_on_every_engine() {
    for solver in engines() {
        assert_times_out(solver);
    }
}

#[test]
fn a_full_grid_gives_its_counts() {
    let mut cells = oracle::clues(&EXAMPLE_ROWS.map(Vec::from).into(), false);
    cells.retain(|clue| matches!(clue, Clue::Cell { .. }));
    let puzzle = oracle::puzzle(5, Rules::default(), cells);
    let solution = Solver::default().solve(&puzzle).unwrap().found().unwrap();
    assert_eq!(solution.counts(Side::Top), [2, 3, 2, 1, 4]);
    assert_eq!(solution.counts(Side::Bottom), [3, 1, 3, 3, 2]);
    assert_eq!(solution.counts(Side::Left), [4, 1, 2, 5, 2]);
    assert_eq!(solution.counts(Side::Right), [2, 4, 2, 1, 2]);
}

#[test]
fn the_checker_names_each_kind_of_violation() {
    let attempt = r#"{"parks": 1, "left": [0, 1, 0], "top": [0, 0, 2],
                      "grid": [[-1, -1, 2], [1, 2, -1], [1, 0, 0]]}"#;
    let attempt: Puzzle = attempt.parse().unwrap();
    let found = towers::violations(&attempt);
    let is_expected = matches!(
        found[..],
        [
            Violation::TooManyParks {
                group: Group::Row(0),
                parks: 2,
                allowed: 1,
                ..
            },
            Violation::RepeatedHeight {
                group: Group::Column(0),
                height: 1,
                times: 2,
                ..
            },
            Violation::IncompleteRow {
                row: 2,
                column: 1,
                ..
            },
            Violation::WrongCount {
                side: Side::Left,
                index: 1,
                count: 1,
                seen: 2,
                ..
            },
        ]
    );
    assert!(is_expected, "{found:?}");
    let sentences = [
        "row 1 has 2 parks, not 1",
        "column 1 has 2 towers of height 1",
        "row 3 is not filled in: r3c2 is empty",
        "row 2 shows 2 from the left, but its count is 1",
    ];
    assert_eq!(towers::check(&attempt), sentences);
}

#[test]
fn the_checker_accepts_just_the_grids_that_keep_their_variant() {
    for rules in oracle::variants() {
        let valid = oracle::grids(4, rules);
        for grid in oracle::grids(4, oracle::rules(rules.parks, false, false, None)) {
            let attempt = oracle::puzzle(4, rules, oracle::clues(&grid, rules.sums));
            let is_accepted = towers::violations(&attempt).is_empty();
            assert_eq!(is_accepted, valid.contains(&grid), "{attempt}");
        }
    }
}

#[test]
fn the_counter_knows_the_latin_squares_past_64_bits() {
    // OEIS A002860.
    let latin_squares = [
        (5, 161_280),
        (6, 812_851_200),
        (7, 61_479_419_904_000),
        (8, 108_776_032_459_082_956_800),
    ];
    for (size, squares) in latin_squares {
        let count = Solver::default().count(&empty(size), None).unwrap();
        assert_eq!(count, Count::Exactly(squares));
    }
    let error = Solver::default().count(&empty(11), None).unwrap_err();
    assert!(error.message().contains("past the limit"));
}

#[test]
fn sat_lists_each_grid_once_when_it_moves_on_to_fresh_solvers() {
    let givens = [1, 2].map(|height| Clue::Cell {
        row: 0,
        column: height,
        height,
    });
    let puzzle = oracle::puzzle(5, Rules::default(), givens);
    let grids = list(&mut Solver::default().engine(Engine::Sat), &puzzle);
    // Two cells of a row can be filled in 5 * 4 ways, which share the Latin squares equally.
    assert_eq!(grids.len(), 161_280 / 20);
    assert!(grids.iter().all_unique());
}

#[test]
fn counts_agree_with_enumeration_whatever_the_threads_shards_and_symmetry() {
    let mut cases = Vec::new();
    for (puzzle, solutions) in oracle::partial_puzzles(2, 6) {
        cases.push((puzzle, solutions.len() as u128));
    }
    let symmetric = [
        "5://2/////2/////2/////2//",
        "5:2////2/2////2//3//////3//",
        "5:3///////////////////",
        "6:2/2/1/3/3/3/3/2/3/3/1/2/3////3/4/////1/",
    ];
    for text in symmetric {
        let puzzle: Puzzle = text.parse().unwrap();
        let listed = Solver::default().solve_all(&puzzle, |_, _| Continue(()));
        cases.push((puzzle, exactly(listed.unwrap())));
    }
    for ((puzzle, expected), threads) in iproduct!(&cases, [1, 3]) {
        let mut solver = Solver::default().budget(Budget::default().threads(Threads::new(threads)));
        let whole = exactly(solver.count(puzzle, None).unwrap());
        assert_eq!(whole, *expected, "{puzzle}");

        let mut in_shards = 0;
        for index in 1..=3 {
            let shard = Shard::new(index, 3).unwrap();
            in_shards += exactly(solver.count_shard(puzzle, shard, None).unwrap());
        }
        assert_eq!(in_shards, *expected, "{puzzle}");
    }
}

#[test]
fn a_limit_cuts_a_count_only_when_there_are_more() {
    for (size, limit, expected) in [
        (4, 575, Count::AtLeast(575)),
        (4, 576, Count::Exactly(576)),
        (5, 161_279, Count::AtLeast(161_279)),
        (5, 161_280, Count::Exactly(161_280)),
        (7, 61_479_419_904_000, Count::Exactly(61_479_419_904_000)),
        (10, 10_000, Count::AtLeast(10_000)),
        (32, 1 << 100, Count::AtLeast(1 << 100)),
    ] {
        let count = Solver::default().count(&empty(size), Some(limit)).unwrap();
        assert_eq!(count, expected);
    }
}

#[test]
fn native_and_sat_agree_on_wide_grids() {
    for (size, rules) in [
        (9, Rules::default()),
        (10, oracle::rules(2, false, true, None)),
        (12, oracle::rules(0, true, false, Some((4, 3)))),
        (17, Rules::default()),
    ] {
        let mut recipe = Recipe::new(size);
        recipe.rules = rules;
        let grid = recipe.grid(0, &Budget::default()).unwrap().found().unwrap();
        let is_low_tower = |clue: &Clue| matches!(*clue, Clue::Cell { height, .. } if height <= 4);
        let kept = grid.as_puzzle().clues().filter(|clue| !is_low_tower(clue));
        let puzzle = oracle::puzzle(size, rules, kept);
        let count_by = |engine| Solver::default().engine(engine).count(&puzzle, Some(300));
        assert_eq!(
            count_by(Engine::Native).unwrap(),
            count_by(Engine::Sat).unwrap(),
            "{puzzle}"
        );
    }
}

/// The sets of counts that several 4x4 grids share, by brute force.
fn shared_count_sets(rules: Rules) -> HashSet<Puzzle> {
    let edges = |grid: &Rows| oracle::puzzle(4, rules, oracle::counts(grid, rules.sums));
    oracle::grids(4, rules)
        .iter()
        .map(edges)
        .duplicates()
        .collect()
}

#[test]
fn ambiguous_count_sets_are_those_of_brute_force() {
    assert_eq!(shared_count_sets(Rules::default()).len(), 66);
    let mut solvers = vec![Solver::default().engine(Engine::Native)];
    for encoding in cnf_encodings() {
        solvers.push(Solver::default().encoding(encoding));
    }
    for mut solver in solvers {
        for rules in [Rules::default(), oracle::rules(2, false, true, None)] {
            let mut found = HashSet::new();
            let puzzle = Puzzle::with_rules(4, rules).unwrap();
            let count = solver.all_ambiguous(&puzzle, |[one, other], _| {
                assert_ne!(one, other);
                assert_eq!(one.edges(), other.edges());
                assert!(found.insert(one.edges()), "a set of counts came twice");
                Continue(())
            });
            assert_eq!(exactly(count.unwrap()), found.len() as u128);
            assert_eq!(found, shared_count_sets(rules));
        }
        for size in 0..=3 {
            assert_eq!(solver.ambiguous(&empty(size)).unwrap(), Outcome::Impossible);
        }
    }
}
