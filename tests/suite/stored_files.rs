//! Files that version 1 of each format wrote. They are never made again: later releases must
//! read them as they are.

use crate::program::{Sandbox, column, root};
use serde_json::json;

#[test]
fn files_of_version_1_still_open() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        &format!("cp -r '{}'/* .", root().join("tests/stored").display()),
    );
    assert_eq!(
        sandbox.ask(0, "towers decode towers-1.cnf towers-1.out")[0]["grid"],
        json!([[1, 2], [2, 1]])
    );
    assert_eq!(
        sandbox.ask(0, "npuzzle decode npuzzle-1.cnf npuzzle-1.out")[0]["moves"],
        "L"
    );
    assert_eq!(
        column(&sandbox.ask(0, "bench report runs-1.jsonl"), "solved"),
        json!([1])
    );
    for name in ["towers-1.jsonl", "towers-1.txt"] {
        let record = sandbox.ask(0, &format!("towers unique {name}")).remove(0);
        assert_eq!(
            (&record["parks"], &record["sums"], &record["boxes"]),
            (&json!(1), &json!(true), &json!([2, 2]))
        );
    }
}

#[test]
fn a_record_from_a_later_release_is_refused_and_not_misread() {
    Sandbox::new()
        .expect(2, r#"ziggusat towers solve '{"schema":2,"n":3}'"#)
        .assert_says("schema 2");
}

/// A table's checksum cannot tell that its layout has changed, so a change of layout must raise
/// the version.
#[test]
fn a_table_of_version_1_is_what_is_built_today_or_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.ask(0, "npuzzle tables build --size 3x2");
    for name in sandbox.list("cache") {
        let built = std::fs::read(sandbox.path("cache").join(&name)).unwrap();
        let version = built[8];
        if version == 1 {
            let stored = std::fs::read(root().join("tests/stored/tables-1").join(&name)).unwrap();
            assert_eq!(built, stored, "{name}");
        }
    }
}

#[test]
fn a_benchmark_resumes_from_the_runs_of_version_1() {
    let sandbox = Sandbox::new();
    let stored = std::fs::read_to_string(root().join("tests/stored/runs-1.jsonl")).unwrap();
    let run: serde_json::Value = serde_json::from_str(&stored).unwrap();
    let suite = format!("{}.jsonl", run["suite"].as_str().unwrap());
    sandbox.write(&suite, run["puzzle"].to_string());
    sandbox.write("runs.jsonl", &stored);
    let command = format!("ziggusat bench run {suite} --encodings maximum -o runs.jsonl");
    sandbox
        .expect(0, &command)
        .assert_says("has 1 run, 0 of them new");
}
