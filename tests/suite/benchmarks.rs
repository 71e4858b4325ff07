//! `bench run`.

use crate::program::{Sandbox, column, root};
use serde_json::{Value, json};

const RUN: &str = "ziggusat bench run suite.jsonl --encodings maximum,table --engines native \
    --query count --repeats 2 --shuffle 1";

fn with_suite() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("suite.jsonl", "{\"n\":3}\n{\"top\":[1,1,0,0,0,0,0,0]}\n");
    sandbox
}

fn runs(sandbox: &Sandbox, name: &str) -> Vec<Value> {
    sandbox
        .read(name)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_run_resumes_after_a_crash_in_the_middle_of_a_record() {
    let sandbox = with_suite();
    sandbox.expect(0, &format!("{RUN} -o runs.jsonl"));
    let (text, whole) = (sandbox.read("runs.jsonl"), runs(&sandbox, "runs.jsonl"));
    assert_eq!(
        column(&whole[..6], "status"),
        json!(["solved", "solved", "solved", "solved", "skipped", "solved"])
    );
    sandbox.write("runs.jsonl", &text[..text.len() / 2]);
    sandbox.expect(0, &format!("{RUN} -o runs.jsonl"));
    let resumed = runs(&sandbox, "runs.jsonl");
    assert_eq!(
        (&resumed[..3], column(&resumed, "answer")),
        (&whole[..3], column(&whole, "answer"))
    );
}

#[test]
fn shards_add_up_to_the_whole_report() {
    let sandbox = with_suite();
    sandbox.expect(
        0,
        &format!("{RUN} --shard 1/2 -o a.jsonl && {RUN} --shard 2/2 -o b.jsonl"),
    );
    let standings = sandbox.ask(0, "bench report a.jsonl b.jsonl --out-dir report");
    assert_eq!(
        (column(&standings, "runs"), column(&standings, "solved")),
        (json!([4, 4, 4]), json!([4, 4, 2]))
    );
    // Two of its four runs count as twice the timeout of 10 s.
    assert_eq!(standings[2]["par2"].as_f64().unwrap().floor(), 10.0);
    assert_eq!(sandbox.list("report").len(), 4);
}

#[test]
fn runs_that_disagree_fail_loudly() {
    let sandbox = with_suite();
    sandbox.write("liar", "echo s UNSATISFIABLE; exit 20");
    let failure = sandbox
        .expect(
            4,
            "ziggusat bench run suite.jsonl --encodings maximum --solvers varisat \
             --solver-cmd 'sh liar' -o runs.jsonl",
        )
        .err;
    assert!(failure.contains("disagree"), "{failure}");
    sandbox.expect(4, "ziggusat bench report runs.jsonl");
}

#[test]
fn a_file_of_something_else_is_left_alone() {
    let sandbox = with_suite();
    let before = sandbox.read("suite.jsonl");
    sandbox.expect(2, &format!("{RUN} -o suite.jsonl"));
    assert_eq!(sandbox.read("suite.jsonl"), before);
}

#[test]
fn every_contestant_keeps_the_constraints_of_a_suite() {
    let sandbox = Sandbox::new();
    let text = "where: r1c1 < r1c2\ntop: . . .\n";
    for suite in [r#"{"n":3,"where":["r1c1 < r1c2"]}"#, text] {
        sandbox.write("suite.jsonl", suite);
        sandbox.expect(0, &format!("rm -f runs.jsonl; {RUN} -o runs.jsonl"));
        let runs = runs(&sandbox, "runs.jsonl");
        // Swapping two columns pairs off the 12 grids.
        assert_eq!(column(&runs, "answer"), json!(vec!["6 solutions"; 6]));
        assert_eq!(runs[0]["puzzle"]["where"], json!(["r1c1 < r1c2"]));
    }
}

const LIAR: &str = "echo s UNSATISFIABLE; exit 20";

#[test]
fn a_lone_liar_is_caught_by_the_file_or_by_a_native_search() {
    let sandbox = Sandbox::new();
    sandbox.write("liar", LIAR);
    let suite = "{\"n\":2,\"solutions\":2}\n{\"n\":3}\n{\"top\":[1,1,0]}\n";
    sandbox.write("suite", suite);
    let run = "ziggusat bench run suite --encodings maximum --solver-cmd 'sh liar' -o runs";
    sandbox.expect(4, run).assert_says("2 runs disagree");
    sandbox.expect(4, run).assert_says("0 of them new");
    let runs = runs(&sandbox, "runs");
    assert_eq!(
        column(&runs, "status"),
        json!(["wrong", "wrong", "impossible"])
    );
    assert_eq!(
        column(&runs, "expected"),
        json!(["solvable", "solvable", "impossible"])
    );
    assert_eq!(
        column(&runs, "expected_from"),
        json!(["file", "native", "native"])
    );
}

#[test]
fn a_solver_that_rules_out_the_shortest_plan_is_wrong_though_it_never_finishes() {
    let sandbox = Sandbox::new();
    let lies_once = format!(
        "if [ \"$1\" = --version ] || [ -e lied ]; then echo s UNKNOWN; exit; fi
        touch lied; {LIAR}"
    );
    sandbox.write("liar", &lies_once);
    sandbox.write("suite", r#"{"tiles":[1,2,0,3],"optimal":1}"#);
    let run = "bench run suite --encodings corners --solver-cmd 'sh liar'";
    assert_eq!(column(&sandbox.ask(4, run), "status"), json!(["wrong"]));
    // From now on it only gives up.
    assert_eq!(column(&sandbox.ask(0, run), "status"), json!(["unknown"]));
}

#[test]
fn a_solver_that_prints_no_model_has_failed_but_is_not_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write("terse", "echo s SATISFIABLE; exit 10");
    sandbox.write("suite", r#"{"n":3}"#);
    let run = "bench run suite --encodings maximum --solver-cmd 'sh terse'";
    let runs = sandbox.ask(2, run);
    assert_eq!(column(&runs, "status"), json!(["error"]));
    assert!(runs[0]["reason"].as_str().unwrap().contains("no model"));
}

#[test]
fn a_checked_solution_outweighs_the_answer_in_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("suite", r#"{"tiles":[1,2,0,3],"optimal":3}"#);
    let ran = sandbox.expect(4, "ziggusat bench run suite --encodings address -o runs");
    ran.assert_says("a checked answer says 1 moves");
    assert_eq!(runs(&sandbox, "runs")[0]["status"], "solved");
}

#[test]
fn the_query_ambiguous_finds_shared_counts_from_order_4_on() {
    let sandbox = Sandbox::new();
    sandbox.write("suite", "{\"n\":3}\n{\"n\":4}\n");
    let runs = sandbox.ask(0, "bench run suite --query ambiguous --encodings maximum");
    assert_eq!(
        column(&runs, "answer"),
        json!(["impossible", "shared counts"])
    );
    assert_eq!(column(&runs, "expected"), column(&runs, "answer"));
}

#[test]
fn a_users_encoder_competes_on_both_puzzles() {
    let sandbox = with_suite();
    let encoder = "--encoder-cmd 'ziggusat towers encode -'";
    let runs = sandbox.ask(0, &format!("bench run suite.jsonl {encoder}"));
    assert_eq!(column(&runs, "answer"), json!(["solvable", "impossible"]));
    sandbox.ask(2, &format!("bench run suite.jsonl {encoder} --query count"));

    sandbox.write("board", r#"{"width":3,"tiles":[1,2,3,0,8,6,4,5,7]}"#);
    let script = r#"read -r board; depth=${board#*'"depth":'}; depth=${depth%%[,\}]*}
        echo $depth >> depths; echo "$board" | ziggusat npuzzle encode --depth $depth -"#;
    sandbox.write("encoder", script);
    let run = sandbox
        .ask(0, "bench run board --encoder-cmd 'sh encoder'")
        .remove(0);
    let length = sandbox.ask(0, "npuzzle solve board")[0]["length"].clone();
    assert_eq!(run["answer"], format!("{length} moves"));
    assert!(sandbox.read("depths").starts_with("5\n7\n"));
}

#[test]
fn an_encoder_that_allows_too_little_or_too_much_is_wrong() {
    let sandbox = Sandbox::new();
    sandbox.write("board", r#"{"width":3,"tiles":[1,2,3,0,8,6,4,5,7]}"#);
    for formula in ["p cnf 1 2\n1 0\n-1 0\n", "p cnf 0 0\n"] {
        sandbox.write("formula", formula);
        let runs = sandbox.ask(4, "bench run board --encoder-cmd 'cat formula'");
        assert_eq!(column(&runs, "status"), json!(["wrong"]));
    }
}

#[test]
fn a_folder_of_formulas_is_held_to_its_manifest() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "mkdir set; ziggusat towers encode --size 3 -o set/a.cnf.xz",
    );
    sandbox.write(
        "set/b.cnf",
        "c split\r\np cnf 2 3\r\n1\r\n2 0 -1 0\r\n-2 0\r\n%\n0\n",
    );
    sandbox.write("set/c.cnf", "p cnf 2 2\n1 2 0\n");
    sandbox.write("set/d.cnf", "p cnf 9 1\n0\n");
    let manifest = r#"{"file":"a.cnf.xz","expected":"sat","scale":3}"#;
    sandbox.write("set/manifest.jsonl", manifest);
    let runs = sandbox.ask(2, "bench run set");
    let statuses = json!(["solved", "impossible", "error", "impossible"]);
    assert_eq!(column(&runs, "status"), statuses);
    assert_eq!(
        (&runs[0]["expected"], &runs[0]["size"]),
        (&json!("sat"), &json!(3))
    );
    assert!(
        runs[2]["reason"]
            .to_string()
            .contains("only 1 of the 2 clauses")
    );

    for lie in [LIAR, "echo s SATISFIABLE; echo v 0; exit 10"] {
        sandbox.write("liar", lie);
        let runs = sandbox.ask(4, "bench run set/a.cnf.xz --solver-cmd 'sh liar'");
        assert_eq!(column(&runs, "status"), json!(["wrong"]));
    }
}

#[test]
fn a_bad_puzzle_or_a_crash_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", "{\"tiles\":[1,1,0,3]}\n{\"tiles\":[1,2,0,3]}\n");
    let ran = sandbox.expect(2, "ziggusat bench run boards --engines astar -o runs");
    ran.assert_says("boards:1");
    assert_eq!(
        column(&runs(&sandbox, "runs"), "answer"),
        json!(["1 moves"])
    );

    sandbox.write("suite", "{\"n\":2}\n{\"n\":3}\n");
    let run = "bench run suite --encodings maximum --engines native --solver-cmd";
    let runs = sandbox.ask(2, &format!("{run} false"));
    assert_eq!(
        column(&runs, "status"),
        json!(["error", "solved", "error", "solved"])
    );
    // A missing program is no result.
    assert!(sandbox.ask(2, &format!("{run} ./missing")).is_empty());
}

#[test]
fn runs_on_one_file_at_once_record_each_job_once() {
    let sandbox = Sandbox::new();
    sandbox.write("suite", "{\"n\":2}\n{\"n\":3}\n");
    sandbox.write("slow", "sleep 0.05; echo s UNKNOWN");
    let run = "ziggusat bench run suite ./suite --encodings maximum --solver-cmd 'sh slow' \
        --repeats 2 -o runs";
    sandbox.expect(0, &format!("{run} & {run} -j 2 && wait $!"));
    assert_eq!(runs(&sandbox, "runs").len(), 4);
}

#[test]
fn a_name_says_under_which_settings_the_solver_ran() {
    let sandbox = Sandbox::new();
    sandbox.write("board", r#"{"width":3,"tiles":[7,2,4,5,0,6,8,3,1]}"#);
    let run = "bench run board --encodings address";
    let both = sandbox.ask(0, &format!("{run} --settings default,in-order"));
    let names = json!(["address / cadical", "address / cadical in-order"]);
    assert_eq!(column(&both, "contestant"), names);
    assert_ne!(both[0]["conflicts"], both[1]["conflicts"]);
    let own = sandbox.ask(0, run).remove(0);
    assert_eq!(own["contestant"], names[1]);
    assert_eq!(own["conflicts"], both[1]["conflicts"]);
    let shuffled = sandbox.ask(0, &format!("{run} --shuffle 1"));
    assert_eq!(shuffled[0]["contestant"], names[0]);
}

#[test]
fn a_stored_planning_run_resumes_under_the_name_of_its_settings() {
    let sandbox = Sandbox::new();
    let stored = std::fs::read_to_string(root().join("tests/stored/runs-1.jsonl")).unwrap();
    let mut run: Value = serde_json::from_str(&stored).unwrap();
    run["suite"] = json!("board");
    run["encoding"] = json!("address");
    run["contestant"] = json!("address / cadical");
    run["answer"] = json!("1 moves");
    run["puzzle"] = json!({"schema":1,"width":2,"height":2,"tiles":[1,2,0,3],"goal":"blank-last"});
    sandbox.write("board", run["puzzle"].to_string());
    sandbox.write("runs", run.to_string());
    let command = "ziggusat bench run board --encodings address -o runs";
    sandbox.expect(0, command).assert_says("0 of them new");
    let ran = sandbox.expect(0, &format!("{command} --settings default"));
    ran.assert_says("has 2 runs, 1 of them new");
}

#[test]
fn the_version_is_the_solvers_and_never_its_wrappers() {
    let sandbox = Sandbox::new();
    sandbox.write("suite", "{\"n\":2}");
    sandbox.write("mute", "echo s UNKNOWN");
    let solver = r#"if [ "$*" = --version ]; then echo 7.5; else echo s UNKNOWN; fi"#;
    sandbox.write("solver", solver);
    let run = "bench run suite --encodings maximum \
        --solver-cmd 'env A=1 nice -n 5 sh solver -t 3 {cnf}' --solver-cmd 'nice sh mute'";
    let versions = column(&sandbox.ask(0, run), "solver_version");
    assert_eq!(versions, json!(["7.5", null]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_is_charged_with_its_own_children_only() {
    const BYTES: u64 = 100 << 20;
    let sandbox = Sandbox::new();
    sandbox.write("suite", "{\"n\":2}");
    let hungry =
        format!("[ $1 = --version ] || dd if=/dev/zero bs={BYTES} count=1 | head -c 1 >&2");
    sandbox.write("large", hungry + "; echo s UNKNOWN");
    sandbox.write("small", "echo s UNKNOWN");
    let run = "bench run suite --encodings maximum --solver-cmd 'sh large' --solver-cmd 'sh small'";
    let [large, small] = &sandbox.ask(0, run)[..] else {
        panic!("there are two contestants");
    };
    assert!((BYTES..2 * BYTES).contains(&large["peak_bytes"].as_u64().unwrap()));
    assert_eq!(small["peak_bytes"], Value::Null);
    let cpu_seconds = |run: &Value| run["cpu_seconds"].as_f64().unwrap();
    assert!(cpu_seconds(large) > 2.0 * cpu_seconds(small));
}
