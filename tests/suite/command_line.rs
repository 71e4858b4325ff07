//! The command-line contract: records, exit codes, batches and flags.

use crate::oracle::{EXAMPLE, EXAMPLE_ROWS};
use crate::program::{Sandbox, column};
use serde_json::json;

#[test]
fn each_answer_has_its_status_and_exit_code() {
    let sandbox = Sandbox::new();
    let expect = |code: i32, status: &str, arguments: &str| {
        let records = sandbox.ask(code, arguments);
        assert_eq!(column(&records, "status"), json!([status]), "{arguments}");
        assert_eq!(records[0]["schema"], 1, "{arguments}");
        assert_eq!(records[0]["id"], 1, "{arguments}");
    };
    expect(
        0,
        "unique",
        &format!("towers unique {EXAMPLE} --cross-check"),
    );
    expect(1, "ambiguous", "towers unique --size 3");
    expect(1, "impossible", "towers solve --top 1,1,0");
    expect(0, "counted", "towers count --top 1,1,0");
    expect(1, "impossible", "towers ambiguous --size 3");
    expect(1, "invalid", "towers check --size 2");
    expect(1, "ambiguous", "towers grade --size 3");
    expect(1, "impossible", "towers minimize --top 1,1,0");
    expect(0, "explained", "towers explain --size 3");
    expect(2, "error", "towers solve --top 1,9");
    expect(2, "error", "towers solve no-such-file.txt");
    expect(2, "error", &format!("towers solve {EXAMPLE} --size 4"));
    expect(
        2,
        "error",
        &format!("towers solve {EXAMPLE} --top 1,0,0,0,0"),
    );
    expect(3, "unknown", "towers count --size 10 --timeout 0.1");
    expect(1, "impossible", "npuzzle solve '2 1/3 0'");
    expect(
        0,
        "solved",
        "npuzzle solve --cross-check '1 2 3/4 8 5/7 0 6'",
    );
    expect(1, "invalid", "npuzzle check --moves DL '1 2 3/4 8 5/7 0 6'");
    let with_goal = r#"'{"tiles":[1,2,3,0],"goal":"blank-first"}'"#;
    expect(
        2,
        "error",
        &format!("npuzzle solve --goal snail {with_goal}"),
    );
}

#[test]
fn flags_that_make_no_sense_together_are_refused() {
    let towers = [
        "--engine native --solver cadical",
        "--engine z3 --encoding maximum",
        "--engine plain --amo product",
        "--engine native --proof p",
        "--timeout 0",
    ];
    let npuzzle = [
        "--engine sat --cost left=2",
        "--cross-check --cost left=2",
        "--engine quick --heuristic pdb",
        "--cost left=0",
        "--cost left=0.0001",
        "--shard 3/2",
    ];
    let commands = towers
        .map(|flags| format!("towers solve --size 3 {flags}"))
        .into_iter()
        .chain(npuzzle.map(|flags| format!("npuzzle solve '1 2/3 0' {flags}")));
    for command in commands {
        assert_eq!(
            Sandbox::new().expect(2, &format!("ziggusat {command}")).out,
            "",
            "{command}"
        );
    }
}

#[test]
fn a_batch_keeps_its_order_and_ids_on_any_threads_and_in_shards() {
    let sandbox = Sandbox::new();
    let line = |id: i32| {
        let size = if id % 7 == 3 { -1 } else { id % 5 };
        json!({"id": id, "n": size}).to_string()
    };
    sandbox.write(
        "batch.jsonl",
        (0..60).map(line).collect::<Vec<_>>().join("\n"),
    );
    let [one, four] =
        [1, 4].map(|jobs| sandbox.ask(2, &format!("towers solve --all batch.jsonl -j {jobs}")));
    assert_eq!(column(&one, "id"), column(&four, "id"));
    assert_eq!(column(&one, "grid"), column(&four, "grid"));
    assert!(four.is_sorted_by_key(|record| record["id"].as_u64()));
    assert!(four.len() > 5000);
    let shard = sandbox.ask(2, "towers solve batch.jsonl --shard 2/4");
    assert_eq!(
        column(&shard, "id"),
        (1..60).step_by(4).collect::<serde_json::Value>()
    );
}

#[test]
fn output_feeds_back_in() {
    let sandbox = Sandbox::new();
    for form in ["--json", ""] {
        let pipe = |first: &str, second: &str| {
            sandbox.ask(0, &format!("{second} <(ziggusat {first} {form})"))
        };
        let checked = pipe(&format!("towers solve {EXAMPLE} {EXAMPLE}"), "towers check");
        assert_eq!(
            column(&checked, "grid"),
            json!([EXAMPLE_ROWS, EXAMPLE_ROWS])
        );
        let graded = pipe(
            "towers generate --size 5 --parks 1 --level hard --count 3",
            "towers grade",
        );
        assert_eq!(column(&graded, "level"), json!(["hard", "hard", "hard"]));
        assert_eq!(graded[0]["parks"], 1);
        let solved = pipe("npuzzle generate --size 2x3 --count 9", "npuzzle solve");
        assert_eq!(solved.len(), 9);
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_whatever_the_threads() {
    let made = |jobs: usize| {
        Sandbox::new().ask(
            0,
            &format!("towers generate --size 6 --level unreasonable --count 6 --seed 3 -j {jobs}"),
        )
    };
    assert_eq!(made(1), made(3));
}

#[test]
fn the_speedup_is_the_ratio_of_its_two_times() {
    let record = Sandbox::new().ask(0, "towers speedup --size 3").remove(0);
    let [speedup, plain, sat] =
        ["speedup", "plain_seconds", "sat_seconds"].map(|key| record[key].as_f64().unwrap());
    assert!(
        (speedup * sat / plain - 1.0).abs() < 1e-9 && record["count"] == 12,
        "{record}"
    );
}

#[test]
fn an_unsolvable_board_names_the_goal_that_it_can_reach() {
    Sandbox::new()
        .expect(1, "ziggusat npuzzle solve '2 8 3/1 6 4/7 0 5'")
        .assert_prints("--goal snail");
}

#[test]
fn compare_goes_on_past_a_cell_that_runs_out_of_time() {
    let board = "'15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0'";
    let records = Sandbox::new().ask(
        3,
        &format!(
            "npuzzle compare --engines idastar --heuristics zero,misplaced --timeout 0.5 \
             '1 2/0 3' {board}"
        ),
    );
    assert_eq!(
        column(&records, "status"),
        json!(["solved", "solved", "unknown", "unknown"])
    );
}

#[test]
fn a_family_of_formulas_gets_safe_and_distinct_names() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ids.jsonl",
        ["../up", "Same", "same", ""]
            .map(|id| json!({"id": id, "n": 2}).to_string())
            .join("\n"),
    );
    sandbox.expect(2, "ziggusat towers encode ids.jsonl");
    sandbox.expect(0, "ziggusat towers encode ids.jsonl --out-dir family");
    assert_eq!(
        sandbox.list("family"),
        ["Same.cnf", "_4.cnf", "same_3.cnf", "up.cnf"]
    );
}

#[test]
fn an_animation_moves_just_the_tiles_of_the_solution() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "ziggusat npuzzle solve '1 2 3/4 5 6/0 7 8' --svg film.svg",
    );
    assert_eq!(
        sandbox
            .read("film.svg")
            .matches("<animateTransform")
            .count(),
        2
    );
}

#[test]
#[cfg(not(feature = "z3"))]
fn a_missing_z3_is_explained_in_one_line() {
    let refusal = Sandbox::new()
        .expect(
            2,
            "program=$(command -v ziggusat); PATH= $program towers solve --size 2 --engine z3",
        )
        .err;
    assert!(
        refusal.lines().count() == 1 && refusal.contains("apt install z3"),
        "{refusal}"
    );
}

#[test]
fn what_would_mislead_in_silence_gets_a_note_or_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle", crate::oracle::EXAMPLE);
    let cases = [
        (
            0,
            "towers count --size 5 < puzzle",
            "standard input is not read",
        ),
        (
            2,
            "towers count --size 5 --from tatham < puzzle",
            "--from has no input",
        ),
        (
            2,
            "towers solve <<< 'counts(T, B, L, R)'",
            "--size, and - for standard input",
        ),
        (0, "towers convert --to sheet --size 3", "other solutions"),
        (
            0,
            "towers convert --to svg --solution --size 3",
            "other solutions",
        ),
        (
            2,
            "npuzzle solve '1 2 3 4/5 6 0 7' --goal '1 2/3 4/5 6/7 0'",
            "the goal is 2x4, but the board is 4x2",
        ),
        (
            2,
            "npuzzle solve '1 2/0 3' --heuristic manhattan --tables large",
            "uses no tables",
        ),
    ];
    for (code, command, message) in cases {
        sandbox
            .expect(code, &format!("ziggusat {command}"))
            .assert_says(message);
    }
}
