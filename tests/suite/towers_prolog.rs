//! Prolog queries, and shared variables in Prolog terms, against brute force.

use crate::oracle::{self, EXAMPLE_ROWS, Random, Rows};
use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use ziggusat::towers::{Bindings, Clue, Count, Engine, Puzzle, Rules, Solver};
use ziggusat::{Budget, Error, ErrorKind, Stop, sat};

fn try_query(solver: &mut Solver, goals: &str) -> Result<Vec<Bindings>, Error> {
    let mut answers = Vec::new();
    let count = solver.query(goals, |bindings, _| {
        answers.push(bindings);
        ControlFlow::Continue(())
    })?;
    assert_eq!(count, Count::Exactly(answers.len() as u128), "{goals}");
    assert_eq!(solver.stats().solutions, answers.len() as u128);
    Ok(answers)
}

fn query(goals: &str) -> Vec<Bindings> {
    try_query(&mut Solver::default(), goals).unwrap_or_else(|error| panic!("{goals}: {error}"))
}

fn answers(goals: &str) -> Vec<Value> {
    query(goals).iter().map(|answer| json!(answer)).collect()
}

fn texts(goals: &str) -> Vec<String> {
    query(goals).iter().map(Bindings::to_string).collect()
}

fn error(goals: &str) -> Error {
    let error = try_query(&mut Solver::default(), goals).expect_err(goals);
    assert_eq!(error.kind(), ErrorKind::Input, "{goals:.200}");
    error
}

fn rows(value: &Value) -> Rows {
    serde_json::from_value(value.clone()).unwrap()
}

/// The values of T, in sorted order.
fn grids_of(goals: &str) -> Vec<Rows> {
    let answers = answers(goals);
    let grids = answers.iter().map(|answer| rows(&answer["T"]));
    grids.sorted().collect()
}

fn grids_where(size: usize, holds: impl Fn(&Rows) -> bool) -> Vec<Rows> {
    let grids = oracle::grids(size, Rules::default());
    grids.into_iter().filter(holds).sorted().collect()
}

/// Top, bottom, left and right.
fn sides(grid: &Rows) -> Rows {
    let mut sides = vec![Vec::new(); 4];
    for clue in oracle::counts(grid, false) {
        if let Clue::Count { side, count, .. } = clue {
            sides[side as usize].push(count);
        }
    }
    sides
}

fn counts_json(grid: &Rows) -> Value {
    let sides = sides(grid);
    json!({"top": sides[0], "bottom": sides[1], "left": sides[2], "right": sides[3]})
}

/// A budget that ends after so many checks. The interpreter checks it at every goal, so a query
/// that tries grid after grid soon runs out.
fn budget_of_checks(allowed: usize) -> Budget {
    let checks = AtomicUsize::new(0);
    Budget::default().stop_when(move || checks.fetch_add(1, Ordering::Relaxed) >= allowed)
}

#[test]
fn each_tower_predicate_gives_every_grid_with_its_counts() {
    let names = ["ntower", "tower", "plain_ntower"];
    for (name, size) in iproduct!(names, 0..=4) {
        let goals = format!("{name}({size}, T, C).");
        assert_eq!(grids_of(&goals), grids_where(size, |_| true), "{goals}");
        for answer in answers(&goals) {
            assert_eq!(answer["C"], counts_json(&rows(&answer["T"])));
        }
    }
}

#[test]
fn plain_ntower_runs_on_the_plain_engine_whatever_is_chosen() {
    let mut solver = Solver::default().engine(Engine::Sat);
    for (goals, engine) in [("ntower(3,T,C)", "sat"), ("plain_ntower(3,T,C)", "plain")] {
        assert_eq!(try_query(&mut solver, goals).unwrap().len(), 12);
        assert_eq!(solver.stats().engine, engine);
    }
}

#[test]
fn open_tails_and_rows_are_bound() {
    let goals = "ntower(5, [[2,3,4,5,1], [5,4,1,3,2], Third, [A,2|Rest] | Last],
                        counts(_, [3,1|Bottom], [_,_,_,5,2], _Right)).";
    let [_, _, third, fourth, fifth] = EXAMPLE_ROWS;
    let expected = json!({
        "Third": third, "A": 1, "Rest": fourth[2..], "Last": [fifth], "Bottom": [3, 3, 2]
    });
    assert_eq!(answers(goals), [expected]);
}

/// A term, and what its shared variables say of a grid and its sides.
type SharedCase = (&'static str, fn(&Rows, &Rows) -> bool);

const SHARED_VARIABLES: [SharedCase; 6] = [
    ("_, counts(X, B, X, R)", |_, sides| sides[0] == sides[2]),
    ("_, counts([A,A,A|_], _, _, _)", |_, sides| {
        sides[0][..3].iter().all_equal()
    }),
    ("_, counts([2|L], _, [_|L], _)", |_, sides| {
        sides[0][0] == 2 && sides[0][1..] == sides[2][1..]
    }),
    (
        "[[A|_], [_,A|_] | _], counts(_, [A|_], _, _)",
        |grid, sides| grid[0][0] == grid[1][1] && grid[0][0] == sides[1][0],
    ),
    ("[_, Row|_], counts(Row, _, _, _)", |grid, sides| {
        grid[1] == sides[0]
    }),
    ("[Row, Row|_], _", |_, _| false),
];

#[test]
fn a_shared_variable_makes_its_places_equal_in_a_query() {
    for (arguments, holds) in SHARED_VARIABLES {
        let goals = format!("f(T, C) = f({arguments}), ntower(4, T, C).");
        let expected = grids_where(4, |grid| holds(grid, &sides(grid)));
        assert_eq!(grids_of(&goals), expected, "{goals}");
    }
}

fn solutions_of_term(term: &str) -> Vec<Rows> {
    let puzzle: Puzzle = term.parse().unwrap();
    let mut grids = Vec::new();
    let _count = Solver::default().solve_all(&puzzle, |solution, _| {
        grids.push(solution.rows());
        ControlFlow::Continue(())
    });
    grids.sort();
    grids
}

#[test]
fn a_shared_variable_makes_its_places_equal_in_a_puzzle() {
    for (arguments, holds) in SHARED_VARIABLES {
        let term = format!("tower(4, {arguments}).");
        let expected = grids_where(4, |grid| holds(grid, &sides(grid)));
        assert_eq!(solutions_of_term(&term), expected, "{term}");
    }
    let tallest_first = grids_where(3, |grid| grid[0][0] == 3);
    assert_eq!(solutions_of_term("tower(N, [[N,_,_]|_], _)"), tallest_first);
}

#[test]
fn a_puzzle_refuses_a_variable_of_two_shapes() {
    for arguments in [
        "_, counts([A|_], A, _, _)",
        "_, counts([_|L], L, _, _)",
        "T, counts(T, _, _, _)",
        "T, T",
    ] {
        let error = format!("tower(4, {arguments})").parse::<Puzzle>();
        assert!(error.unwrap_err().message().contains("cannot be both"));
    }
}

#[test]
fn a_value_out_of_range_or_a_wrong_shape_simply_fails() {
    for goals in [
        "ntower(3, [[0,_,_]|_], C)",
        "ntower(3, [[4,_,_]|_], C)",
        "ntower(3, [[-1,_,_]|_], C)",
        "ntower(3, [[1.0,_,_]|_], C)",
        "ntower(3, [[a,_,_]|_], C)",
        "ntower(3, [[1,1,_]|_], C)",
        "ntower(3, [[1,2]|_], C)",
        "ntower(3, [_,_,_,_|_], C)",
        "ntower(3, T, counts([0|_],_,_,_))",
        "ntower(3, T, counts([4|_],_,_,_))",
        "ntower(3, T, counts(_,_,_))",
        "ntower(3, T, T)",
        "ntower(-1, T, C)",
        "ntower(9, T, C), fail",
        "ntower(9, T, C), 1 #> 2",
        "ntower(9, T, C), T = [[A|_]|_], A = 10",
        "ntower(9, T, C), T \\= T",
        "ntower(9, T, C), ntower(3, [[4|_]|_], _)",
        "ntower(9, T, C), ntower(3, [[A|_]|_], _), A #> 3",
        "ntower(9, [[A|_]|_], _), ntower(9, [[B|_]|_], _), A + B #= 19",
        "X = f(X)",
        "X \\= Y",
        "1 = 1.0",
        "2 * X #= 5",
        "X #= 1 // 0",
    ] {
        assert_eq!(texts(goals), [""; 0], "{goals}");
    }
}

#[test]
fn ambiguous_gives_every_ordered_pair() {
    let grids = grids_where(4, |_| true);
    let with_sides = grids.iter().map(|grid| (grid, sides(grid))).collect_vec();
    let mut expected = Vec::new();
    for ((one, sides), (other, other_sides)) in iproduct!(&with_sides, &with_sides) {
        if one != other && sides == other_sides {
            expected.push(json!({"C": counts_json(one), "T1": one, "T2": other}).to_string());
        }
    }
    assert!(!expected.is_empty());
    let found = answers("ambiguous(4, C, T1, T2).");
    let found = found.iter().map(Value::to_string).sorted().collect_vec();
    assert_eq!(found, expected.into_iter().sorted().collect_vec());
    assert!(answers("ambiguous(3, C, T1, T2).").is_empty());
}

#[test]
fn a_size_may_come_from_an_earlier_goal() {
    assert_eq!(answers("N #= 1 + 2, ntower(N, T, _).").len(), 12);
    // Each height is in the corner of 4 grids, and there are 1, 2 and 12 grids of those sizes.
    let goals = "ntower(3, [[N|_]|_], _), ntower(N, T, _).";
    assert_eq!(answers(goals).len(), 4 * (1 + 2 + 12));
}

#[test]
fn a_comparison_joins_two_grids() {
    let grids = grids_where(3, |_| true);
    for difference in -3..=3 {
        let pairs = iproduct!(&grids, &grids);
        let expected = pairs.filter(|(t, u)| t[0][0] as i64 + difference == u[0][1] as i64);
        let goals = format!(
            "tower(3, T, _), tower(3, U, _), T = [[A|_]|_], U = [[_,B|_]|_], A + {difference} #= B"
        );
        let found = answers(&goals);
        let found = found
            .iter()
            .map(|answer| (rows(&answer["T"]), rows(&answer["U"])));
        let expected = expected.map(|(t, u)| (t.clone(), u.clone()));
        assert_eq!(found.sorted().collect_vec(), expected.collect_vec());
    }
}

/// An expression over A, B, C and D.
enum Expression {
    Number(i64),
    Variable(usize),
    Call(&'static str, Vec<Expression>),
}

impl Expression {
    fn random(random: &mut Random, depth: usize) -> Self {
        if depth == 0 && random.random_bool(0.7) {
            return Self::Variable(random.random_range(0..4));
        }
        if depth == 0 {
            return Self::Number(random.random_range(-3..=5));
        }
        let names = [
            "+", "-", "-", "*", "//", "rem", "div", "mod", "min", "max", "abs", "negate",
        ];
        let name = *names.choose(random).unwrap();
        let mut arguments = vec![Self::random(random, depth - 1)];
        if !matches!(name, "abs" | "negate") {
            let depth = random.random_range(0..depth);
            arguments.push(Self::random(random, depth));
        }
        Self::Call(name, arguments)
    }

    fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Variable(index) => ["A", "B", "C", "D"][*index].to_owned(),
            Self::Call(name, arguments) => {
                let mut texts = arguments.iter().map(Self::text);
                match *name {
                    "negate" => format!("(- {})", texts.join("")),
                    "abs" | "min" | "max" => format!("{name}({})", texts.join(", ")),
                    _ => format!("({})", texts.join(&format!(" {name} "))),
                }
            }
        }
    }

    /// It is `None` after a division by zero. Quotients are rounded as floats.
    fn value(&self, variables: [usize; 4]) -> Option<i64> {
        let (name, arguments) = match self {
            Self::Number(number) => return Some(*number),
            Self::Variable(index) => return Some(variables[*index] as i64),
            Self::Call(name, arguments) => (*name, arguments),
        };
        let a = arguments[0].value(variables)?;
        let b = arguments.last()?.value(variables)?;
        let quotient = a as f64 / b as f64;
        Some(match name {
            "//" | "rem" | "div" | "mod" if b == 0 => return None,
            "//" => quotient.trunc() as i64,
            "rem" => a - b * quotient.trunc() as i64,
            "div" => quotient.floor() as i64,
            "mod" => a - b * quotient.floor() as i64,
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "min" => a.min(b),
            "max" => a.max(b),
            "abs" => a.abs(),
            _ => -a,
        })
    }
}

#[test]
fn random_comparisons_keep_the_grids_that_brute_force_keeps() {
    type Holds = fn(&i64, &i64) -> bool;
    let comparisons: [(&str, Holds); 6] = [
        ("#=", i64::eq),
        ("#\\=", i64::ne),
        ("#<", i64::lt),
        ("#>", i64::gt),
        ("#=<", i64::le),
        ("#>=", i64::ge),
    ];
    let mut random = oracle::random(1);
    let search = "ntower(3, T, counts([D|_], _, _, _)), T = [[A,B|_], [_,C|_] | _]";
    for _ in 0..300 {
        let left = Expression::random(&mut random, 2);
        let right = Expression::random(&mut random, 1);
        let (operator, holds) = comparisons.choose(&mut random).unwrap();
        let expected = grids_where(3, |grid| {
            let variables = [grid[0][0], grid[0][1], grid[1][1], sides(grid)[0][0]];
            let values = left.value(variables).zip(right.value(variables));
            values.is_some_and(|(left, right)| holds(&left, &right))
        });
        let (left, right) = (left.text(), right.text());
        for goals in [
            format!("{search}, {left} {operator} {right}."),
            format!("S {operator} {right}, 2 - S * 3 #= 2 - 3 * {left}, {search}."),
        ] {
            assert_eq!(grids_of(&goals), expected, "{goals}");
        }
    }
}

#[test]
fn immediate_goals_see_the_bindings_made_before_them() {
    let search = "ntower(4, T, _), T = [[A,B|_]|_]";
    type Holds = fn(usize, usize) -> bool;
    let cases: [(&str, Holds); 11] = [
        ("A < B", |a, b| a < b),
        ("A > B", |a, b| a > b),
        ("A =< B - 2", |a, b| a + 2 <= b),
        ("A >= 2.5", |a, _| a >= 3),
        ("A + 1 =:= B", |a, b| a + 1 == b),
        ("A + 1 =\\= B", |a, b| a + 1 != b),
        ("S is A * B, S > 5", |a, b| a * b > 5),
        ("5 is A + B", |a, b| a + b == 5),
        ("[A,B] \\= [1,2]", |a, b| (a, b) != (1, 2)),
        ("T \\= [[_,3|_]|_]", |_, b| b != 3),
        ("[A,B] \\= [_X,_X]", |a, b| a != b),
    ];
    for (goal, holds) in cases {
        let expected = grids_where(4, |grid| holds(grid[0][0], grid[0][1]));
        assert_eq!(grids_of(&format!("{search}, {goal}.")), expected, "{goal}");
    }
    assert!(answers("A \\= 1, ntower(2, [[A|_]|_], _).").is_empty());
}

#[test]
fn a_variable_that_only_an_equation_defines_is_bound() {
    let goals = "Twice #= 2 * Sum, Sum #= A + B, ntower(3, [[A,B,1]|_], _), 10 - Rest #= A.";
    let answers = answers(goals);
    assert_eq!(answers.len(), 4);
    for answer in answers {
        assert_eq!((&answer["Sum"], &answer["Twice"]), (&json!(5), &json!(10)));
        assert_eq!(answer["Rest"], 10 - answer["A"].as_i64().unwrap());
    }
}

#[test]
fn later_goals_narrow_the_search_of_a_large_grid() {
    // Whichever grid an engine starts with, most of these rule out the many that follow it.
    for goal in [
        "A #< B",
        "A #> B",
        "A = 5, B = 3",
        "A = Top",
        "A * B #= 35",
        "S #= A + B, S #> 16",
        "S #> 12, S - A #= B",
        "S is A - B, S =:= 6",
        "A // B #= 3, A mod B #= 1",
        "(A - 9) div 4 #= -1, (B - 9) mod 4 #= 3",
        "min(A, B) #= 4, max(A, B) #= 6, abs(A - Top) #= 2",
        "T \\= [[1|_]|_], T \\= [[9|_]|_], [A, B] \\= [2, 1]",
        "ntower(9, T, counts([9|_], _, _, _))",
        "ntower(9, [[C|_]|_], _), A #< C - 3",
        "ntower(9, [[C|_]|_], _), A #> C + 3",
    ] {
        let goals = format!("ntower(9, T, counts([Top|_], _, _, _)), T = [[A,B|_]|_], {goal}.");
        let mut solver = Solver::default().budget(budget_of_checks(20_000));
        let count = solver.query(&goals, |_, _| ControlFlow::Break(()));
        assert_eq!(count.unwrap(), Count::AtLeast(1), "{goal}");
    }
}

#[test]
fn arithmetic_past_the_limits_of_a_constraint_is_still_tested() {
    let goals = "ntower(3, T, _), T = [[A|_]|_], A * 1000000000000000000 #> 2000000000000000000.";
    assert_eq!(grids_of(goals), grids_where(3, |grid| grid[0][0] == 3));
}

#[test]
fn an_answer_is_written_as_a_top_level_writes_it() {
    for (goals, expected) in [
        ("true", "true"),
        ("| ?- _X = 1, _ = 2. % hidden", "true"),
        (
            "?- /* one */ B = 1,\n(A = [B|[2]], true).",
            "B = 1,\nA = [1,2]",
        ),
        (
            "ntower(1, T, C).",
            "T = [[1]],\nC = counts([1],[1],[1],[1])",
        ),
        ("X = [a|b], Y = f(X, [])", "X = [a|b],\nY = f([a|b],[])"),
        (
            "X = (1 + 2) * 3 - (4 - -5) mod 6",
            "X = (1+2)*3-(4- -5) mod 6",
        ),
        ("X = (a = b), Y = f((a, b))", "X = (a=b),\nY = f((a,b))"),
        ("X is 7 - 2 - 1 + 2 * 3", "X = 10"),
        ("X is -7 // 2, Y is -7 div 2", "X = -3,\nY = -4"),
        ("X is -7 rem 2, Y is -7 mod 2", "X = -1,\nY = 1"),
        ("X is 1.5 * 2", "X = 3.0"),
    ] {
        assert_eq!(texts(goals), [expected]);
    }
    let expected = json!({"X": ["a", "f(1)", 0.5]});
    assert_eq!(answers("X = [a, f(1), 0.5]"), [expected]);
}

#[test]
fn an_error_gives_its_cause_and_place() {
    for (goals, place, cause) in [
        ("true,\n  ntowr(3, T, C).", (2, 3), "did you mean ntower/3?"),
        ("ntower(3, T).", (1, 1), "unknown predicate ntower/2"),
        ("fail, length(X, 3).", (1, 7), "unknown predicate length/2"),
        ("1 #<= 2.", (1, 3), "did you mean #=</2?"),
        (
            "ntower(N, T, C).",
            (1, 1),
            "instantiation error: the size N",
        ),
        ("ntower(a, T, C).", (1, 1), "type error"),
        ("ntower(33, T, C).", (1, 1), "past the limit of 32"),
        (
            "ntower(9, T, C), X #< 3.",
            (1, 20),
            "no goal gives the variable X",
        ),
        (
            "A < 2, ntower(2, [[A|_]|_], _).",
            (1, 3),
            "A has no value yet",
        ),
        ("ntower(2, T, _), T #< 3.", (1, 20), "found a list"),
        ("X #= 1.5.", (1, 3), "expected an integer"),
        ("X is 4 / 2.", (1, 3), "found (/)/2"),
        (
            "ntower(2, [[A|_]|_], _), 1 // (A - 1) > 5.",
            (1, 39),
            "by zero",
        ),
        ("X is 9223372036854775807 + 1.", (1, 3), "64 bits"),
        ("X = 9223372036854775808.", (1, 5), "too large"),
        ("true, 3.", (1, 7), "expected a goal"),
        ("", (1, 1), "expected a term"),
        ("X = [1, 2", (1, 10), "found nothing"),
        ("true ; fail.", (1, 6), "between commas"),
        ("true. true.", (1, 7), "expected the end of the query"),
    ] {
        let error = error(goals);
        assert!(error.to_string().contains(cause), "{goals}: {error}");
        let found = error.place().unwrap();
        assert_eq!((found.line, found.column), place, "{goals}");
    }
    assert!(error("X = [_]").message().contains("X is not fully bound"));
}

#[test]
fn a_query_refuses_to_give_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = sat::Options::default();
    options.proof = Some(folder.path().join("query"));
    let refused = try_query(&mut Solver::default().sat(options), "ntower(2, T, C)");
    assert!(refused.unwrap_err().message().contains("no proof"));
}

#[test]
fn a_query_past_a_limit_is_refused() {
    let chain = |link: &str| {
        let with_names = |i: usize| {
            link.replace('X', &format!("V{i}"))
                .replace('Y', &format!("V{}", i + 1))
        };
        (0..500).map(with_names).join(", ") + ", V500 = 1"
    };
    for goals in [
        format!("X = {}", "[".repeat(100_000)),
        format!("X = {}", "f(".repeat(100_000)),
        "(".repeat(100_000),
        format!("X is {}1", "- ".repeat(100_000)),
        format!("X is {}1", "1+".repeat(100_000)),
        format!("X = {}1", "1+".repeat(100_000)),
        format!("{}true", "true,".repeat(10_000)),
        format!("{}true", "tower(1,_,_),".repeat(9)),
        " ".repeat(1 << 20),
        chain("X = f(Y, Y)"),
        chain("X = [Y]"),
        chain("X = Y + Y") + ", S is V0",
    ] {
        let error = error(&goals);
        assert!(error.message().contains("limit"), "{goals:.40}: {error}");
    }
}

#[test]
fn long_lists_and_deep_terms_within_the_limits_are_answered() {
    let ones = vec![1; 50_000];
    assert_eq!(
        answers(&format!("X = {}", json!(ones))),
        [json!({"X": ones})]
    );
    let sum = ["1"; 400].join("+");
    let goals = format!("X = {sum}, Y #= X");
    assert_eq!(texts(&goals), [format!("X = {sum},\nY = 400")]);
}

#[test]
fn no_mixture_of_tokens_panics() {
    let tokens = "X Y _ a 0 1 -1 2.5 ( ) [ ] | , , , = = \\= #= #< is < + - * // mod . % \
                  /* */ é \n f( ntower(2,X,Y) true";
    let tokens = tokens.split(' ').collect_vec();
    let mut random = oracle::random(2);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let length = random.random_range(1..8);
        let mut words = (0..length).map(|_| tokens.choose(&mut random).unwrap());
        match try_query(&mut Solver::default(), &words.join(" ")) {
            Ok(_) => accepted += 1,
            Err(error) => assert_eq!(error.kind(), ErrorKind::Input),
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_stop_in_any_search_is_never_taken_for_the_last_answer() {
    let goals = "ntower(2, T, _), plain_ntower(2, U, _), T \\= U.";
    for allowed in 0.. {
        let mut solver = Solver::default().budget(budget_of_checks(allowed));
        let count = solver.query(goals, |_, _| ControlFlow::Continue(()));
        if count.as_ref().unwrap() != &Count::Unknown(Stop::Interrupt) {
            assert_eq!(count.unwrap(), Count::Exactly(2));
            assert!(allowed > 0);
            break;
        }
    }
}

#[test]
fn speedup_binds_a_positive_ratio() {
    let answers = answers("speedup(R), R > 0.");
    assert_eq!(answers.len(), 1);
    assert!(answers[0]["R"].is_f64());
}
