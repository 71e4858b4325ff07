//! Output never destroys what it should not, keeps to the timeout, and says what it leaves out.
#![cfg(target_os = "linux")]

use crate::program::{Sandbox, column};
use serde_json::json;

const BOARD: &str = "'1 2 3/4 8 5/7 0 6'";

#[test]
fn an_input_is_replaced_only_if_every_puzzle_in_it_has_its_answer() {
    let with_typo = "2:1///////\n2:7///////\n";
    for input in ["mine", "./mine", "< mine", "link"] {
        let sandbox = Sandbox::new();
        sandbox.write("mine", with_typo);
        sandbox.expect(0, "ln -s mine link");
        let convert = format!("ziggusat towers convert --to sides {input} -o mine");
        sandbox.expect(2, &convert).assert_says("mine.partial");
        assert_eq!(sandbox.read("mine"), with_typo, "{input}");
        assert_eq!(sandbox.read("mine.partial").lines().count(), 1, "{input}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("mine", "2:1///////\n2:2///////\n");
    sandbox.expect(0, "ziggusat towers count mine --shard 1/2 -o mine");
    assert_eq!(sandbox.read("mine"), "2:1///////\n2:2///////\n");
    sandbox.expect(0, "ziggusat towers count mine -o mine");
    assert_eq!(sandbox.read("mine"), "1: 1 solution\n2: 1 solution\n");
}

#[test]
fn an_earlier_partial_file_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("mine", "2:1///////\n2:7///////\n");
    sandbox.write("mine.partial", "earlier");
    sandbox.expect(2, "ziggusat towers count mine -o mine");
    assert_eq!(sandbox.read("mine.partial"), "earlier");
    assert_eq!(sandbox.read("mine.partial.1"), "1: 1 solution\n");
}

#[test]
fn a_read_only_file_is_refused_and_a_dangling_link_is_written_through() {
    let sandbox = Sandbox::new();
    sandbox.write("locked", "mine");
    sandbox.expect(
        0,
        "chmod 444 locked; mkdir links; ln -s ../new links/dangling; ln -s loop loop",
    );
    for command in ["towers count --size 2", "bench run --engines native"] {
        sandbox
            .expect(2, &format!("ziggusat {command} -o locked"))
            .assert_says("read-only");
    }
    assert_eq!(sandbox.read("locked"), "mine");
    sandbox.expect(
        0,
        "ziggusat towers count --size 2 -o links/dangling && [ -L links/dangling ]",
    );
    assert_eq!(sandbox.read("new"), "2 solutions\n");
    sandbox
        .expect(2, "ziggusat towers count --size 2 -o loop")
        .assert_says("loop");
}

#[test]
fn a_benchmark_cuts_off_only_what_is_left_of_its_own_record() {
    let sandbox = Sandbox::new();
    sandbox.write("suite", "{\"n\":2}");
    let run = "ziggusat bench run suite --engines native -o runs";
    for foreign in [
        r#"{"my":"notes", "x": [1,2"#,
        r#"{"schema":1,"id":"a","status":"solved","n":4"#,
        "{",
    ] {
        sandbox.write("runs", foreign);
        sandbox.expect(2, run);
        assert_eq!(sandbox.read("runs"), foreign);
    }
    sandbox.write(
        "runs",
        r#"{"schema":1,"id":"1","status":"solved","answer":"solv"#,
    );
    sandbox.expect(0, run).assert_says("has 1 run");
}

#[test]
fn an_animation_needs_a_file_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("board", "1 2/0 3");
    sandbox
        .expect(2, "ziggusat npuzzle solve board --svg a.svg -o ./a.svg")
        .assert_says("--output");
    sandbox
        .expect(2, "ziggusat npuzzle solve board --svg board")
        .assert_says("the input");
    assert_eq!(sandbox.list("."), ["board", "tmp"]);
    assert_eq!(sandbox.read("board"), "1 2/0 3");
}

#[test]
fn a_name_that_promises_another_format_is_refused_or_warned_of() {
    let sandbox = Sandbox::new();
    for command in [
        "towers convert --size 3 --to sheet -o week.pdf",
        "towers encode --size 3 -o latin.cnf.BZ2",
        "npuzzle solve '1 2/0 3' --svg film.gif",
        "bench run --engines native -o runs.jsonl.gz",
    ] {
        sandbox
            .expect(2, &format!("ziggusat {command}"))
            .assert_says("promises");
    }
    assert_eq!(sandbox.list("."), ["tmp"]);
    let warning = |command: &str| sandbox.expect(0, &format!("ziggusat towers {command}")).err;
    assert!(warning("solve --size 2 -o a.svg").contains("promises svg, but the output is text"));
    assert!(warning("encode --size 2 -o a.smt2").contains("promises smtlib"));
    assert_eq!(warning("solve --size 2 --json -o a.jsonl"), "");
    assert_eq!(warning("encode --size 2 --cubes 2 -o a.cnf"), "");
}

#[test]
fn a_folder_keeps_the_formula_of_another_depth() {
    let sandbox = Sandbox::new();
    let encode = |depth: u32| {
        sandbox.ask(
            0,
            &format!("npuzzle encode {BOARD} --depth {depth} --out-dir f"),
        )
    };
    assert_eq!(column(&encode(3), "warnings"), json!([[]]));
    assert_eq!(column(&encode(3), "warnings"), json!([[]]));
    assert!(
        encode(5)[0]["warnings"][0]
            .as_str()
            .unwrap()
            .contains("1.cnf.1")
    );
    assert!(sandbox.read("f/1.cnf").contains("c depth 5"));
    assert!(sandbox.read("f/1.cnf.1").contains("c depth 3"));
    assert_eq!(sandbox.list("f").len(), 2);
}

#[test]
fn a_shorter_sheet_removes_our_spare_pages_and_nothing_else() {
    let sandbox = Sandbox::new();
    let print = |puzzles: usize| {
        sandbox.write("week", "{\"n\":1}\n".repeat(puzzles));
        sandbox.expect(0, "ziggusat towers convert --to sheet week --out-dir pages")
    };
    print(7);
    assert_eq!(sandbox.list("pages").len(), 3);
    sandbox.write("pages/page-04.svg", "<svg>my cover</svg>");
    print(1).assert_says("removed pages/page-03.svg");
    assert_eq!(
        sandbox.list("pages"),
        ["page-01.svg", "page-02.svg", "page-04.svg"]
    );
}

#[test]
fn writing_a_formula_keeps_to_the_timeout() {
    // The reader starts only when the timeout is over, so the writer waits on a full pipe until
    // then.
    let script = "set -o pipefail; ziggusat towers encode --size 12 --timeout 1 | (sleep 2; wc -c)";
    Sandbox::new()
        .expect(3, script)
        .assert_says("unknown (out of time)");
}

#[test]
fn writing_the_steps_keeps_to_the_timeout() {
    let script = "set -o pipefail; ziggusat npuzzle generate --size 12x12 --seed 1 |
        ziggusat npuzzle solve --engine quick --steps --timeout 1 | (sleep 3; tail -1)";
    Sandbox::new()
        .expect(3, script)
        .assert_prints("unknown (out of time)");
}

#[test]
fn an_interrupt_leaves_no_draft_in_a_folder() {
    let script = "set -m; ziggusat npuzzle generate --size 5x5 --seed 1 > board
        ziggusat npuzzle encode board --depth 300 --encoding slack --out-dir f &
        until [ -n \"$(ls -A f 2> /dev/null)\" ]; do sleep 0.02; done; kill -INT $!; wait $!";
    let sandbox = Sandbox::new();
    sandbox.expect(130, script);
    assert_eq!(sandbox.list("f"), [""; 0]);
}

#[test]
fn decoding_an_endless_answer_keeps_to_the_timeout() {
    let script =
        "ziggusat towers encode --size 2 -o f; yes c | ziggusat towers decode f - --timeout 0.2";
    Sandbox::new()
        .expect(3, script)
        .assert_prints("unknown (out of time)");
}

#[test]
fn an_id_stays_text_in_the_table_of_a_comparison() {
    let sandbox = Sandbox::new();
    let compare = |id: &str, flags: &str| {
        sandbox.write(
            "board",
            json!({"id": id, "tiles": [1, 2, 3, 0]}).to_string(),
        );
        let command = "ziggusat npuzzle compare board --engines astar --heuristics zero";
        sandbox.expect(0, &format!("{command} {flags}"))
    };
    for formula in ["=1+1", "+1", "-A1", "@SUM(A1)", " =1"] {
        compare(formula, "--csv").assert_prints(&format!("\n'{formula},astar"));
    }
    let long = "x".repeat(70_000);
    compare(&long, "").assert_prints(&long);
}

#[test]
fn a_proof_that_is_not_written_gets_its_reason() {
    let sandbox = Sandbox::new();
    for (code, command, reason) in [
        (0, "towers solve --size 3", "has a solution"),
        (0, "towers solve --size 3 --limit 2", "found answers"),
        (0, "towers count --size 3 --limit 2", "its limit"),
        (1, "towers unique --size 3", "two grids"),
        (0, "towers ambiguous --size 4", "two grids"),
        (1, "npuzzle solve '2 1/3 0'", "parity"),
        (0, "npuzzle solve '1 2/3 0'", "no moves"),
    ] {
        sandbox
            .expect(code, &format!("ziggusat {command} --proof p"))
            .assert_says(reason);
    }
    assert_eq!(sandbox.list("p"), [""; 0]);
    for command in [
        "towers count --size 3",
        "towers solve --size 2 --all",
        "npuzzle solve '1 2/0 3'",
    ] {
        assert_eq!(
            sandbox
                .expect(0, &format!("ziggusat {command} --proof p"))
                .err,
            ""
        );
    }
}

#[test]
fn a_lying_outside_solver_is_the_suspect() {
    let sandbox = Sandbox::new();
    sandbox.write("liar", "echo s UNSATISFIABLE; exit 20");
    sandbox.write("suite", "{\"n\":3}");
    for command in [
        "towers solve --size 3",
        "towers count --size 3 --cross-check",
        "bench run suite --encodings maximum --engines native",
    ] {
        let ran = sandbox.expect(4, &format!("ziggusat {command} --solver-cmd 'sh liar'"));
        ran.assert_says("`sh liar` is probably wrong");
        assert!(!ran.err.contains("bug"), "{}", ran.err);
    }
}

#[test]
fn a_model_counter_gets_one_projection() {
    let sandbox = Sandbox::new();
    for encode in [
        "towers encode --size 2",
        "npuzzle encode --depth 1 '1 2/0 3'",
    ] {
        let tags = |flags: &str| -> Vec<String> {
            let formula = sandbox.expect(0, &format!("ziggusat {encode} {flags}")).out;
            let has = |tag: &&str| formula.lines().any(|line| line.starts_with(tag));
            ["c t pmc", "c p show ", "c ind "]
                .into_iter()
                .filter(has)
                .map(str::to_owned)
                .collect()
        };
        assert_eq!(tags(""), ["c t pmc", "c p show "]);
        assert_eq!(tags("--projection ind"), ["c ind "]);
    }
}

#[test]
fn a_planner_gets_the_domain_and_the_problem_apart() {
    let sandbox = Sandbox::new();
    let encode =
        |arguments: &str| sandbox.expect(0, &format!("ziggusat npuzzle encode --to {arguments}"));
    let domain = encode("pddl-domain").out;
    let problem = encode(&format!("pddl-problem {BOARD}")).out;
    assert_eq!(domain.matches("(define").count(), 1);
    assert_eq!(problem.matches("(define").count(), 1);
    let joined = encode(&format!("pddl {BOARD}"));
    joined.assert_says("--to pddl-domain");
    assert_eq!(joined.out, domain + &problem);
}
