//! `bench report`, on runs whose times are made up.

use crate::program::{Sandbox, column};
use serde_json::{Value, json};

/// A run with a timeout of 10 s on a puzzle that is satisfiable if its number is even. Without a
/// time it is unsolved.
fn run(contestant: &str, puzzle: usize, repeat: u32, seconds: Option<f64>) -> Value {
    let expected = ["solvable", "impossible"][puzzle % 2];
    let (status, answer) = match seconds {
        Some(_) => (["solved", "impossible"][puzzle % 2], Some(expected)),
        None => ("unknown", None),
    };
    json!({
        "schema": 1, "id": puzzle.to_string(), "status": status, "answer": answer,
        "expected": expected, "size": puzzle + 2, "engine": "sat", "ziggusat_version": "0.1.0",
        "variables": 0, "clauses": 0, "encode_seconds": 0, "solve_seconds": 0,
        "seconds": seconds.unwrap_or(10.0), "suite": "made", "query": "solve",
        "contestant": contestant, "repeat": repeat, "timeout": 10.0, "puzzle": {"n": puzzle + 2},
    })
}

/// One run on each puzzle.
fn series(contestant: &str, times: &[f64]) -> Vec<Value> {
    let runs = times.iter().enumerate();
    runs.map(|(puzzle, &time)| run(contestant, puzzle, 1, Some(time)))
        .collect()
}

fn report(code: i32, runs: &[Value], flags: &str) -> (Sandbox, Vec<Value>) {
    let sandbox = Sandbox::new();
    let lines: Vec<String> = runs.iter().map(Value::to_string).collect();
    sandbox.write("runs", lines.join("\n"));
    let standings = sandbox.ask(code, &format!("bench report runs {flags}"));
    (sandbox, standings)
}

#[test]
fn repeats_are_averaged_by_puzzle_and_a_timeout_counts_double() {
    let mut runs = vec![
        run("a", 0, 1, Some(1.0)),
        run("a", 0, 2, Some(3.0)),
        run("a", 1, 1, Some(2.0)),
        run("a", 1, 2, None),
    ];
    runs.extend(series("b", &[9.0, 6.0]));
    let (_, standings) = report(0, &runs, "");
    let [a, b] = &standings[..] else {
        panic!("there are two contestants");
    };
    // On the two puzzles, a has 2 and 11.
    assert_eq!((&a["par2"], &b["par2"]), (&json!(6.5), &json!(7.5)));
    assert_eq!(a["par2_interval"], json!([2.0, 11.0]));
    assert_eq!(a["satisfiable"]["par2"], 2.0);
    assert_eq!(a["unsatisfiable"]["par2"], 11.0);
    assert_eq!(a["virtual_best"]["par2"], (2.0 + 6.0) / 2.0);
    assert_eq!(a["spread"], (3.0 / 1.0 + 10.0 / 2.0) / 2.0);
    assert_eq!(b["against_best"]["ratio"], 1.153846);
    assert_eq!(b["against_best"]["ratio_interval"], json!([0.545455, 4.5]));
    assert_eq!(b["against_best"]["faster_on"], 1);
}

#[test]
fn a_winner_needs_a_steady_lead_on_enough_puzzles() {
    let best = [0.1, 0.5, 1.0, 2.0, 3.0, 4.0];
    let steady = best.map(|time| time * 1.1);
    let unsteady = [9.0, 0.4, 0.9, 1.9, 2.9, 3.9];
    for (other, has_winner) in [
        (&steady[..], true),
        (&steady[..5], false),
        (&unsteady, false),
    ] {
        let runs = [series("best", &best), series("other", other)].concat();
        let (sandbox, standings) = report(0, &runs, "");
        assert_eq!(column(&standings, "contestant"), json!(["best", "other"]));
        assert_eq!(column(&standings, "winner"), json!([has_winner, false]));
        let page = sandbox.read("report/report.md");
        assert_eq!(page.contains("Winner: best."), has_winner);
    }
}

#[test]
fn one_wrong_answer_disqualifies_the_fastest_contestant() {
    let mut liar = series("liar", &[0.001; 30]);
    liar[0]["status"] = json!("impossible");
    liar[0]["answer"] = json!("impossible");
    let runs = [
        liar,
        series("honest", &[5.0; 30]),
        series("slow", &[6.0; 30]),
    ]
    .concat();
    let (_, standings) = report(4, &runs, "");
    assert_eq!(
        column(&standings, "contestant"),
        json!(["honest", "slow", "liar"])
    );
    assert_eq!(column(&standings, "winner"), json!([true, false, false]));
    assert_eq!(column(&standings, "wrong"), json!([0, 0, 1]));
    assert_eq!(standings[0]["virtual_best"]["par2"], 5.0);
}

#[test]
fn the_order_of_the_runs_changes_no_figure() {
    let times: Vec<f64> = (1..15).map(|number| f64::from(number).sqrt()).collect();
    let mut runs = [series("a", &times), series("b", &[3.0; 14])].concat();
    let (_, forward) = report(0, &runs, "");
    runs.reverse();
    assert_eq!(report(0, &runs, "").1, forward);
}

/// The colour of the line that stands beside a name in a plot's legend.
fn colour<'a>(picture: &'a str, name: &str) -> Option<&'a str> {
    let (_, after_name) = picture.split_once(&format!("\n{name}\n"))?;
    Some(&after_name.split_once('#')?.1[..6])
}

#[test]
fn the_best_seven_are_drawn_and_keep_their_colours_in_every_plot() {
    let mut runs = Vec::new();
    for number in 1..10 {
        let name = format!("c{number}");
        runs.extend(series(&name, &[f64::from(number); 2]));
        for mut run in series(&name, &[f64::from(10 - number); 2]) {
            run["suite"] = json!("reversed");
            runs.push(run);
        }
    }
    let (sandbox, _) = report(0, &runs, "--pair c5 c9");
    let [cactus, reversed, scatter] = [
        "made-solve-10-s-cactus",
        "reversed-solve-10-s-scaling",
        "made-solve-10-s-scatter",
    ]
    .map(|name| sandbox.read(&format!("report/{name}.svg")));
    assert!(colour(&cactus, "c7").is_some() && colour(&cactus, "c8").is_none());
    assert_ne!(colour(&cactus, "c5"), colour(&cactus, "c6"));
    assert_eq!(colour(&cactus, "c5"), colour(&reversed, "c5"));
    assert_eq!(colour(&scatter, "faster: c9"), colour(&reversed, "c9"));
    assert!(colour(&cactus, "timeout").is_some());
    report(2, &runs, "--pair c5 nobody");
}

#[test]
fn a_users_text_is_never_markup() {
    let name = "<b>*x*|\u{1}&";
    let mut runs = [series(name, &[1.0]), series("plain_name", &[2.0])].concat();
    for run in &mut runs {
        run["suite"] = json!("../<i>");
    }
    let (sandbox, _) = report(0, &runs, "");
    let page = sandbox.read("report/report.md");
    for text in [r"\<b\>\*x\*\| \&", r"## ../\<i\>", "plain_name"] {
        assert!(page.contains(text), "{text} in {page}");
    }
    for kind in ["cactus", "scaling", "scatter"] {
        let picture = sandbox.read(&format!("report/i-solve-10-s-{kind}.svg"));
        assert!(picture.contains("&lt;b&gt;*x*| &amp;") && !picture.contains("<i>"));
    }
}
