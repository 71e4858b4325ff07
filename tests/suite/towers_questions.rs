//! Constraints and the questions beyond solve and count, as the command asks and shows them.

use crate::oracle::{self, EXAMPLE, Rows};
use crate::program::{Sandbox, column};
use itertools::Itertools;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use ziggusat::towers::{Puzzle, Rules};

fn text(code: i32, arguments: &str) -> String {
    let command = format!("ziggusat towers {arguments}");
    Sandbox::new().expect(code, &command).out
}

fn refusal(arguments: &str) -> String {
    let ran = Sandbox::new().expect(2, &format!("ziggusat towers {arguments}"));
    assert_eq!(ran.out, "", "{arguments}");
    ran.err
}

fn records(code: i32, arguments: &str) -> Vec<Value> {
    Sandbox::new().ask(code, &format!("towers {arguments}"))
}

fn record(code: i32, arguments: &str) -> Value {
    records(code, arguments).into_iter().exactly_one().unwrap()
}

fn grid(record: &Value) -> Rows {
    serde_json::from_value(record["grid"].clone()).unwrap()
}

fn squares_of_order_4() -> Vec<Rows> {
    oracle::grids(4, Rules::default())
}

#[test]
fn every_where_narrows_the_puzzle_even_if_it_starts_with_a_minus() {
    let is_kept = |grid: &&Rows| grid[0][0] > 2 && grid[1][1] < grid[1][2];
    let expected = squares_of_order_4().iter().filter(is_kept).count();
    let counted = record(
        0,
        "count --size 4 --where '-r1c1 < -2' --where 'r2c2 < r2c3'",
    );
    assert_eq!(counted["count"], expected);
    assert_eq!(counted["where"], json!(["-r1c1 < -2", "r2c2 < r2c3"]));
}

#[test]
fn where_adds_to_the_constraints_of_the_input_and_repeats_none() {
    let input = json!({"n": 3, "where": ["r1c1 = 1"]});
    let counted = record(
        0,
        &format!("count '{input}' --where 'r1c1 = 1' --where 'r1c2 = 2'"),
    );
    assert_eq!(counted["where"], json!(["r1c1 = 1", "r1c2 = 2"]));
}

#[test]
fn an_error_in_an_expression_has_a_caret_under_its_place() {
    let cases = [
        ("count --size 4 --where", "--where", "r1c1 < tpo[1]"),
        ("count --size 4 --project", "--project", "r1c1,  tpo[1]"),
        (
            "solve --size 4 --all --project",
            "--project",
            "r1c1,  tpo[1]",
        ),
        ("solve --size 4 --minimize", "--minimize", "r1c1 + tpo[1]"),
        ("solve --size 4 --maximize", "--maximize", "r1c1 + tpo[1]"),
        ("query", "argument", "X = 1, ntowre(3, T, C)."),
    ];
    for (command, source, expression) in cases {
        let message = refusal(&format!("{command} '{expression}'"));
        let lines = message.lines().collect_vec();
        assert!(
            lines[0].starts_with(&format!("error: {source}:1:8: ")),
            "{message}"
        );
        assert_eq!(lines[1..3], [&format!("  | {expression}"), "  |        ^"]);
    }
}

#[test]
fn a_constraint_that_does_not_suit_one_puzzle_names_it_and_the_rest_still_run() {
    let sandbox = Sandbox::new();
    sandbox.write("two.jsonl", "{\"n\":3}\n{\"n\":2}\n");
    let records = sandbox.ask(2, "towers count two.jsonl --where 'r3c3 = 1'");
    assert_eq!(column(&records, "status"), json!(["counted", "error"]));
    let message = records[1]["message"].as_str().unwrap();
    assert!(message.starts_with("two.jsonl:2: --where:1:"), "{message}");
    assert_eq!(records[1]["excerpt"], "r3c3 = 1");
}

#[test]
fn a_command_that_cannot_honour_a_constraint_says_so() {
    for command in [
        "grade",
        "explain",
        "minimize --level easy",
        "convert --to tatham",
    ] {
        let message = refusal(&format!("{command} {EXAMPLE} --where 'r1c1 = 2'"));
        assert!(message.contains("constraint"), "{command}: {message}");
    }
    // The built-in puzzle is only for a call that says nothing of any.
    refusal("speedup --where 'r1c1 = 2'");
}

#[test]
fn options_that_do_not_go_together_are_refused_by_name() {
    let cases = [
        ("solve --minimize r1c1 --maximize r1c2", "--maximize"),
        ("solve --minimize r1c1 --all", "--all"),
        ("solve --maximize r1c1 --limit 2", "--limit"),
        ("solve --minimize r1c1 --project top", "--project"),
        ("solve --project top", "--all"),
        ("count --project top --shard 1/2", "--shard"),
        ("minimize --fewest --level easy", "--level"),
        ("sample --proof proofs", "--proof"),
        ("minimize --proof proofs", "--proof"),
        ("sample --cross-check", "--cross-check"),
        ("sample --count 0", "--count"),
        ("encode --to minizinc --encoding maximum", "--encoding"),
        ("encode --to minizinc --query unique", "--query"),
        ("encode --to minizinc --cubes 4", "--cubes"),
    ];
    for (command, flag) in cases {
        let message = refusal(&format!("{command} --size 3"));
        assert!(message.contains(flag), "{command}: {message}");
    }
    assert!(refusal("query 'X = 1.' --cross-check").contains("--cross-check"));
}

#[test]
fn a_conflict_names_just_the_constraints_that_take_part() {
    let puzzle = "--top 1,_,_,_ --where 'r4c4 > 1' --where 'r1c1 < r1c2'";
    let impossible = record(1, &format!("solve {puzzle} --why"));
    assert_eq!(
        impossible["conflict"],
        json!([{"side": "top", "index": 1, "count": 1}])
    );
    assert_eq!(impossible["conflict_where"], json!(["r1c1 < r1c2"]));
    assert_eq!(
        text(1, &format!("candidates {puzzle}")),
        "impossible: these clues and constraints conflict\n  \
         the top count 1 of column 1\n  the constraint r1c1 < r1c2\n"
    );
    assert_eq!(
        record(1, "solve --top 1,1,_ --why").get("conflict_where"),
        None
    );
}

#[test]
fn a_suggested_clue_tells_apart_two_grids_that_keep_the_constraints() {
    let ambiguous = record(1, "unique --size 3 --where 'r1c1 = 3 /\\ r1c2 = 2'");
    let grids: [Rows; 2] = serde_json::from_value(ambiguous["grids"].clone()).unwrap();
    assert!(grids.iter().all(|grid| grid[0] == [3, 2, 1]));
    let [first, second] = grids.map(|grid| {
        let clues = oracle::clues(&grid, false);
        clues
            .iter()
            .any(|clue| json!(clue) == ambiguous["suggestion"])
    });
    assert!(first && !second);
}

#[test]
fn the_new_answers_feed_back_in_with_their_constraints() {
    let questions = [
        "solve --size 4 --maximize 'sum(top)'".to_owned(),
        "solve --size 4 --limit 2 --project top,r1c1+r1c2".to_owned(),
        "sample --size 4 --count 2".to_owned(),
        format!("minimize --fewest --keep 'top[1]' {EXAMPLE}"),
    ];
    let constraint = "sum([grid[1, c] | c in 1..2]) = 5";
    for (question, form) in questions.iter().cartesian_product(["", "--json"]) {
        let first = format!("ziggusat towers {question} --where '{constraint}' {form}");
        for again in records(0, &format!("unique <({first})")) {
            assert_eq!(again["where"], json!([constraint]), "{first}");
            // The comment that gives a projection's values reads like a constraint.
            let may_warn = question.contains("--project") && form.is_empty();
            assert!(
                may_warn || again["warnings"] == json!([]),
                "{first}\n{again}"
            );
        }
    }
}

#[test]
fn an_optimum_is_that_of_brute_force_and_passes_the_cross_check() {
    let value = |grid: &Rows| grid[0][0] as i64 * grid[1][1] as i64 - grid[0][1] as i64;
    let values: BTreeSet<i64> = squares_of_order_4().iter().map(value).collect();
    for (flag, best) in [
        ("--minimize", values.first()),
        ("--maximize", values.last()),
    ] {
        let solved = record(
            0,
            &format!("solve --size 4 --cross-check {flag} '-r1c2 + r1c1 * r2c2'"),
        );
        assert_eq!(solved["objective"].as_i64().as_ref(), best);
        assert_eq!(solved["objective"], value(&grid(&solved)));
        assert_eq!(solved["optimal"], true);
    }
}

#[test]
fn a_projection_gives_each_value_once_with_a_grid_that_has_it() {
    let values = |grid: &Rows| json!([grid[0][0] + grid[0][1], grid[3][3]]).to_string();
    let expected: BTreeSet<String> = squares_of_order_4().iter().map(values).collect();
    let listed = records(0, "solve --size 4 --all --project r1c1+r1c2,r4c4");
    for solved in &listed {
        assert_eq!(solved["values"].to_string(), values(&grid(solved)));
    }
    let given = listed.iter().map(|solved| solved["values"].to_string());
    assert!(given.sorted().eq(expected.iter().cloned()));
    assert_eq!(
        text(0, "count --size 4 --project r1c1+r1c2,r4c4 --cross-check"),
        format!("{} values of r1c1+r1c2,r4c4\n", expected.len())
    );
}

#[test]
fn the_seed_in_a_record_gives_its_draws_again() {
    let fresh = records(0, "sample --size 4 --count 5");
    assert_eq!(column(&fresh, "draw"), json!([1, 2, 3, 4, 5]));
    let again = records(
        0,
        &format!("sample --size 4 --count 5 --seed {}", fresh[0]["seed"]),
    );
    assert_eq!(column(&again, "grid"), column(&fresh, "grid"));
}

#[test]
fn candidates_are_drawn_where_the_clues_would_stand() {
    // The two solutions are 123/231/312 and 123/312/231.
    let plain = [
        "3 of 9 cells decided",
        "     23  2   1",
        "   +------------+",
        " 3 | 1   2   3  | 1",
        "12 | 23  13  12 | 2",
        "12 | 23  13  12 | 2",
        "   +------------+",
        "     12  12  23",
    ];
    let drawn = text(0, "candidates --left 3,_,_ --cross-check");
    assert_eq!(drawn.lines().collect_vec(), plain);
    let tallied = text(0, "candidates --left 3,_,_ --tally --cross-check");
    assert!(tallied.starts_with("2 solutions"), "{tallied}");
    let second_row = "\n1:1 | 2:1  1:1  1:1 | 2\n2:1 | 3:1  3:1  2:1 |\n";
    assert!(tallied.contains(second_row), "{tallied}");
}

#[test]
fn the_candidates_of_a_large_grid_fit_a_terminal() {
    for puzzle in ["--size 9", "--size 9 --boxes 3x3", "--size 5 --sums"] {
        let drawn = text(0, &format!("candidates {puzzle}"));
        assert!(drawn.lines().all(|line| line.len() <= 100), "{drawn}");
    }
}

#[test]
fn minimize_names_the_clues_that_could_each_go_alone() {
    let given = "4:1/2/////////3/4////";
    let puzzle: Puzzle = given.parse().unwrap();
    let is_redundant = |&clue: &_| oracle::solutions(&oracle::without(&puzzle, clue)).len() == 1;
    let redundant = puzzle.clues().filter(is_redundant).collect_vec();
    assert!((1..puzzle.clues().count()).contains(&redundant.len()));
    for flag in ["--fewest", "--redundant"] {
        let minimized = record(0, &format!("minimize {given} {flag} --cross-check"));
        assert_eq!(minimized["redundant"], json!(redundant));
        assert_eq!(minimized["optimal"] == true, flag == "--fewest");
    }
}

#[test]
fn a_query_prints_as_a_top_level_does() {
    let rows = "query 'ntower(2, [A, B], _)";
    let first = "A = [1,2],\nB = [2,1]";
    let second = "A = [2,1],\nB = [1,2]";
    let both = text(0, &format!("{rows}.'"));
    let orders = [
        format!("{first} ;\n{second}.\n"),
        format!("{second} ;\n{first}.\n"),
    ];
    assert!(orders.contains(&both), "{both}");
    assert_eq!(
        text(0, &format!("{rows}, A = [1|_].'")),
        format!("{first}.\n")
    );
    assert_eq!(text(1, &format!("{rows}, A = B.'")), "false.\n");
    assert_eq!(text(0, "query - <<< 'ntower(1, [[1]], _).'"), "true.\n");
    assert_eq!(records(0, "query --limit 3 'ntower(4, T, C).'").len(), 3);
}

#[test]
fn a_constraint_is_not_repeated_for_its_spacing() {
    let puzzle = r#"'{"n":3,"where":["r1c1 < 2"]}'"#;
    let counted = record(0, &format!("count {puzzle} --where ' r1c1  < 2;'"));
    assert_eq!(counted["where"], json!(["r1c1 < 2"]));
}

#[test]
fn a_stopped_count_names_its_projection() {
    let stopped = record(3, "count --size 9 --project top,left --timeout 0.05");
    assert_eq!(stopped["project"], "top,left");
}

#[test]
fn a_file_gives_a_game_id_the_constraint_under_it() {
    let make = "printf '3:///////////\\nwhere: r1c1 = 1\\n' > ids.txt";
    let ran = Sandbox::new().expect(0, &format!("{make}; ziggusat towers count ids.txt"));
    // The 12 Latin squares of order 3 have each height in the corner equally often.
    assert_eq!(ran.out, "4 solutions\n");
}

#[test]
fn the_suggestion_is_the_count_that_leaves_the_fewest_solutions_if_any_count_helps() {
    let mut cases = oracle::partial_puzzles(11, 12);
    cases.retain(|(_, grids)| (2..=64).contains(&grids.len()));
    assert!(cases.len() > 20);
    for (puzzle, grids) in cases {
        let ambiguous = record(1, &format!("unique '{}'", json!(puzzle)));
        let counts = |grid: &Rows| oracle::counts(grid, puzzle.rules().sums);
        let mut tallies = grids.iter().flat_map(counts).counts();
        tallies.retain(|_, tally| *tally < grids.len());
        let suggested = tallies
            .iter()
            .find(|(count, _)| json!(count) == ambiguous["suggestion"]);
        let left = suggested.map(|(_, tally)| tally);
        assert_eq!(left, tallies.values().min(), "{puzzle}");
    }
}

#[test]
fn a_count_is_suggested_even_among_many_solutions_that_share_their_counts() {
    let ambiguous = record(
        1,
        "unique --top _,_,3,1,3,2,3,3,7,3 --bottom 2,2,2,3,4,2,3,4,1,4 \
         --left 3,5,3,2,2,1,3,3,2,4 --right 3,4,3,4,1,3,2,3,4,2",
    );
    let grids: [Rows; 2] = serde_json::from_value(ambiguous["grids"].clone()).unwrap();
    let [first, second] = grids.map(|grid| json!(oracle::counts(&grid, false)));
    let is_shown = |counts: Value| {
        counts
            .as_array()
            .unwrap()
            .contains(&ambiguous["suggestion"])
    };
    assert!(is_shown(first) && !is_shown(second));
}
