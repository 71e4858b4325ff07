//! Constraints as CNF and as SMT-LIB, against the same conditions written in Rust.

use crate::oracle::{self, Rows};
use crate::program::Sandbox;
use itertools::{Itertools, iproduct};
use std::ops::ControlFlow::Continue;
use varisat::ExtendFormula;
use ziggusat::sat::{self, Cardinality, Formula};
use ziggusat::towers::{Clue, Conflict, Decoder, Encoding, Puzzle, Query, Rules, Side, Solver};
use ziggusat::{ErrorKind, Outcome};

/// A filled grid, with rows, columns and places from 1 as in a constraint.
struct Filled {
    rows: Rows,
    counts: Vec<Clue>,
}

impl Filled {
    fn new(rows: &Rows, rules: Rules) -> Self {
        Self {
            rows: rows.clone(),
            counts: oracle::counts(rows, rules.sums),
        }
    }

    fn at(&self, row: usize, column: usize) -> i64 {
        self.rows[row - 1][column - 1] as i64
    }

    fn count(&self, side: Side, place: usize) -> i64 {
        match self.counts[side as usize * self.rows.len() + place - 1] {
            Clue::Count { count, .. } => count as i64,
            other => panic!("{other} is not a count"),
        }
    }

    /// The heights that are seen along a row from the left.
    fn seen(&self, row: usize) -> Vec<i64> {
        let mut seen = Vec::new();
        for column in 1..=self.rows.len() {
            if self.at(row, column) > seen.last().copied().unwrap_or(0) {
                seen.push(self.at(row, column));
            }
        }
        seen
    }
}

type Condition = fn(&Filled) -> bool;

const CASES: [(&str, Condition); 17] = [
    ("r1c1 < r2c2", |g| g.at(1, 1) < g.at(2, 2)),
    ("r1c2 = r2c1 /\\ r3c3 != r4c4", |g| {
        g.at(1, 2) == g.at(2, 1) && g.at(3, 3) != g.at(4, 4)
    }),
    ("r1c1 = 2 \\/ top[2] >= 3", |g| {
        g.at(1, 1) == 2 || g.count(Side::Top, 2) >= 3
    }),
    ("top[1] = left[2]", |g| {
        g.count(Side::Top, 1) == g.count(Side::Left, 2)
    }),
    ("abs(right[1] - 3) = 1", |g| {
        (g.count(Side::Right, 1) - 3).abs() == 1
    }),
    ("bottom[2] in 2..3", |g| {
        (2..=3).contains(&g.count(Side::Bottom, 2))
    }),
    ("left[3] + 1 = 4", |g| g.count(Side::Left, 3) == 3),
    ("left[4] mod 2 = 1 <-> r2c2 in {1, 3}", |g| {
        (g.count(Side::Left, 4) % 2 == 1) == [1, 3].contains(&g.at(2, 2))
    }),
    ("sum(top) > sum(bottom) + 1", |g| {
        let total = |side| (1..=4).map(|place| g.count(side, place)).sum::<i64>();
        total(Side::Top) > total(Side::Bottom) + 1
    }),
    ("(r1c1 - 2 * r2c2) div 2 = -1", |g| {
        (g.at(1, 1) - 2 * g.at(2, 2)) / 2 == -1
    }),
    ("(3 * r1c1 - 7) div -2 > (r2c2 - 5) mod -3", |g| {
        (3 * g.at(1, 1) - 7) / -2 > (g.at(2, 2) - 5) % -3
    }),
    ("(r1c1 - 3) * (r2c2 - r3c3) >= 2", |g| {
        (g.at(1, 1) - 3) * (g.at(2, 2) - g.at(3, 3)) >= 2
    }),
    ("(r1c1 * 99999999999 - r2c2) mod 1000 > 996", |g| {
        (g.at(1, 1) * 99_999_999_999 - g.at(2, 2)) % 1000 > 996
    }),
    ("max(r1c1, r2c2) - min(r3c3, 2) = 1", |g| {
        g.at(1, 1).max(g.at(2, 2)) - g.at(3, 3).min(2) == 1
    }),
    (
        "exists(p in 1..n)(grid[2, p] = 1 /\\ visible(row(grid, 2), p))",
        |g| g.seen(2).contains(&1),
    ),
    (
        "product(p in 1..n)(if visible(row(grid, 1), p) then grid[1, p] else 1 endif) in {2, 8}",
        |g| [2, 8].contains(&g.seen(1).iter().product::<i64>()),
    ),
    ("r1c1 > 1 /\\ r1c1 < 2", |_| false),
];

/// A constrained puzzle, and its solutions in sorted order.
struct Case {
    puzzle: Puzzle,
    grids: Vec<Rows>,
}

/// Each constraint under each variant. A count and a given keep the solutions few.
fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for rules in oracle::variants() {
        let all = oracle::grids(4, rules);
        for (number, (text, condition)) in CASES.into_iter().enumerate() {
            let shown = oracle::clues(&all[number * 7 % all.len()], rules.sums);
            let clues = [shown[number % 16], shown[16 + number * 5 % 16]];
            let mut puzzle = oracle::puzzle(4, rules, clues);
            puzzle.constrain(text).unwrap();
            let mut grids = all.clone();
            grids.retain(|grid| {
                let shown = oracle::clues(grid, rules.sums);
                let has_clues = clues.iter().all(|clue| shown.contains(clue));
                has_clues && condition(&Filled::new(grid, rules))
            });
            grids.sort();
            cases.push(Case { puzzle, grids });
        }
    }
    cases
}

fn encodings(are_smt: bool) -> Vec<Encoding> {
    let all = Encoding::ALL.iter().copied();
    all.filter(|encoding| encoding.is_smt() == are_smt)
        .collect()
}

fn constrained(puzzle: &str, constraints: &[&str]) -> Puzzle {
    let mut puzzle: Puzzle = puzzle.parse().unwrap();
    for text in constraints {
        puzzle.constrain(text).unwrap();
    }
    puzzle
}

fn formula(solver: &Solver, puzzle: &Puzzle, query: Query) -> Formula {
    solver.formula(puzzle, query, None).unwrap().unwrap()
}

/// The grids of up to `limit` models over all the formula's variables, in sorted order.
fn decoded_models(formula: &Formula, limit: usize) -> Vec<Rows> {
    let mut dimacs = Vec::new();
    formula.write(&mut dimacs).unwrap();
    let decoder = Decoder::read(dimacs.as_slice()).unwrap();
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(dimacs.as_slice()).unwrap();
    let mut grids = Vec::new();
    while grids.len() < limit && solver.solve().unwrap() {
        let model = solver.model().unwrap();
        assert_eq!(model.len() as u64, formula.variables());
        solver.add_clause(&model.iter().map(|&literal| !literal).collect_vec());
        let literals = model.iter().map(|literal| literal.to_dimacs()).join(" ");
        let answer = format!("s SATISFIABLE\nv {literals} 0\n");
        let solutions = decoder.decode(answer.as_bytes()).unwrap().found().unwrap();
        grids.push(solutions[0].rows());
    }
    grids.sort();
    grids
}

/// How many of the case's sets of counts two grids or more share.
fn shared_count_sets(case: &Case) -> usize {
    let sums = case.puzzle.rules().sums;
    let counts = case.grids.iter().map(|grid| oracle::counts(grid, sums));
    counts.duplicates().count()
}

#[test]
fn a_formula_with_constraints_has_exactly_one_model_for_each_grid() {
    let mut parts = iproduct!([true, false], Cardinality::ALL).cycle();
    for (case, encoding) in iproduct!(&cases(), encodings(false)) {
        let (redundant, &cardinality) = parts.next().unwrap();
        let mut options = sat::Options::default();
        options.redundant = redundant;
        options.cardinality = cardinality;
        let solver = Solver::default().encoding(encoding).sat(options);
        let formula = formula(&solver, &case.puzzle, Query::Solve);
        let found = decoded_models(&formula, case.grids.len() + 1);
        assert_eq!(found, case.grids, "{encoding} {:?}", case.puzzle);
    }
}

#[test]
fn both_grids_of_a_query_or_an_ambiguous_pair_keep_the_constraints() {
    let mut ambiguous_cases = 0;
    for (case, encoding) in cases().iter().zip(encodings(false).into_iter().cycle()) {
        let mut solver = Solver::default().encoding(encoding);
        let puzzle = &case.puzzle;
        let others = decoded_models(&formula(&solver, puzzle, Query::Unique), 1);
        assert_eq!(!others.is_empty(), case.grids.len() > 1, "{puzzle:?}");

        let shared = shared_count_sets(case);
        let pairs = decoded_models(&formula(&solver, puzzle, Query::Ambiguous), 1);
        assert_eq!(!pairs.is_empty(), shared > 0, "{puzzle:?}");
        let mut listed = 0;
        let ended = solver.all_ambiguous(puzzle, |pair, _| {
            assert!(pair.iter().all(|one| case.grids.contains(&one.rows())));
            listed += 1;
            Continue(())
        });
        assert!(ended.is_ok());
        assert_eq!(listed, shared, "{puzzle:?}");
        ambiguous_cases += usize::from(shared > 0);
    }
    assert!(ambiguous_cases > 0);
}

/// The variables and the clauses that constraints add to an empty 9x9 grid.
fn added_by(constraints: &[&str]) -> (u64, u64) {
    let of = |constraints| {
        let puzzle = constrained(r#"{"n":9}"#, constraints);
        formula(&Solver::default(), &puzzle, Query::Solve)
    };
    let (with, without) = (of(constraints), of(&[]));
    (
        with.variables() - without.variables(),
        with.clauses() - without.clauses(),
    )
}

#[test]
fn a_required_relation_between_cells_is_plain_clauses() {
    assert_eq!(added_by(&["r1c1 != r2c2"]), (0, 9));
    assert_eq!(added_by(&["r1c1 = r2c2"]), (0, 18));
    assert_eq!(added_by(&["r1c1 mod 2 = 1"]), (0, 4));
    assert_eq!(added_by(&["r1c1 = 1 \\/ r2c2 != 5 \\/ r3c3 = 9"]), (0, 1));
    // Each cell has 8 heights left, and so 7 order literals, of which the outer 2 are its own.
    assert_eq!(added_by(&["r1c1 < r2c2"]).0, 2 * 5);
}

#[test]
fn a_shared_subterm_is_lowered_once() {
    let first = "r1c1 + r2c2 < 6 \\/ r3c3 = 1";
    let (variables, clauses) = added_by(&[first]);
    let both = added_by(&[first, "r2c2 + r1c1 > 12 \\/ r4c4 = 1"]);
    assert_eq!(both, (variables, clauses + 1));
}

#[test]
fn arithmetic_with_too_many_values_is_refused_as_cnf_and_not_as_smtlib() {
    let digits = (1..=9).map(|c| format!("{} * r1c{c}", 10_u64.pow(9 - c)));
    let text = format!("({}) mod 7 = 0", digits.format(" + "));
    let puzzle = constrained(r#"{"n":9}"#, &[&text]);
    let solver = Solver::default();
    let error = solver.formula(&puzzle, Query::Solve, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.message().contains("clauses"), "{error}");
    assert!(solver.smtlib(&puzzle, Query::Solve).unwrap().is_ok());
}

#[test]
fn a_long_chain_of_terms_needs_no_deep_stack() {
    let text = "visible([grid[1 + i mod 4, 1] + i div 4 mod 2 | i in 1..20000], 20000)";
    let puzzle = constrained(r#"{"n":4}"#, &[text]);
    // The last term equals an earlier one.
    let mut sat = Solver::default().encoding(Encoding::MAXIMUM);
    assert_eq!(sat.solve(&puzzle).unwrap(), Outcome::Impossible);
    let script = Solver::default().smtlib(&puzzle, Query::Solve);
    assert!(
        script
            .unwrap()
            .unwrap()
            .lines()
            .all(|line| line.len() < 2000)
    );
}

#[test]
fn a_core_has_just_the_clues_and_constraints_that_conflict() {
    // The 4 stands in r1c1, so r1c2 cannot be taller. Nothing else has a part in that.
    let constraints = ["r4c4 != 2", "r1c1 < r1c2", "left[3] mod 2 = 0"];
    let puzzle = constrained(r#"{"top":[1,0,0,0],"bottom":[0,0,2,0]}"#, &constraints);
    let expected = constrained(r#"{"top":[1,0,0,0]}"#, &["r1c1 < r1c2"]);
    for encoding in encodings(false) {
        let mut solver = Solver::default().encoding(encoding);
        let core = solver.core(&puzzle).unwrap();
        assert_eq!(core, Outcome::Found(expected.clone()));
        let clues = Conflict::Clues(expected.clues().collect());
        assert_eq!(solver.conflict(&puzzle).unwrap(), clues);
    }
}

#[test]
fn constraints_may_conflict_without_any_clue() {
    let cycle = ["top[1] < top[2]", "top[2] <= top[1]"];
    let puzzle = constrained(r#"{"left":[0,2,0,0]}"#, &[cycle[0], "true", cycle[1]]);
    let mut solver = Solver::default();
    let expected = constrained(r#"{"n":4}"#, &cycle);
    assert_eq!(solver.core(&puzzle).unwrap(), Outcome::Found(expected));
    let no_clues = Conflict::Clues(Vec::new());
    assert_eq!(solver.conflict(&puzzle).unwrap(), no_clues);

    let solvable = constrained(r#"{"left":[0,2,0,0]}"#, &cycle[..1]);
    assert_eq!(solver.core(&solvable).unwrap(), Outcome::Impossible);
}

#[test]
#[ignore = "needs z3"]
fn z3_lists_the_grids_that_keep_the_constraints() {
    // The step shares no factor with the number of constraints, so each of them has its turns.
    for (case, encoding) in iproduct!(cases().iter().step_by(4), encodings(true)) {
        let mut found = Vec::new();
        let mut solver = Solver::default().encoding(encoding);
        let ended = solver.solve_all(&case.puzzle, |solution, _| {
            found.push(solution.rows());
            Continue(())
        });
        assert!(ended.is_ok(), "{encoding} {:?}: {ended:?}", case.puzzle);
        found.sort();
        assert_eq!(found, case.grids, "{encoding} {:?}", case.puzzle);
    }
}

#[test]
#[ignore = "needs cvc5"]
fn a_strict_reader_takes_every_script_with_constraints() {
    for (case, encoding) in iproduct!(&cases()[..CASES.len()], encodings(true)) {
        let verdict = cvc5_finds_a_model(&case.puzzle, encoding, Query::Solve);
        assert_eq!(verdict, !case.grids.is_empty(), "{:?}", case.puzzle);
    }
}

#[test]
#[ignore = "needs cvc5"]
fn both_grids_of_an_ambiguous_script_keep_the_constraints() {
    let pair = Solver::default().ambiguous(&Puzzle::new(4).unwrap());
    let [one, other] = pair.unwrap().found().unwrap().map(|grid| grid.rows());
    let is_grid = |rows: &Rows| {
        let cells = iproduct!(0..4, 0..4);
        let facts = cells.map(|(r, c)| format!("r{}c{} = {}", r + 1, c + 1, rows[r][c]));
        facts.format(" /\\ ").to_string()
    };
    let just_one = constrained(r#"{"n":4}"#, &[&is_grid(&one)]);
    let either = format!("{} \\/ {}", is_grid(&one), is_grid(&other));
    let both = constrained(r#"{"n":4}"#, &[&either]);
    for encoding in encodings(true) {
        assert!(!cvc5_finds_a_model(&just_one, encoding, Query::Ambiguous));
        assert!(cvc5_finds_a_model(&both, encoding, Query::Ambiguous));
    }
}

fn cvc5_finds_a_model(puzzle: &Puzzle, encoding: Encoding, query: Query) -> bool {
    let solver = Solver::default().encoding(encoding);
    let script = solver.smtlib(puzzle, query).unwrap().unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("script.smt2", &script);
    let ran = sandbox.run("cvc5 --strict-parsing script.smt2");
    match ran.out.trim() {
        "sat" => true,
        "unsat" => false,
        other => panic!("{other}{}\n{script}", ran.err),
    }
}
