//! Requests and records, through the library alone.

use crate::program::Sandbox;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::Read;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use ziggusat::api::npuzzle::{self, NpuzzleRequest};
use ziggusat::api::towers::{SolveOptions, TowersAnswer, TowersRequest};
use ziggusat::api::{self, Answer, Record, Request, Source, Verdict};
use ziggusat::npuzzle::{Heuristic, OwnHeuristic};
use ziggusat::{Budget, ErrorKind, Result, Stop, Threads};

const UNIQUE: &str = "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2";
const BOARD: &str = "1 2 3/4 8 5/7 0 6";

fn records_within(budget: &Budget, request: &Value) -> Result<Vec<Record>> {
    let request: Request = request.to_string().parse()?;
    let mut records = Vec::new();
    api::run(&request, budget, |record| {
        records.push(record);
        ControlFlow::Continue(())
    })?;
    Ok(records)
}

fn ask(request: &Value) -> Vec<Value> {
    let records = records_within(&Budget::default(), request).unwrap();
    records
        .iter()
        .map(|record| serde_json::to_value(record).unwrap())
        .collect()
}

fn refusal(request: &Value) -> String {
    let error = records_within(&Budget::default(), request).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    error.to_string()
}

/// A stream that never ends, with one small puzzle on each line.
struct EndlessPuzzles(Arc<AtomicUsize>);

impl Read for EndlessPuzzles {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        const LINE: &[u8] = b"{\"n\":2}\n";
        for byte in buffer.iter_mut() {
            *byte = LINE[self.0.fetch_add(1, Relaxed) % LINE.len()];
        }
        Ok(buffer.len())
    }
}

fn solve_endlessly(bytes_read: &Arc<AtomicUsize>) -> Request {
    let bytes_read = Arc::clone(bytes_read);
    let mut options = SolveOptions::default();
    options.input.sources = vec![Source::stream(move || {
        Ok(Box::new(EndlessPuzzles(Arc::clone(&bytes_read))))
    })];
    Request::Towers(TowersRequest::Solve(options))
}

/// The command line that asks the same as a request whose options are plain values.
fn command_line(request: &Value) -> String {
    let mut words = vec![
        request["puzzle"].as_str().unwrap().to_owned(),
        request["command"].as_str().unwrap().to_owned(),
    ];
    for (key, value) in request.as_object().unwrap() {
        let flag = format!("--{}", key.replace('_', "-"));
        match (key.as_str(), value) {
            ("puzzle" | "command", _) => {}
            ("input", Value::String(text)) => words.push(format!("'{text}'")),
            ("goals", Value::String(text)) => words.push(format!("'{text}'")),
            ("where", Value::Array(constraints)) => {
                for constraint in constraints {
                    words.push(format!("{flag} {constraint}"));
                }
            }
            ("size", Value::Array(sides)) => {
                words.push(format!("{flag} {}x{}", sides[0], sides[1]))
            }
            (_, Value::Array(items)) => {
                words.push(format!("{flag} {}", itertools::join(items, ",")))
            }
            (_, Value::Bool(true)) => words.push(flag),
            (_, value) => words.push(format!("{flag} {value}")),
        }
    }
    words.join(" ")
}

#[test]
fn a_request_gives_the_records_of_the_command_with_the_same_options() {
    let requests = [
        json!({"puzzle": "towers", "command": "solve", "input": UNIQUE, "cross_check": true}),
        json!({"puzzle": "towers", "command": "solve", "top": [1, 1, 0], "why": true}),
        json!({"puzzle": "towers", "command": "solve", "size": 3, "limit": 4, "amo": "product"}),
        json!({"puzzle": "towers", "command": "count", "size": 4, "parks": 1, "shard": "2/3"}),
        json!({"puzzle": "towers", "command": "unique", "top": "2,_,1,_", "engine": "plain"}),
        json!({"puzzle": "towers", "command": "ambiguous", "size": 4, "encoding": "diagram"}),
        json!({"puzzle": "towers", "command": "unique", "size": 3, "why": true,
            "where": ["r1c1 < r1c2", "top[1] = 1"]}),
        json!({"puzzle": "towers", "command": "solve", "size": 4, "maximize": "sum(top)"}),
        json!({"puzzle": "towers", "command": "solve", "size": 3, "all": true, "project": "top"}),
        json!({"puzzle": "towers", "command": "count", "size": 4, "project": "top,r1c1"}),
        json!({"puzzle": "towers", "command": "candidates", "top": [3, 0, 2, 0], "tally": true}),
        json!({"puzzle": "towers", "command": "sample", "size": 4, "count": 3, "seed": 1}),
        json!({"puzzle": "towers", "command": "query", "goals": "ntower(3, T, C).", "limit": 2}),
        json!({"puzzle": "towers", "command": "minimize", "input": UNIQUE, "fewest": true,
            "keep": "top,left[1]"}),
        json!({"puzzle": "towers", "command": "check", "input": UNIQUE}),
        json!({"puzzle": "towers", "command": "generate", "size": 4, "seed": 1, "count": 2}),
        json!({"puzzle": "towers", "command": "generate", "top": [0, 2, 0, 0], "seed": 1,
            "symmetry": "mirror", "counts": [1, 2, 3], "places": "counts", "score": "1.."}),
        json!({"puzzle": "towers", "command": "hint", "input": UNIQUE, "candidates": true}),
        json!({"puzzle": "towers", "command": "explain", "input": UNIQUE, "short": true,
            "trials": true, "candidates_at": [1, 2]}),
        json!({"puzzle": "towers", "command": "minimize", "input": UNIQUE, "level": "easy"}),
        json!({"puzzle": "towers", "command": "grade", "input": UNIQUE}),
        json!({"puzzle": "towers", "command": "explain", "input": UNIQUE, "limit": 1}),
        json!({"puzzle": "towers", "command": "convert", "input": UNIQUE, "to": "prolog"}),
        json!({"puzzle": "towers", "command": "encodings"}),
        // The default heuristic would use any tables that another test has left in memory.
        json!({"puzzle": "npuzzle", "command": "solve", "input": BOARD, "cost": "left=0.5",
            "heuristic": "manhattan"}),
        json!({"puzzle": "npuzzle", "command": "check", "input": BOARD, "moves": "DLU"}),
        json!({"puzzle": "npuzzle", "command": "check", "size": [3, 2], "scramble": "RD",
            "moves": "UDUL", "analyse": true}),
        json!({"puzzle": "npuzzle", "command": "solve", "input": BOARD, "all": true,
            "notation": "runs"}),
        json!({"puzzle": "npuzzle", "command": "solve", "input": BOARD, "trace": true,
            "weight": 1.5, "metric": "multi", "goal": "first-row"}),
        json!({"puzzle": "npuzzle", "command": "successors", "input": BOARD}),
        json!({"puzzle": "npuzzle", "command": "depths", "size": [2, 3], "metric": "multi"}),
        json!({"puzzle": "npuzzle", "command": "generate", "size": [3, 2], "seed": 1, "walk": 5}),
        json!({"puzzle": "npuzzle", "command": "heuristics", "input": BOARD, "goal": "snail"}),
        json!({"puzzle": "npuzzle", "command": "compare", "input": BOARD, "engines": ["astar"]}),
        json!({"puzzle": "npuzzle", "command": "audit", "size": [2, 2], "cost": "up=0.5"}),
        json!({"puzzle": "npuzzle", "command": "convert", "input": BOARD, "to": "hex"}),
        json!({"puzzle": "npuzzle", "command": "encodings"}),
    ];
    let untimed = |mut record: Value| {
        record.as_object_mut().unwrap().remove("seconds");
        record
    };
    let sandbox = Sandbox::new();
    for request in requests {
        let printed = sandbox
            .run(&format!("ziggusat {} --json", command_line(&request)))
            .out;
        let printed: Vec<Value> = printed
            .lines()
            .map(|line| untimed(serde_json::from_str(line).unwrap()))
            .collect();
        assert!(!printed.is_empty(), "{request}");
        assert!(
            printed.iter().all(|record| record["warnings"] == json!([])),
            "{request}"
        );
        assert_eq!(
            ask(&request).into_iter().map(untimed).collect::<Vec<_>>(),
            printed,
            "{request}"
        );
    }
}

#[test]
fn a_request_reads_back_from_its_own_json() {
    let written = json!({
        "puzzle": "towers", "command": "count", "input": [UNIQUE], "amo": "product", "shard": "1/2",
        "limit": "340282366920938463463374607431768211455", "boxes": [3, 2], "top": [2, null],
        "where": ["r1c1 < r1c2"], "project": "top",
    });
    let request: Request = serde_json::from_value(written.clone()).unwrap();
    let full = serde_json::to_value(&request).unwrap();
    for (key, value) in written.as_object().unwrap() {
        assert_eq!(&full[key], value);
    }
    let again: Request = serde_json::from_value(full.clone()).unwrap();
    assert_eq!(serde_json::to_value(again).unwrap(), full);
}

#[test]
fn an_own_heuristic_goes_by_its_name_in_records_and_has_no_json_form() {
    let own = OwnHeuristic::new("half", |_| 0.5);
    let mut solve = npuzzle::SolveOptions::default();
    solve.input.sources = vec![Source::text(BOARD)];
    solve.own_heuristic = Some(own.clone());
    let mut compare = npuzzle::CompareOptions::default();
    compare.input = solve.input.clone();
    compare.heuristics = vec![Heuristic::Manhattan];
    compare.own_heuristics = vec![own.clone()];
    let mut audit = npuzzle::AuditOptions::default();
    audit.family.size = Some((2, 2));
    audit.own_heuristic = Some(own);
    let mut advantage = audit.clone();
    advantage.beats = vec![Heuristic::Zero];

    for request in [
        NpuzzleRequest::Solve(solve),
        NpuzzleRequest::Compare(compare),
        NpuzzleRequest::Audit(audit),
        NpuzzleRequest::Audit(advantage),
    ] {
        let request = Request::Npuzzle(request);
        let mut last = Value::Null;
        api::run(&request, &Budget::default(), |record| {
            last = serde_json::to_value(record).unwrap();
            ControlFlow::Continue(())
        })
        .unwrap();
        assert_eq!(last["heuristic"], "half", "{last}");
        assert!(serde_json::to_value(&request).is_err());
    }
    let in_json = json!({"puzzle": "npuzzle", "command": "solve", "own_heuristic": "half"});
    assert!(refusal(&in_json).contains("has no option"));
}

#[test]
fn a_large_count_is_exact_as_text() {
    let [record] = &ask(&json!({"puzzle": "towers", "command": "count", "size": 7}))[..] else {
        panic!("one puzzle has one count");
    };
    // The number of Latin squares of order 7.
    assert_eq!(record["count_text"], "61479419904000");
    assert_eq!(record["count"], 61_479_419_904_000_u64);
}

#[test]
fn a_formula_goes_out_as_a_document_and_its_answer_comes_back() {
    let encoded = ask(&json!({"puzzle": "towers", "command": "encode", "input": {"n": 1}}));
    assert_eq!(
        (&encoded[0]["status"], &encoded[0]["extension"]),
        (&json!("document"), &json!("cnf"))
    );
    let decode = |answer: &str| {
        ask(&json!({
            "puzzle": "towers", "command": "decode",
            "formula": encoded[0]["text"], "answer": answer,
        }))
    };
    assert_eq!(decode("s SATISFIABLE\nv 1 0")[0]["grid"], json!([[1]]));
    assert_eq!(decode("s SATISFIABLE\nv -1 0")[0]["status"], "error");
}

#[test]
fn a_wrong_request_is_refused_by_the_name_of_its_option() {
    let solve = |key: &str, value: Value| {
        refusal(&json!({
            "puzzle": "towers", "command": "solve", "size": 3, "engine": "native", key: value,
        }))
    };
    assert!(solve("engin", json!("sat")).contains("no option \"engin\""));
    assert!(solve("parks", json!("two")).contains("option `parks`"));
    assert!(solve("encoding", json!("best")).contains("choose from bounded"));
    assert!(solve("cross_check", json!(true)).contains("option `cross_check`"));
    assert!(solve("limit", json!(0)).contains("option `limit`"));
    assert!(solve("input", json!([])).contains("holds no puzzle"));
    assert!(solve("command", json!("sing")).contains("`solve`"));
    assert!(solve("puzzle", json!("chess")).contains("\"npuzzle\""));
    assert!(refusal(&json!({"puzzle": "npuzzle", "command": "solve"})).contains("option `input`"));
    assert!(
        refusal(&json!({"puzzle": "npuzzle", "command": "generate"})).contains("option `size`")
    );
}

#[test]
fn a_bad_puzzle_gets_a_record_and_the_rest_still_run() {
    let input = json!([UNIQUE, "3:9///////////", {"n": 2}]);
    let request = json!({"puzzle": "towers", "command": "unique", "input": input});
    let records = records_within(&Budget::default(), &request).unwrap();
    let verdicts: Vec<Verdict> = records.iter().map(Record::verdict).collect();
    assert_eq!(
        verdicts,
        [Verdict::Yes, Verdict::Error(ErrorKind::Input), Verdict::No]
    );
}

#[test]
fn advice_names_options_and_not_flags() {
    let records =
        ask(&json!({"puzzle": "npuzzle", "command": "solve", "input": "2 8 3/1 6 4/7 0 5"}));
    assert_eq!(
        records[0]["hint"],
        "it can be solved with option `goal=snail`"
    );
}

#[test]
fn a_conflict_that_is_asked_for_and_not_found_gets_a_warning() {
    let request = json!({"puzzle": "towers", "command": "solve", "top": [1, 1, 0], "why": true});
    let mut warned = 0;
    for allowed in 0..20 {
        let checks = AtomicUsize::new(0);
        let budget = Budget::default().stop_when(move || checks.fetch_add(1, Relaxed) >= allowed);
        for record in records_within(&budget, &request).unwrap() {
            if let Answer::Towers(TowersAnswer::Impossible { conflict, .. }) = &record.answer {
                assert_eq!(conflict.is_none(), !record.warnings.is_empty());
                warned += record.warnings.len();
            } else {
                assert_eq!(record.verdict(), Verdict::Unknown(Stop::Interrupt));
            }
        }
    }
    assert!(warned > 0);
}

/// The first records of a request that is stopped at each of its budget checks in turn, until it
/// finishes.
fn stopped_records(request: &Value) -> Vec<Value> {
    let mut stopped = Vec::new();
    for allowed in 0.. {
        let checks = AtomicUsize::new(0);
        let budget = Budget::default().stop_when(move || checks.fetch_add(1, Relaxed) >= allowed);
        match records_within(&budget, request).unwrap().first() {
            Some(record) if record.verdict() == Verdict::Yes => break,
            Some(record) => stopped.push(serde_json::to_value(record).unwrap()),
            None => {}
        }
    }
    stopped
}

#[test]
fn a_stopped_search_for_an_optimum_is_unknown_and_gives_its_best_as_a_puzzle() {
    let requests = [
        json!({"puzzle": "towers", "command": "solve", "size": 4, "maximize": "sum(top)"}),
        json!({"puzzle": "towers", "command": "minimize", "input": UNIQUE, "fewest": true}),
    ];
    for request in requests {
        let stopped = stopped_records(&request);
        assert!(stopped.iter().all(|record| record["status"] == "unknown"));
        let best = stopped
            .iter()
            .rev()
            .find_map(|record| record.get("best"))
            .unwrap();
        let again = ask(&json!({"puzzle": "towers", "command": "unique", "input": best}));
        assert_eq!(again[0]["status"], "unique");
        assert_eq!(again[0]["warnings"], json!([]));
    }
}

#[test]
fn records_stream_in_order_until_the_caller_breaks() {
    for threads in [1, 3] {
        let bytes_read = Arc::new(AtomicUsize::new(0));
        let budget = Budget::default().threads(Threads::new(threads));
        let mut ids = Vec::new();
        api::run(&solve_endlessly(&bytes_read), &budget, |record| {
            ids.push(record.id.to_string());
            if ids.len() < 5000 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })
        .unwrap();
        assert!(ids.into_iter().eq((1..=5000).map(|id| id.to_string())));
        assert!(bytes_read.load(Relaxed) < 1 << 20);
    }
}

#[test]
fn a_panic_in_the_caller_comes_back_to_it_and_hangs_no_thread() {
    let budget = Budget::default().threads(Threads::new(3));
    let request = solve_endlessly(&Arc::default());
    let run = || {
        api::run(&request, &budget, |_| {
            std::panic::resume_unwind(Box::new("the caller's"))
        })
    };
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the caller's"));
}

#[test]
fn the_thread_of_a_finished_puzzle_joins_the_last_one() {
    // The second puzzle takes hours, so the run ends only when two threads have worked on it, or at
    // the timeout.
    let hard = json!({"top": [3, 2, 4, 3, 1, 2, 5, 3, 0]});
    let request = json!({"puzzle": "towers", "command": "count", "input": [{"n": 2}, hard]});
    let has_first_answer = Arc::new(AtomicBool::new(false));
    let checks_by_thread = Mutex::new(HashMap::new());
    let is_past_first = Arc::clone(&has_first_answer);
    let have_both_worked = move || {
        let mut checks = checks_by_thread.lock().unwrap();
        if is_past_first.load(Relaxed) {
            *checks.entry(std::thread::current().id()).or_insert(0) += 1;
        }
        // A thread that only looks for a next puzzle checks once.
        checks.values().filter(|&&count| count > 3).count() == 2
    };
    let budget = Budget::default()
        .threads(Threads::new(2))
        .timeout(Duration::from_secs(30))
        .stop_when(have_both_worked);
    let mut verdicts = Vec::new();
    api::run(&request.to_string().parse().unwrap(), &budget, |record| {
        has_first_answer.store(true, Relaxed);
        verdicts.push(record.verdict());
        ControlFlow::Continue(())
    })
    .unwrap();
    assert_eq!(verdicts, [Verdict::Yes, Verdict::Unknown(Stop::Interrupt)]);
}
