//! The language of constraints: what it means, what it refuses, and that the engines agree with the
//! checker on it.

use crate::oracle::{self, Random, Rows};
use crate::random_constraints::Writer;
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::ops::ControlFlow;
use ziggusat::towers::{
    self, Count, Encoding, Engine, Objective, Puzzle, Rules, Solver, Violation,
};
use ziggusat::{Budget, Error, ErrorKind, Outcome, Threads, limits};

fn constrained(size: usize, rules: Rules, text: &str) -> Puzzle {
    let mut puzzle = Puzzle::with_rules(size, rules).unwrap();
    if let Err(error) = puzzle.constrain(text) {
        panic!("{text}: {error}");
    }
    puzzle
}

fn listed(mut solver: Solver, puzzle: &Puzzle) -> Vec<Rows> {
    let mut grids = Vec::new();
    let count = solver.solve_all(puzzle, |solution, _| {
        grids.push(solution.rows());
        ControlFlow::Continue(())
    });
    assert!(
        matches!(count, Ok(Count::Exactly(_))),
        "{count:?} for {puzzle:?}"
    );
    grids.sort();
    grids
}

fn engine(engine: Engine) -> Solver {
    Solver::default().engine(engine)
}

/// A grid whose cells count from 1, as signed numbers.
struct Heights<'a>(&'a Rows);

impl Heights<'_> {
    fn at(&self, row: usize, column: usize) -> i64 {
        self.0[row - 1][column - 1] as i64
    }

    fn row(&self, row: usize) -> Vec<i64> {
        (1..=4).map(|column| self.at(row, column)).collect()
    }

    fn column(&self, column: usize) -> Vec<i64> {
        (1..=4).map(|row| self.at(row, column)).collect()
    }
}

/// The towers that are seen along a line.
fn skyline(line: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let mut seen = Vec::new();
    for height in line {
        if height > *seen.last().unwrap_or(&0) {
            seen.push(height);
        }
    }
    seen
}

type Meaning = fn(&Heights<'_>) -> bool;

const MEANINGS: [(&str, Meaning); 20] = [
    (
        "r1c1 = 2 /\\ r2c2 < r1c1 \\/ r3c3 = 3 /\\ r3c3 <= r4c4",
        |g| (g.at(1, 1) == 2 && g.at(2, 2) < 2) || (g.at(3, 3) == 3 && g.at(4, 4) >= 3),
    ),
    ("constraint r1c1 < grid[1, 2];", |g| g.at(1, 1) < g.at(1, 2)),
    ("r1c1 + 2 * r1c2 - r2c1 - 1 >= 5", |g| {
        g.at(1, 1) + 2 * g.at(1, 2) - g.at(2, 1) > 5
    }),
    ("r1c1 = 1 \\/ r2c2 = 2 /\\ r3c3 == 3 <-> r4c4 != 1", |g| {
        (g.at(1, 1) == 1 || (g.at(2, 2) == 2 && g.at(3, 3) == 3)) == (g.at(4, 4) != 1)
    }),
    ("r1c1 = 1 -> r2c2 = 2 -> r3c3 = 3", |g| {
        (g.at(1, 1) == 1 && g.at(2, 2) != 2) || g.at(3, 3) == 3
    }),
    ("(r1c1 - r1c2) div 2 = 0", |g| {
        (g.at(1, 1) - g.at(1, 2)).abs() < 2
    }),
    ("(r1c1 - 4) mod -2 = -1", |g| {
        g.at(1, 1) == 1 || g.at(1, 1) == 3
    }),
    ("-r1c1 + abs(r2c2 - 3) < 0", |g| {
        (g.at(2, 2) - 3).abs() < g.at(1, 1)
    }),
    ("max([r1c1, r2c2, r3c3]) - min(r1c4, r4c1) = 1", |g| {
        g.at(1, 1).max(g.at(2, 2)).max(g.at(3, 3)) - g.at(1, 4).min(g.at(4, 1)) == 1
    }),
    ("not (r1c1 in 2..3) /\\ r2c2 in {3, r1c1}", |g| {
        !(2..=3).contains(&g.at(1, 1)) && [3, g.at(1, 1)].contains(&g.at(2, 2))
    }),
    (
        "forall(i, j in 1..n where i < j)(grid[i, j] = grid[j, i])",
        |g| (1..=4).all(|line| g.row(line) == g.column(line)),
    ),
    ("forall(i in 1..n)(i > 1 -> grid[i - 1, i] < 3)", |g| {
        (2..=4).all(|i| g.at(i - 1, i) < 3)
    }),
    ("sum(i in {3, 1, 3})(left[i] = 2) = 1", |g| {
        (skyline(g.row(1)).len() == 2) != (skyline(g.row(3)).len() == 2)
    }),
    ("bottom[2] > seen([grid[i, i] | i in 1..n])", |g| {
        let diagonal = (1..=4).map(|i| g.at(i, i));
        skyline(g.column(2).into_iter().rev()).len() > skyline(diagonal).len()
    }),
    ("seen(reverse(row(grid, 3))) = 2", |g| {
        skyline(g.row(3).into_iter().rev()).len() == 2
    }),
    (
        "product(p in 1..n where visible(col(grid, 2), p))(grid[p, 2]) <= 2 + 2",
        |g| skyline(g.column(2)).iter().product::<i64>() <= 4,
    ),
    ("exists(h in row(grid, 1) where h < 3)(h = r2c1 + 1)", |g| {
        g.at(2, 1) < 2
    }),
    ("all_different([r1c1, r2c2] ++ [r3c3, r3c4])", |g| {
        [g.at(1, 1), g.at(2, 2), g.at(3, 3), g.at(3, 4)]
            .iter()
            .all_unique()
    }),
    (
        "if r1c1 = 1 then 2 elseif r1c1 = 2 then r3c3 else 1 endif = r2c2",
        |g| g.at(2, 2) == [1, 2, g.at(3, 3), 1, 1][g.at(1, 1) as usize],
    ),
    ("sum(i in 1..n, j in 1..i)(grid[i, j]) mod 3 = 1", |g| {
        (1..=4)
            .map(|i| g.row(i)[..i].iter().sum::<i64>())
            .sum::<i64>()
            % 3
            == 1
    }),
];

#[test]
fn a_constraint_means_what_the_same_condition_in_rust_does() {
    for rules in [Rules::default(), oracle::rules(1, false, false, None)] {
        let grids = oracle::grids(4, rules);
        for (text, meaning) in MEANINGS {
            let kept = grids.iter().filter(|grid| meaning(&Heights(grid)));
            let expected = kept.cloned().sorted().collect_vec();
            assert!((1..grids.len()).contains(&expected.len()), "{text}");
            let puzzle = constrained(4, rules, text);
            for kind in [Engine::Plain, Engine::Native, Engine::Sat] {
                assert_eq!(listed(engine(kind), &puzzle), expected, "{kind}: {text}");
            }
        }
    }
}

/// The grids that the checker accepts for a puzzle, of those that keep its rules.
fn accepted(puzzle: &Puzzle, grids: &[Rows]) -> Vec<Rows> {
    let mut accepted = Vec::new();
    for grid in grids {
        let mut filled = puzzle.clone();
        let clues = oracle::clues(grid, puzzle.rules().sums);
        let keeps_clues = clues.into_iter().all(|clue| filled.add(clue).is_ok());
        if keeps_clues && towers::violations(&filled).is_empty() {
            accepted.push(grid.clone());
        }
    }
    accepted.sort();
    accepted
}

/// A few clues of one of the grids, and a random constraint or two.
fn random_puzzle(rules: Rules, grids: &[Rows], random: &mut Random) -> Puzzle {
    let grid = grids.choose(random).unwrap();
    let clues = oracle::clues(grid, rules.sums);
    let kept = random.random_range(0..3);
    let mut puzzle = oracle::puzzle(grid.len(), rules, clues.sample(random, kept).copied());
    for _ in 0..random.random_range(1..=2) {
        let text = Writer::new(grid.len(), random).truth(3);
        if let Err(error) = puzzle.constrain(&text) {
            panic!("{text}: {error}");
        }
    }
    puzzle
}

/// Seeded 4x4 puzzles under every variant, each with the grids that the checker accepts.
fn random_cases(seed: u64, each: usize) -> Vec<(Puzzle, Vec<Rows>)> {
    let mut random = oracle::random(seed);
    let mut cases = Vec::new();
    for rules in oracle::variants() {
        let grids = oracle::grids(4, rules);
        for _ in 0..each {
            let puzzle = random_puzzle(rules, &grids, &mut random);
            let expected = accepted(&puzzle, &grids);
            cases.push((puzzle, expected));
        }
    }
    let solvable = cases.iter().filter(|(_, grids)| !grids.is_empty()).count();
    assert!(2 * solvable > cases.len() && solvable < cases.len());
    cases
}

#[test]
fn the_native_engine_lists_and_counts_what_the_checker_accepts() {
    for (puzzle, expected) in random_cases(1, 60) {
        assert_eq!(
            listed(engine(Engine::Native), &puzzle),
            expected,
            "{puzzle:?}"
        );
        let count = engine(Engine::Native).count(&puzzle, None).unwrap();
        assert_eq!(count, Count::Exactly(expected.len() as u128), "{puzzle:?}");
    }
}

#[test]
fn every_cnf_encoding_lists_what_the_checker_accepts() {
    let encodings = Encoding::ALL.iter().filter(|encoding| !encoding.is_smt());
    for ((puzzle, expected), &encoding) in random_cases(2, 25).into_iter().zip(encodings.cycle()) {
        let solver = Solver::default().encoding(encoding);
        assert_eq!(listed(solver, &puzzle), expected, "{encoding}: {puzzle:?}");
    }
}

#[test]
#[ignore = "needs z3"]
fn z3_lists_what_the_checker_accepts() {
    let encodings = [Encoding::BITVECTOR, Encoding::INTEGER].into_iter().cycle();
    let few = random_cases(3, 8)
        .into_iter()
        .filter(|(_, grids)| grids.len() < 100);
    for ((puzzle, expected), encoding) in few.zip(encodings) {
        let solver = Solver::default().encoding(encoding);
        assert_eq!(listed(solver, &puzzle), expected, "{encoding}: {puzzle:?}");
    }
}

/// At this size the counter caches subproblems and skips Latin rectangles.
#[test]
fn the_counter_agrees_with_a_listing_on_larger_grids() {
    let mut random = oracle::random(4);
    let threads = Budget::default().threads(Threads::new(2));
    for _ in 0..12 {
        let text = Writer::new(5, &mut random).truth(2);
        let puzzle = constrained(
            5,
            Rules::default(),
            &format!("r3c3 = 2 /\\ r5c1 = 4 /\\ {text}"),
        );
        let expected = Count::Exactly(listed(engine(Engine::Plain), &puzzle).len() as u128);
        let mut native = engine(Engine::Native);
        assert_eq!(native.count(&puzzle, None).unwrap(), expected, "{text}");
        let mut native = native.budget(threads.clone());
        assert_eq!(native.count(&puzzle, None).unwrap(), expected, "{text}");
    }
}

#[test]
fn the_native_engine_finds_a_grid_by_the_products_of_its_skylines() {
    let grid = |row: usize, column: usize| ((3 * row + 2 * column) % 7 + 1) as i64;
    let mut puzzle = Puzzle::new(7).unwrap();
    for row in 1..=7 {
        let product: i64 = skyline((1..=7).map(|column| grid(row, column)))
            .iter()
            .product();
        let seen = format!("product(p in 1..n where visible(row(grid, {row}), p))(grid[{row}, p])");
        puzzle.constrain(&format!("{seen} = {product}")).unwrap();
    }
    assert!(
        engine(Engine::Native)
            .solve(&puzzle)
            .unwrap()
            .found()
            .is_some()
    );
}

#[test]
fn the_native_engine_refutes_a_small_constraint_without_filling_the_grid_in_every_way() {
    for (size, text) in [
        (9, "r1c1 - r1c2 = 0"),
        (7, "r1c1 * r2c2 * r3c3 * r4c4 in 22..23"),
    ] {
        let puzzle = constrained(size, Rules::default(), text);
        let mut native = engine(Engine::Native);
        assert_eq!(native.solve(&puzzle).unwrap(), Outcome::Impossible);
        assert!(
            native.stats().expanded < 20_000,
            "{text}: {:?}",
            native.stats()
        );
        assert_eq!(native.count(&puzzle, None).unwrap(), Count::Exactly(0));
    }
}

#[test]
fn half_of_the_latin_squares_of_order_6_rise_in_their_corner() {
    let puzzle = constrained(6, Rules::default(), "r1c1 < r1c2");
    let count = Solver::default().count(&puzzle, None).unwrap();
    assert_eq!(count, Count::Exactly(812_851_200 / 2));
}

#[test]
fn an_optimum_is_the_best_value_of_all_the_grids() {
    let text = "1000 * r1c1 * r2c2 - 77 * left[3] * r3c4 + r4c2";
    let value = |grid: &Rows| {
        let g = Heights(grid);
        1000 * g.at(1, 1) * g.at(2, 2) - 77 * skyline(g.row(3)).len() as i64 * g.at(3, 4)
            + g.at(4, 2)
    };
    let cases = oracle::partial_puzzles(5, 4).into_iter();
    for (puzzle, grids) in cases.filter(|(puzzle, _)| !puzzle.rules().sums) {
        let least = (
            Objective::Minimize(text.into()),
            grids.iter().map(value).min(),
        );
        let most = (
            Objective::Maximize(text.into()),
            grids.iter().map(value).max(),
        );
        for (objective, best) in [least, most] {
            for kind in [Engine::Auto, Engine::Sat, Engine::Plain] {
                let found = engine(kind).optimize(&puzzle, &objective).unwrap();
                let found = found.map(|best| (best.objective, value(&best.solution.rows())));
                let expected =
                    best.map_or(Outcome::Impossible, |best| Outcome::Found((best, best)));
                assert_eq!(found, expected, "{kind}, {objective:?}: {puzzle:?}");
            }
        }
    }
}

#[test]
fn the_checker_names_a_broken_constraint_and_passes_over_an_open_one() {
    let mut puzzle: Puzzle = r#"{"grid": [[1, 2], [2, 0]]}"#.parse().unwrap();
    for text in ["r2c2 = 2", "r1c1 >\n r1c2", "r1c1 < r1c2"] {
        puzzle.constrain(text).unwrap();
    }
    assert!(matches!(
        &towers::violations(&puzzle)[..],
        [Violation::IncompleteRow { .. }, Violation::BrokenConstraint { index: 1, text, .. }]
            if text == "r1c1 > r1c2"
    ));
}

fn refusal(text: &str) -> Error {
    let mut puzzle = Puzzle::new(4).unwrap();
    let error = puzzle.constrain(text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert_eq!(puzzle, Puzzle::new(4).unwrap());
    error
}

#[test]
fn an_error_has_the_place_and_the_cause() {
    let cases = [
        ("r1c1 <", 7, "ends where a value should be"),
        ("(r1c1 < 2", 10, "`)`"),
        ("r1c1 = 1 and r1c2 = 2", 10, "write /\\"),
        ("1 < r1c1 < 3", 12, "do not chain"),
        ("r1c1 = tpo[1]", 8, "did you mean `top`?"),
        ("R2C3 = 1", 1, "did you mean `r2c3`?"),
        ("forall(i in 1..0)(lfet[i] = 1)", 19, "did you mean `left`?"),
        ("all_diferent(top)", 1, "did you mean `all_different`?"),
        ("r9c1 = 1", 1, "no row 9"),
        ("top[n + 1] = 1", 5, "no column 5"),
        ("grid[1][2] = 1", 9, "grid[r, c]"),
        ("top[r1c1] = 1", 5, "must not depend on the grid"),
        ("r1c1 + 1", 1, "a truth value is needed"),
        ("not r1c1 = 2", 5, "binds tightly"),
        ("top = 2", 1, "pick a member"),
        ("r1c1 div (n - 4) = 1", 10, "the divisor is 0"),
        ("forall(n in 1..2)(true)", 8, "a name of its own"),
        ("min([i | i in 1..0]) = 1", 5, "empty array"),
        ("visible(top) ", 1, "visible(row(grid, 2), 3)"),
        ("r1c1 ≤ 2", 6, "found `≤`"),
        ("(r1c1 = 1) <- (r2c2 = 1)", 12, "write b -> a"),
        ("r1c1 = 1 => r2c2 = 1", 10, "write ->"),
        ("r1c1 = 1 <=> r2c2 = 1", 10, "write <->"),
        ("r1c1 <> 1", 6, "write !="),
        ("r1c1 =< 1", 6, "write <="),
        ("true / false", 6, "in JSON"),
        ("top = left", 1, "member by member"),
    ];
    for (text, column, cause) in cases {
        let error = refusal(text);
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert_eq!(error.place().unwrap().column, column, "{text}: {error}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let loops = (0..=limits::CONSTRAINT_LOOPS)
        .map(|i| format!("i{i}"))
        .join(",");
    for text in [
        "(".repeat(20_000) + "true",
        "not ".repeat(20_000) + "true",
        "sum(i in ".repeat(20_000),
        "if ".repeat(20_000),
        format!("r1c1 = {}", "9".repeat(40)),
        format!("forall({loops} in 1..1)(true)"),
        "product(grid) * product(grid) > 1".to_owned(),
        "forall(i, j, k in 1..100000)(r1c1 != i + j + k)".to_owned(),
        "sum(1..999999999999) > r1c1".to_owned(),
        "true".to_owned() + &r"\/true".repeat(limits::CONSTRAINT_STEPS),
        "all_different([r1c1 + i | i in 1..10000])".to_owned(),
    ] {
        let error = refusal(&text);
        assert!(error.message().contains("limit"), "{text:.40}: {error}");
    }
}

#[test]
fn long_chains_and_the_deepest_nesting_are_answered() {
    let depth = limits::CONSTRAINT_NESTING - 1;
    for text in [
        format!("{}r1c1 = 1{}", "(".repeat(depth), ")".repeat(depth)),
        format!("r1c1{} = 1", " + 1 - 1".repeat(10_000)),
        format!("r1c1 = 1{}", " <-> r2c2 = 2".repeat(4_000)),
        format!(
            r"r1c1 = 1 /\ forall(i in 1..50000)(true{})",
            r" \/ false".repeat(20_000)
        ),
    ] {
        let puzzle = constrained(3, Rules::default(), &text);
        for kind in [Engine::Native, Engine::Sat] {
            assert_eq!(listed(engine(kind), &puzzle).len(), 4, "{kind}: {text:.40}");
        }
    }
}
