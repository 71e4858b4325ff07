//! `bench run` and `bench report`.

use crate::program::{Sandbox, column};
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
    assert_eq!(sandbox.list("report").len(), 3);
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
