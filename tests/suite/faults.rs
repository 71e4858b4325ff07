//! Limits, interrupts, and output that cannot be written.
#![cfg(target_os = "linux")]

use crate::program::Sandbox;

const ENDLESS: &str = "towers count --top 3,2,4,3,1,2,5,3,2,4,3";

/// Runs a command, and interrupts it once `ready` holds.
fn interrupted(command: &str, ready: &str) -> String {
    format!("set -m; ziggusat {command} & until {ready}; do sleep 0.05; done; sleep 0.3; kill -INT $!; wait $!")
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
        "npuzzle encode --encoding textbook --depth 98 <(ziggusat npuzzle generate --size 10x10 --walk 0)",
        "towers ambiguous --size 24 --sums --encoding diagram",
        "towers encode --size 32 --sums --query ambiguous",
        "npuzzle check --moves L100000001 '1 2/3 0'",
        "towers solve brackets",
        "npuzzle solve brackets",
        "towers solve braces",
        "npuzzle solve line",
    ];
    for command in commands {
        let refusal = sandbox.expect(2, &format!("ulimit -d 524288; ziggusat {command}")).err;
        assert!(refusal.contains("limit") || refusal.contains("up to"), "{command}: {refusal}");
    }
    assert!(sandbox.expect(2, "ziggusat towers solve /dev/zero").err.contains("not a text file"));
}

#[test]
fn an_interrupt_stops_each_engine_and_keeps_what_is_known() {
    for engine in ["--engine native", "--engine plain", "--solver varisat", "--solver cadical"] {
        let ran = Sandbox::new().expect(130, &interrupted(&format!("{ENDLESS} {engine} --json"), STARTED));
        assert!(ran.out.contains(r#""status":"unknown","reason":"interrupt""#), "{engine}: {}", ran.out);
    }
}

#[test]
fn an_interrupt_ends_a_wait_for_input() {
    let ran = Sandbox::new().expect(
        130,
        &format!("mkfifo slow; exec 3<>slow; echo '{{\"n\":2}}' >&3; {}", interrupted("towers count <slow", STARTED)),
    );
    assert_eq!(ran.out, "1: 2 solutions\n");
}

#[test]
fn a_good_file_is_replaced_only_by_the_results_of_a_whole_run() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "good");
    sandbox.expect(2, "ziggusat towers solve no-such-file.txt -o out --json");
    sandbox.expect(2, "ulimit -f 1; ziggusat towers encode --size 9 -o out");
    sandbox.expect(130, &interrupted("towers solve --all --size 9 -o out", STARTED));
    assert_eq!(
        (sandbox.read("out"), sandbox.list(".")),
        ("good".to_owned(), ["out", "out.partial", "tmp"].map(String::from).into())
    );
    sandbox.expect(0, "ziggusat towers count --size 2 -o out");
    assert_eq!(sandbox.read("out"), "2 solutions\n");
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    for command in
        ["towers solve --all --size 8", "towers encode --size 20", "npuzzle generate --size 4x4 --count 1000000000"]
    {
        assert_eq!(sandbox.expect(0, &format!("set -o pipefail; ziggusat {command} | head -1")).err, "");
        assert!(sandbox.expect(2, &format!("ziggusat {command} > /dev/full")).err.contains("No space left"));
    }
}

#[test]
fn a_stopped_outside_solver_leaves_no_process_and_no_file() {
    let solve = "towers solve --size 3 --solver-cmd 'sh slow'";
    for (code, script) in [(3, format!("ziggusat {solve} --timeout 1")), (130, interrupted(solve, "[ -s child ]"))] {
        let sandbox = Sandbox::new();
        sandbox.write("slow", "sleep 600 & echo $! > child; wait");
        sandbox.expect(code, &script);
        // The killed child may linger as a zombie until something reaps it.
        sandbox.expect(0, "for try in $(seq 100); do grep -qs '^State:.[RSD]' /proc/$(cat child)/status || exit 0; sleep 0.05; done; exit 1");
        assert_eq!(sandbox.list("tmp"), [""; 0]);
    }
}
