//! The conformance suite: every engine, encoding and solver against brute force.

use crate::oracle::{self, EXAMPLE, EXAMPLE_ROWS};
use itertools::{Itertools, iproduct};
use std::ops::ControlFlow::Continue;
use std::time::Duration;
use ziggusat::sat::{self, AtMostOne, Backend, Cardinality};
use ziggusat::towers::{Clue, Count, Encoding, Engine, Puzzle, Recipe, Rules, Side, Solver};
use ziggusat::{Budget, Outcome, Shard, Stop, Threads};

fn with(change: impl FnOnce(&mut sat::Options)) -> Solver {
    let mut options = sat::Options::default();
    change(&mut options);
    Solver::default().engine(Engine::Sat).sat(options)
}

fn engines() -> Vec<Solver> {
    let built_in = [Engine::Auto, Engine::Native, Engine::Plain, Engine::Sat]
        .map(|engine| Solver::default().engine(engine));
    built_in
        .into_iter()
        .chain([with(|options| options.backend = Some(Backend::Cadical))])
        .collect()
}

fn encodings(smt: bool) -> impl Iterator<Item = Encoding> + Clone {
    Encoding::ALL
        .iter()
        .copied()
        .filter(move |encoding| encoding.is_smt() == smt)
}

fn conforms(mut solver: Solver, each: usize) {
    for (puzzle, expected) in oracle::partial_puzzles(1, each) {
        let mut found = Vec::new();
        let count = solver
            .solve_all(&puzzle, |solution, _| {
                found.push(solution.rows());
                Continue(())
            })
            .unwrap();
        found.sort();
        assert_eq!(
            (count, &found),
            (Count::Exactly(expected.len() as u128), &expected),
            "{solver:?}\n{puzzle}"
        );
    }
    for (size, grids) in [1, 1, 2, 12, 576].into_iter().enumerate() {
        assert_eq!(
            solver.count(&Puzzle::new(size).unwrap(), None).unwrap(),
            Count::Exactly(grids),
            "{solver:?}"
        );
    }
    let solution = solver
        .solve(&EXAMPLE.parse().unwrap())
        .unwrap()
        .found()
        .unwrap();
    assert_eq!(solution.rows(), EXAMPLE_ROWS);
}

fn times_out(solver: Solver) {
    let endless: Puzzle = r#"{"top":[3,2,4,3,1,2,5,3,2,4,3]}"#.parse().unwrap();
    let mut solver = solver.budget(Budget::default().timeout(Duration::from_millis(100)));
    assert_eq!(
        solver.count(&endless, None).unwrap(),
        Count::Unknown(Stop::Time),
        "{solver:?}"
    );
    let mut solver = solver.budget(Budget::default().timeout(Duration::ZERO));
    assert_eq!(
        solver.unique(&EXAMPLE.parse().unwrap()).unwrap(),
        Outcome::Unknown(Stop::Time)
    );
}

#[test]
fn every_engine_lists_each_grid_exactly_once() {
    engines()
        .into_iter()
        .for_each(|solver| conforms(solver, 20));
    conforms(with(|options| options.shuffle = Some(5)), 5);
}

#[test]
fn every_cnf_encoding_conforms_with_and_without_redundant_clauses() {
    for (encoding, redundant) in iproduct!(encodings(false), [true, false]) {
        conforms(
            with(|options| options.redundant = redundant).encoding(encoding),
            8,
        );
    }
}

#[test]
fn every_choice_of_parts_conforms() {
    for (encoding, (&at_most_one, &cardinality)) in iproduct!(
        encodings(false).take(3),
        AtMostOne::ALL.iter().zip(Cardinality::ALL.iter().cycle())
    ) {
        conforms(
            with(|options| (options.at_most_one, options.cardinality) = (at_most_one, cardinality))
                .encoding(encoding),
            4,
        );
    }
}

#[test]
#[ignore = "needs z3"]
fn every_z3_encoding_conforms_and_stops_on_time() {
    for encoding in encodings(true) {
        conforms(Solver::default().encoding(encoding), 4);
        times_out(Solver::default().encoding(encoding));
    }
}

#[test]
fn a_timeout_is_never_reported_as_an_answer() {
    engines().into_iter().for_each(times_out);
}

#[test]
fn a_full_grid_gives_its_counts() {
    let cells = oracle::clues(&EXAMPLE_ROWS.map(Vec::from).into(), false).split_off(20);
    let solution = Solver::default()
        .solve(&oracle::puzzle(5, Rules::default(), cells))
        .unwrap()
        .found()
        .unwrap();
    assert_eq!(
        Side::ALL.map(|side| solution.counts(side)),
        [
            [2, 3, 2, 1, 4],
            [3, 1, 3, 3, 2],
            [4, 1, 2, 5, 2],
            [2, 4, 2, 1, 2]
        ]
    );
}

#[test]
fn the_counter_knows_the_latin_squares_past_64_bits() {
    // OEIS A002860.
    for (size, squares) in [
        (5, 161_280),
        (6, 812_851_200),
        (7, 61_479_419_904_000),
        (8, 108_776_032_459_082_956_800),
    ] {
        assert_eq!(
            Solver::default()
                .count(&Puzzle::new(size).unwrap(), None)
                .unwrap(),
            Count::Exactly(squares)
        );
    }
    assert!(
        Solver::default()
            .count(&Puzzle::new(11).unwrap(), None)
            .unwrap_err()
            .message()
            .contains("past the limit")
    );
}

#[test]
fn sat_lists_each_grid_once_when_it_moves_on_to_fresh_solvers() {
    let corner = [1, 2].map(|height| Clue::Cell {
        row: 0,
        column: height,
        height,
    });
    let mut grids = Vec::new();
    let _count = with(|_| {})
        .solve_all(&oracle::puzzle(5, Rules::default(), corner), |grid, _| {
            grids.push(grid);
            Continue(())
        })
        .unwrap();
    assert_eq!(
        (grids.len(), grids.iter().unique().count()),
        (161_280 / 20, 161_280 / 20)
    );
}

#[test]
fn counts_agree_with_enumeration_whatever_the_threads_shards_and_symmetry() {
    let mut cases = oracle::partial_puzzles(2, 6)
        .into_iter()
        .map(|(puzzle, solutions)| (puzzle, solutions.len() as u128))
        .collect_vec();
    let symmetric = [
        "5://2/////2/////2/////2//",
        "5:2////2/2////2//3//////3//",
        "5:3///////////////////",
        "6:2/2/1/3/3/3/3/2/3/3/1/2/3////3/4/////1/",
    ];
    for puzzle in symmetric.map(|text| text.parse::<Puzzle>().unwrap()) {
        let Count::Exactly(count) = Solver::default()
            .solve_all(&puzzle, |_, _| Continue(()))
            .unwrap()
        else {
            panic!()
        };
        cases.push((puzzle, count));
    }
    for ((puzzle, expected), threads) in iproduct!(&cases, [1, 3]) {
        let mut solver = Solver::default().budget(Budget::default().threads(Threads::new(threads)));
        assert_eq!(
            solver.count(puzzle, None).unwrap(),
            Count::Exactly(*expected),
            "{puzzle}"
        );
        let shard = |index| match solver
            .count_shard(puzzle, Shard::new(index, 3).unwrap(), None)
            .unwrap()
        {
            Count::Exactly(part) => part,
            other => panic!("{other:?}"),
        };
        assert_eq!((1..=3).map(shard).sum::<u128>(), *expected, "{puzzle}");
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
        assert_eq!(
            Solver::default()
                .count(&Puzzle::new(size).unwrap(), Some(limit))
                .unwrap(),
            expected
        );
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
        let is_kept = |clue: &Clue| !matches!(*clue, Clue::Cell { height, .. } if height <= 4);
        let puzzle = oracle::puzzle(size, rules, grid.as_puzzle().clues().filter(is_kept));
        let [native, sat] = [Engine::Native, Engine::Sat].map(|engine| {
            Solver::default()
                .engine(engine)
                .count(&puzzle, Some(300))
                .unwrap()
        });
        assert_eq!(native, sat, "{puzzle}");
    }
}

#[test]
fn ambiguous_count_sets_are_those_of_brute_force() {
    let solvers = encodings(false)
        .map(|encoding| Solver::default().encoding(encoding))
        .chain([Solver::default().engine(Engine::Native)]);
    for (mut solver, rules) in iproduct!(
        solvers.collect_vec(),
        [Rules::default(), oracle::rules(2, false, true, None)]
    ) {
        let counts = oracle::grids(4, rules)
            .iter()
            .map(|grid| {
                oracle::puzzle(
                    4,
                    rules,
                    oracle::clues(grid, rules.sums).into_iter().take(16),
                )
            })
            .counts();
        let mut found = Vec::new();
        let _count =
            solver.all_ambiguous(&Puzzle::with_rules(4, rules).unwrap(), |[one, other], _| {
                assert!(one != other && one.edges() == other.edges());
                found.push(one.edges());
                Continue(())
            });
        assert!(found.iter().all_unique() && found.iter().all(|set| counts[set] > 1));
        assert_eq!(
            found.len(),
            counts.values().filter(|&&grids| grids > 1).count()
        );
        assert!(rules != Rules::default() || found.len() == 66);
        assert!((0..=3).all(
            |size| solver.ambiguous(&Puzzle::new(size).unwrap()).unwrap() == Outcome::Impossible
        ));
    }
}
