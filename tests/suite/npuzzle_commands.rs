//! The N-puzzle's flags and records, through the command.

use crate::program::{Sandbox, column};
use serde_json::json;

/// Its one shortest solution is `DLU`.
const NEAR: &str = "'1 2 3/4 8 5/7 0 6'";
/// The 2x2 boards form a ring of 12, and this one is opposite the goal.
const OPPOSITE: &str = "'0 3/2 1'";

#[test]
fn check_takes_the_moves_of_a_record_unless_others_are_given() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "ziggusat npuzzle solve --json --notation blank '1 2 3/4 5 6/0 7 8' -o a.jsonl",
    );
    let checked = &sandbox.ask(0, "npuzzle check a.jsonl")[0];
    assert_eq!(checked["moves"], "LL");
    assert_eq!([&checked["length"], &checked["multi_length"]], [2, 1]);
    assert_eq!(checked["warnings"], json!([]));
    sandbox.ask(1, "npuzzle check a.jsonl --moves L");

    let missing = sandbox.expect(2, &format!("ziggusat npuzzle check {NEAR}"));
    missing.assert_says("give them with --moves");
    sandbox.write(
        "bad.jsonl",
        "\n{\"tiles\": [1, 2, 0, 3], \"moves\": \"LQ\"}",
    );
    let unreadable = sandbox.expect(2, "ziggusat npuzzle check bad.jsonl");
    unreadable.assert_says("bad.jsonl:2: \"moves\":1:2: expected a move");
}

#[test]
fn a_timeout_gives_a_best_solution_that_check_accepts_and_names_the_large_tables() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "ziggusat npuzzle generate --size 5x5 --seed 1 -o board.txt",
    );
    sandbox.expect(
        3,
        "ziggusat npuzzle solve board.txt --timeout 0.5 --json -o stopped.jsonl",
    );
    let stopped: serde_json::Value = serde_json::from_str(&sandbox.read("stopped.jsonl")).unwrap();
    let hint = stopped["hint"].as_str().unwrap();
    assert!(
        hint.contains("--size 5x5") && hint.contains("--large"),
        "{hint}"
    );

    let checked = &sandbox.ask(0, "npuzzle check stopped.jsonl")[0];
    assert_eq!(checked["moves"], stopped["best"]);
    assert_eq!(checked["length"], stopped["best_cost"]);
    let analysed = &sandbox.ask(3, "npuzzle check --analyse --timeout 0.01 stopped.jsonl")[0];
    assert_eq!(analysed["status"], "unknown");
}

#[test]
fn a_scramble_in_any_notation_makes_the_board() {
    let sandbox = Sandbox::new();
    sandbox.write("scramble.txt", "R2 D\n");
    for scramble in [
        "RRD",
        "scramble.txt",
        "L2U --scramble-notation blank",
        "'8 7 4' --scramble-notation tiles",
    ] {
        let solved = &sandbox.ask(0, &format!("npuzzle solve --size 3 --scramble {scramble}"))[0];
        assert_eq!(solved["tiles"], json!([1, 2, 3, 0, 5, 6, 4, 7, 8]));
        assert_eq!(solved["moves"], "ULL");
    }
    for (flags, advice) in [
        ("--size 3 --scramble L2U", "--scramble-notation blank"),
        ("--size 3 --scramble '8 7'", "--scramble-notation tiles"),
        ("--scramble R", "--size"),
        ("--size 2 --scramble R '1 2/3 0'", "other boards"),
        ("--scramble-notation blank '1 2/3 0'", "needs --scramble"),
    ] {
        let refused = sandbox.expect(2, &format!("ziggusat npuzzle solve {flags}"));
        refused.assert_says(advice);
    }
}

#[test]
fn successors_follow_the_costs_and_the_metric() {
    let sandbox = Sandbox::new();
    let single = sandbox.ask(0, "npuzzle successors --cost right=0.5 '1 2 3/4 5 0'");
    assert_eq!(column(&single, "move"), json!(["D", "R"]));
    assert_eq!(column(&single, "cost"), json!([1, 0.5]));
    let multi = sandbox.ask(0, "npuzzle successors --metric multi '1 2 3/4 5 0'");
    assert_eq!(column(&multi, "move"), json!(["D", "R", "RR"]));
    assert_eq!(multi[2]["tiles"], json!([1, 2, 3, 0, 4, 5]));
}

#[test]
fn all_solutions_are_limited_cross_checked_or_impossible() {
    let sandbox = Sandbox::new();
    let checked = sandbox.ask(0, &format!("npuzzle solve --all --cross-check {OPPOSITE}"));
    let mut moves: Vec<&str> = checked
        .iter()
        .map(|r| r["moves"].as_str().unwrap())
        .collect();
    moves.sort();
    assert_eq!(moves, ["LURDLU", "ULDRUL"]);
    assert_eq!(column(&checked, "cross_checked"), json!([true, true]));

    let limited = sandbox.ask(
        0,
        &format!("npuzzle solve --limit 1 --solver varisat {OPPOSITE}"),
    );
    assert_eq!(column(&limited, "solver"), json!(["varisat"]));
    let none = sandbox.ask(1, "npuzzle solve --all '2 1/3 0'");
    assert_eq!(column(&none, "status"), json!(["impossible"]));
}

#[test]
fn a_trace_comes_before_the_answer_and_a_tree_goes_to_its_file() {
    let sandbox = Sandbox::new();
    let arguments = format!("npuzzle solve --trace --tree tree.svg --heuristic manhattan {NEAR}");
    let records = sandbox.ask(0, &arguments);
    let (answer, trace) = records.split_last().unwrap();
    assert_eq!([&answer["moves"], &answer["engine"]], ["DLU", "astar"]);
    assert_eq!(column(trace, "g"), json!([0, 1, 2]));
    assert_eq!(column(trace, "h"), json!([3, 2, 1]));
    assert_eq!(column(trace, "parent"), json!([null, 0, 1]));
    let children = json!([
        {"move": "U", "tiles": [1, 2, 3, 4, 5, 6, 7, 8, 0], "g": 3, "h": 0, "f": 3},
        {"move": "D", "tiles": [1, 2, 0, 4, 5, 3, 7, 8, 6], "g": 3, "h": 2, "f": 5},
    ]);
    assert_eq!(trace[2]["children"], children);
    assert!(sandbox.read("tree.svg").contains("<svg"));

    let two_boards = format!("ziggusat npuzzle solve --tree tree.svg {NEAR} {NEAR}");
    sandbox.expect(2, &two_boards).assert_says("one board");
}

#[test]
fn compare_runs_bfs_once_and_astar_once_for_each_weight() {
    let flags = "--engines bfs,astar --weights 1,2.5 --heuristics misplaced,manhattan";
    let records = Sandbox::new().ask(0, &format!("npuzzle compare {flags} {NEAR}"));
    assert_eq!(column(&records, "weight"), json!([null, 1, 1, 2.5, 2.5]));
    assert_eq!(
        column(&records, "heuristic"),
        json!([null, "misplaced", "manhattan", "misplaced", "manhattan"])
    );
    assert!(records.iter().all(|record| record["expanded"].is_u64()));
}

#[test]
fn tables_that_a_partial_goal_cannot_use_get_a_warning() {
    let command = format!("ziggusat npuzzle solve --goal first-row --tables large {NEAR}");
    Sandbox::new()
        .expect(0, &command)
        .assert_says("--tables has no effect");
}

#[test]
fn a_primed_move_is_refused_and_a_quoted_one_is_read() {
    let sandbox = Sandbox::new();
    for primed in ["D L' U", "D' L' U", "DL2'U"] {
        sandbox.write("moves.txt", primed);
        for command in [
            format!("check --moves moves.txt {NEAR}"),
            "solve --size 3 --scramble moves.txt".to_owned(),
        ] {
            let refused = sandbox.expect(2, &format!("ziggusat npuzzle {command}"));
            refused.assert_says("takes no prime");
        }
    }
    for quoted in ["['D', 'L', 'U']", "'D L\nU'", "DLU # Ann's"] {
        sandbox.write("moves.txt", quoted);
        sandbox.ask(0, &format!("npuzzle check --moves moves.txt {NEAR}"));
    }
}

#[test]
fn every_goal_has_a_best_solution_under_costs_and_the_hint_says_that_quick_takes_none() {
    let sandbox = Sandbox::new();
    for goal in ["blank-last", "fringe"] {
        let generate = format!("generate --size 7x7 --seed 1 --goal {goal} --json -o a.jsonl");
        sandbox.expect(0, &format!("ziggusat npuzzle {generate}"));
        let solve = "npuzzle solve a.jsonl --cost left=2 --timeout 0.05";
        let stopped = &sandbox.ask(3, solve)[0];
        let hint = stopped["hint"].as_str().unwrap();
        assert!(hint.starts_with("without --cost, --engine quick"), "{hint}");
        let best = stopped["best"].as_str().unwrap();
        sandbox.ask(0, &format!("npuzzle check a.jsonl --moves {best}"));
    }
}

#[test]
fn no_tables_are_saved_for_a_partial_goal() {
    let sandbox = Sandbox::new();
    sandbox.ask(0, &format!("npuzzle heuristics --goal fringe {NEAR}"));
    let refused = sandbox.expect(2, "ziggusat npuzzle tables build --size 3 --goal fringe");
    refused.assert_says("a partial goal has no tables");
    let listed = sandbox.expect(0, "ziggusat npuzzle tables list");
    assert!(!listed.out.contains(".pdb"), "{}", listed.out);
}

#[test]
fn depths_gives_the_limits_of_the_kind_of_goal() {
    let sandbox = Sandbox::new();
    for (goal, limit) in [("snail", "up to 12 cells"), ("fringe", "places few tiles")] {
        let command = format!("ziggusat npuzzle depths --size 12x12 --goal {goal}");
        sandbox.expect(2, &command).assert_says(limit);
    }
}

#[test]
fn depths_of_the_ring_of_2x2_boards() {
    let swept = &Sandbox::new().ask(0, "npuzzle depths --size 2x2")[0];
    assert_eq!(swept["counts"], json!([1, 2, 2, 2, 2, 2, 1]));
    assert_eq!(swept["farthest"], json!([[0, 3, 2, 1]]));
}

#[test]
fn an_audit_shows_where_a_heuristic_beats_others_or_says_that_it_never_does() {
    let sandbox = Sandbox::new();
    let audit = "npuzzle audit --size 2x2";
    // On the ring the Manhattan distance is the true one, and at most 3 tiles are misplaced.
    let flags = "--heuristic manhattan --beats zero,misplaced --limit 1";
    let found = &sandbox.ask(0, &format!("{audit} {flags}"))[0];
    assert_eq!([&found["states"], &found["wins"]], [12, 5]);
    let examples = found["examples"].as_array().unwrap();
    assert_eq!(column(examples, "value"), json!([4]));
    assert_eq!(column(examples, "others"), json!([[0, 3]]));
    sandbox.ask(
        1,
        &format!("{audit} --heuristic misplaced --beats manhattan"),
    );
}

#[test]
fn choices_that_would_be_ignored_are_refused_by_name_before_any_board_is_read() {
    let sandbox = Sandbox::new();
    for (command, cause) in [
        ("solve --all --engine astar", "astar engine cannot list"),
        ("solve --all --heuristic zero", "--heuristic"),
        ("solve --all --proof proofs", "--proof"),
        ("solve --all --trace", "--trace does not go with --all"),
        (
            "solve --limit 2 --svg a.svg",
            "--svg does not go with --limit",
        ),
        (
            "solve --limit 2 --cross-check",
            "--limit does not go with --cross-check",
        ),
        ("solve --limit 0", "--limit"),
        (
            "solve --metric multi --cost left=2",
            "--cost does not go with --metric multi",
        ),
        ("solve --metric multi --engine sat", "takes no metric"),
        (
            "solve --metric multi --tables large",
            "--tables does not go with",
        ),
        ("solve --engine bfs --heuristic zero", "takes no heuristic"),
        ("solve --engine greedy --weight 2", "takes no weight"),
        ("solve --weight 1e9", "is no weight"),
        ("solve --engine quick --trace", "no search tree"),
        ("solve --tree-nodes 5", "--tree-nodes needs --tree"),
        ("solve --tree a.svg --tree-nodes 0", "--tree-nodes"),
        ("solve --tree a.svg --svg a.svg", "are both a.svg"),
        (
            "compare --engines greedy --weights 2",
            "--weights is for astar",
        ),
        (
            "compare --engines bfs --heuristics zero",
            "takes no heuristic",
        ),
        (
            "successors --metric multi --cost left=2",
            "--cost does not go with",
        ),
    ] {
        let refused = sandbox.expect(2, &format!("ziggusat npuzzle {command} --json {NEAR}"));
        refused.assert_says(cause);
        assert_eq!(refused.out, "", "{command}");
    }
    assert_eq!(sandbox.list("."), ["tmp"]);
}
