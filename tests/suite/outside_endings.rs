//! Outside solvers that give up, exit in their own way, or are still running when we end.

use crate::program::{Sandbox, column};
use serde_json::json;
use std::io::Read;
use ziggusat::towers::{self, Query};
use ziggusat::{Outcome, Stop};

const SOLVE: &str = "towers solve --size 3 --solver-cmd 'sh solver'";

#[test]
fn a_solver_that_gives_up_is_unknown() {
    let sandbox = Sandbox::new();
    let scripts = [
        ("Kissat", "echo s UNKNOWN"),
        ("CaDiCaL", "echo c UNKNOWN; echo c exit 0"),
        ("CryptoMiniSat", "echo s INDETERMINATE; exit 15"),
        ("clasp, out of time", "echo s UNKNOWN; exit 1"),
        ("clasp, out of memory", "echo s UNKNOWN; exit 33"),
        ("Z3", "echo timeout"),
        ("timeout", "exit 124"),
    ];
    for (solver, script) in scripts {
        sandbox.write("solver", script);
        assert_eq!(sandbox.ask(3, SOLVE)[0]["reason"], "solver", "{solver}");
    }
    let with_result_file = "towers solve --size 3 --solver-cmd 'sh solver {answer}'";
    for script in [
        "echo INDET > $1",
        ": > $1; echo INDETERMINATE",
        ": > $1; echo '*** INTERRUPTED ***'; exit 1",
    ] {
        sandbox.write("solver", script);
        assert_eq!(
            sandbox.ask(3, with_result_file)[0]["reason"],
            "solver",
            "{script}"
        );
    }
}

#[test]
fn a_verdict_must_agree_with_the_exit_code() {
    let sandbox = Sandbox::new();
    let cases = [
        ("echo s UNKNOWN; exit 10", "contradicted"),
        ("echo c UNKNOWN; exit 20", "contradicted"),
        ("echo s UNSATISFIABLE; exit 30", "contradicted"),
        ("echo s SATISFIABLE; exit 20", "contradicted"),
        ("echo s UNSATISFIABLE; exit 15", "failed"),
        ("echo s UNKNOWN; exit 65", "failed"),
        ("echo s UNKNOWN; kill -SEGV $$", "failed"),
        (
            "seq 100000 >&2; echo the cause >&2; exit 1",
            "it said: the cause",
        ),
    ];
    for (script, complaint) in cases {
        sandbox.write("solver", script);
        sandbox
            .expect(2, &format!("ziggusat {SOLVE}"))
            .assert_says(complaint);
    }
}

#[test]
fn decode_knows_each_way_of_giving_up_and_prefers_a_verdict() {
    let puzzle = towers::Puzzle::new(2).unwrap();
    let formula = towers::Solver::default().formula(&puzzle, Query::Solve, None);
    let mut dimacs = Vec::new();
    formula.unwrap().unwrap().write(&mut dimacs).unwrap();
    let decoder = towers::Decoder::read(&dimacs[..]).unwrap();
    for answer in [
        "s UNKNOWN",
        "c UNKNOWN",
        "s INDETERMINATE",
        "INDET",
        "INDETERMINATE",
        "unknown",
    ] {
        let outcome = decoder.decode(answer.as_bytes()).unwrap();
        assert_eq!(outcome, Outcome::Unknown(Stop::Solver), "{answer}");
        if answer.starts_with('c') {
            let with_verdict = answer.as_bytes().chain(&b"\ns UNSATISFIABLE"[..]);
            assert_eq!(decoder.decode(with_verdict).unwrap(), Outcome::Impossible);
        }
    }
}

#[test]
fn a_benchmark_goes_on_after_a_solver_gives_up() {
    let sandbox = Sandbox::new();
    sandbox.write("solver", "echo s INDETERMINATE; exit 15");
    sandbox.write("suite", "{\"n\":2}\n{\"n\":3}\n");
    let run = "bench run suite --encodings maximum --solver-cmd 'sh solver'";
    let records = sandbox.ask(0, run);
    assert_eq!(column(&records, "reason"), json!(["solver", "solver"]));
}

#[test]
#[cfg(unix)]
#[cfg(not(feature = "z3"))]
fn a_z3_that_gives_up_is_unknown() {
    let sandbox = Sandbox::new();
    sandbox.write("z3", "#!/bin/sh\necho unknown; exec sleep 600\n");
    let script = "chmod +x z3; PATH=$PWD:$PATH ziggusat towers solve --size 3 --engine z3";
    sandbox.expect(3, script).assert_prints("gave up");
}

#[test]
#[cfg(unix)]
fn a_timeout_stops_the_reading_of_an_endless_answer() {
    let sandbox = Sandbox::new();
    // The writer leaves the solver's process group, and ends when we close the pipe.
    sandbox.write("solver", "mkfifo $1; set -m; yes c still thinking > $1 &");
    let solve = "towers solve --size 3 --solver-cmd 'bash solver {answer}' --timeout 1";
    assert_eq!(sandbox.ask(3, solve)[0]["reason"], "time");
    assert!(sandbox.list("tmp").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_and_its_child_end_when_we_are_killed() {
    for signal in ["KILL", "QUIT"] {
        let sandbox = Sandbox::new();
        // The pause lets the watchdog start.
        sandbox.write("solver", "sleep 600 & sleep 0.5; echo $$ $! > pids; wait");
        let script = format!(
            "ulimit -c 0; env --default-signal=QUIT ziggusat {SOLVE} &
            until [ -s pids ]; do sleep 0.05; done
            kill -{signal} $!
            is_alive() {{ grep -qs '^State:.[RSD]' /proc/$1/status; }}
            read solver child < pids
            for try in $(seq 400); do
                is_alive $solver || is_alive $child || exit 0; sleep 0.05
            done
            kill $solver $child; exit 1"
        );
        sandbox.expect(0, &script);
        assert!(sandbox.list("tmp").is_empty(), "{signal}");
    }
}

#[test]
#[ignore = "needs cadical, clasp and minisat"]
fn real_solvers_give_up_at_their_own_limits() {
    let sandbox = Sandbox::new();
    let korf_1 = "'14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3' --goal blank-first";
    sandbox.expect(
        0,
        &format!("ziggusat npuzzle encode {korf_1} --depth 55 -o hard.cnf"),
    );
    for command in [
        "cadical -c 1 hard.cnf",
        "cadical -q -t 1 hard.cnf",
        "clasp --time-limit=1 hard.cnf",
        "clasp --solve-limit=1 hard.cnf",
        "minisat -cpu-lim=1 hard.cnf",
        "timeout 0.3 cadical hard.cnf",
    ] {
        sandbox.write("solver", format!("exec {command}"));
        assert_eq!(sandbox.ask(3, SOLVE)[0]["reason"], "solver", "{command}");
    }
}
