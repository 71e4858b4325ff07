//! Limits, interrupts, and output that cannot be written.
#![cfg(target_os = "linux")]

use crate::program::Sandbox;

const ENDLESS: &str = "towers count --top 3,2,4,3,1,2,5,3,2,4,3";

/// Runs a command, and interrupts it once `ready` holds.
fn interrupted(command: &str, ready: &str) -> String {
    format!(
        "set -m; ziggusat {command} &
        until {ready}; do sleep 0.05; done
        sleep 0.3; kill -INT $!; wait $!"
    )
}

/// The program has its signal handlers once it has started a second thread.
const STARTED: &str = "[ $(ls /proc/$!/task | wc -l) -gt 1 ]";

#[test]
fn input_past_a_limit_is_refused_under_a_memory_cap() {
    let sandbox = Sandbox::new();
    sandbox.write("brackets", "[".repeat(500_000));
    sandbox.write("braces", "{\"a\":".repeat(100_000));
    sandbox.write("line", "1 ".repeat(3_000_000));
    let commands = [
        "towers solve --size 33",
        "towers encode --size 8 --encoding table",
        "npuzzle generate --size 257x2",
        "npuzzle generate --size 3x3 --walk 100000001",
        "npuzzle encode --depth 1001 '1 2/3 0'",
        "npuzzle encode --depth 10 <(ziggusat npuzzle generate --size 30x30)",
        "npuzzle audit --size 4x3",
        "npuzzle encode --encoding textbook --depth 98 \
         <(ziggusat npuzzle generate --size 10x10 --walk 0)",
        "towers ambiguous --size 24 --sums --encoding diagram",
        "towers encode --size 32 --sums --query ambiguous --encoding maximum",
        "npuzzle check --moves L100000001 '1 2/3 0'",
        "towers solve brackets",
        "npuzzle solve brackets",
        "towers solve braces",
        "npuzzle solve line",
    ];
    for command in commands {
        let refusal = sandbox
            .expect(2, &format!("ulimit -d 524288; ziggusat {command}"))
            .err;
        assert!(
            refusal.contains("limit") || refusal.contains("up to"),
            "{command}: {refusal}"
        );
    }
    sandbox
        .expect(2, "ziggusat towers solve /dev/zero")
        .assert_says("not a text file");
}

#[test]
fn an_interrupt_stops_each_engine_and_keeps_what_is_known() {
    for engine in [
        "--engine native",
        "--engine plain",
        "--solver varisat",
        "--solver cadical",
    ] {
        let ran = Sandbox::new().expect(
            130,
            &interrupted(&format!("{ENDLESS} {engine} --json"), STARTED),
        );
        assert!(
            ran.out
                .contains(r#""status":"unknown","reason":"interrupt""#),
            "{engine}: {}",
            ran.out
        );
    }
}

#[test]
fn an_interrupt_ends_a_wait_for_input() {
    let ran = Sandbox::new().expect(
        130,
        &format!(
            "mkfifo slow; exec 3<>slow; echo '{{\"n\":2}}' >&3; {}",
            interrupted("towers count <slow", STARTED)
        ),
    );
    assert_eq!(ran.out, "1: 2 solutions\n");
}

#[test]
fn a_good_file_is_replaced_only_by_the_results_of_a_whole_run() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "good");
    sandbox.expect(2, "ziggusat towers solve no-such-file.txt -o out --json");
    sandbox.expect(2, "ulimit -f 1; ziggusat towers encode --size 9 -o out");
    sandbox
        .expect(0, "ziggusat towers encode --size 4 --shard 2/4 -o out")
        .assert_says("no puzzle");
    sandbox
        .expect(3, "ziggusat towers encode --size 30 --timeout 0.001 -o out")
        .assert_says("out of time");
    sandbox.expect(
        130,
        &interrupted("towers solve --all --size 9 -o out", STARTED),
    );
    assert_eq!(sandbox.read("out"), "good");
    assert_eq!(sandbox.list("."), ["out", "out.partial", "tmp"]);
    sandbox.expect(0, "ziggusat towers count --size 2 -o out");
    assert_eq!(sandbox.read("out"), "2 solutions\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    for command in [
        "towers solve --all --size 8",
        "towers encode --size 20",
        "npuzzle generate --size 4x4 --count 1000000000",
    ] {
        assert_eq!(
            sandbox
                .expect(0, &format!("set -o pipefail; ziggusat {command} | head -1"))
                .err,
            ""
        );
        sandbox
            .expect(2, &format!("ziggusat {command} > /dev/full"))
            .assert_says("No space left");
    }
    sandbox.write("ambiguous", "{\"n\":4}\n".repeat(5000));
    sandbox.expect(
        1,
        "set -o pipefail; ziggusat towers unique ambiguous | head -1",
    );
}

#[test]
fn a_stopped_outside_solver_leaves_no_process_and_no_file() {
    let solve = "towers solve --size 3 --solver-cmd 'sh slow'";
    let interrupt = interrupted(solve, "[ -s child ]");
    let hang_up = interrupt
        .replace("-INT", "-HUP")
        .replace("ziggusat", "env --default-signal=HUP ziggusat");
    for (code, script) in [
        (3, format!("ziggusat {solve} --timeout 1")),
        (130, interrupt),
        (130, hang_up),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("slow", "sleep 600 & echo $! > child; wait");
        sandbox.expect(code, &script);
        // The killed child may linger as a zombie until something reaps it.
        let await_its_end = "for try in $(seq 100); do
            grep -qs '^State:.[RSD]' /proc/$(cat child)/status || exit 0; sleep 0.05
        done; exit 1";
        sandbox.expect(0, await_its_end);
        assert_eq!(sandbox.list("tmp"), [""; 0]);
    }
}

#[test]
fn a_hang_up_under_nohup_stops_nothing() {
    let script = interrupted(&format!("{ENDLESS} --timeout 2"), STARTED);
    Sandbox::new().expect(
        3,
        &script
            .replace("-INT", "-HUP")
            .replace("ziggusat", "nohup ziggusat"),
    );
}

#[test]
fn a_pipe_is_written_to_or_refused_and_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "mkfifo 1.cnf");
    for command in [
        "towers encode --size 2 --out-dir .",
        "towers count --size 2 -o 1.cnf",
        "npuzzle solve '1 2/0 3' --svg 1.cnf",
    ] {
        sandbox.expect(
            0,
            &format!("timeout 60 cat 1.cnf > got & ziggusat {command} && wait"),
        );
        sandbox.expect(0, "[ -p 1.cnf ] && [ -s got ]");
    }
    sandbox.expect(2, "ziggusat towers unique --size 1 --proof .");
    sandbox.expect(0, "[ -p 1.cnf ]");
}

#[test]
fn long_work_outside_the_engines_keeps_to_the_budget() {
    let sandbox = Sandbox::new();
    sandbox.ask(
        3,
        "npuzzle generate --size 4x4 --walk 100000000 --timeout 0.01",
    );
    let starved = sandbox.ask(
        3,
        "npuzzle solve --engine astar --heuristic zero --memory 1 '8 6 7/2 5 4/3 0 1'",
    );
    assert_eq!(starved[0]["reason"], "memory");
    let film = "ziggusat npuzzle generate --size 40x40 --seed 1 |
        ziggusat npuzzle solve --engine quick --steps -j 1";
    assert!(
        sandbox
            .expect(0, &format!("ulimit -d 300000; {film} | head -50"))
            .out
            .contains("move 1: ")
    );
}

#[test]
fn a_verdict_stands_when_its_cause_is_past_the_limit() {
    let command = "ziggusat towers solve --top 1,1,0,0,0,0,0,0,0 \
        --where 'product(row(grid, 2)) + product(row(grid, 3)) + product(row(grid, 4)) > 9'";
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.expect(1, command).out, "impossible\n");
    let asked_why = sandbox.expect(1, &format!("{command} --why"));
    asked_why.assert_says("warning: the clues that conflict are not named: the arithmetic could");
}
