//! Proofs of every claim, checked by `verify` and by checkers from elsewhere.

use crate::oracle::EXAMPLE;
use crate::program::{Sandbox, column, root};
use itertools::iproduct;
use serde_json::{Value, json};
use std::ops::ControlFlow;
use ziggusat::api::{self, Request, Verdict};
use ziggusat::{Budget, Stop, npuzzle, towers};

/// A command, its exit code, and fields of the record that verifies its proof.
fn claims() -> Vec<(String, i32, Value)> {
    let solutions = |count: u64| json!({"claim": "solutions", "count": count});
    let ambiguous = |count: u64| json!({"claim": "ambiguous", "count": count});
    let shortest = |length: u64| json!({"claim": "shortest", "length": length});
    let unique = format!("towers unique {EXAMPLE}");
    let claims = [
        (unique.as_str(), 0, solutions(1)),
        (
            "towers solve --top 3,3,3,0 --bottom 0,0,0,4",
            1,
            solutions(0),
        ),
        ("towers solve --size 3 --where false", 1, solutions(0)),
        ("towers count --size 0", 0, solutions(1)),
        ("towers count --size 1", 0, solutions(1)),
        ("towers count --size 3 --parks 1 --sums", 0, solutions(12)),
        ("towers solve --size 3 --all", 0, solutions(12)),
        ("towers candidates --size 3", 0, solutions(12)),
        (
            "towers count --size 4 --where 'r1c1 < r1c2' --amo product --no-redundant",
            0,
            json!({"count": 288, "where": ["r1c1 < r1c2"]}),
        ),
        (
            "towers count --size 4 --project 'r1c1 + r1c2'",
            0,
            json!({"claim": "values", "count": 5, "project": "r1c1 + r1c2"}),
        ),
        ("towers ambiguous --size 3", 1, ambiguous(0)),
        ("towers ambiguous --size 4 --all", 0, ambiguous(66)),
        (
            "towers solve --size 4 --maximize 'sum(top)'",
            0,
            json!({"claim": "maximum", "expression": "sum(top)", "objective": 10}),
        ),
        (
            "towers solve --size 4 --minimize 'r1c1 - r1c2' --cardinality totalizer",
            0,
            json!({"claim": "minimum", "objective": -3}),
        ),
        ("towers solve --top 1,1,0 --minimize r1c1", 1, solutions(0)),
        ("npuzzle solve '8 6 7/2 5 4/3 0 1'", 0, shortest(31)),
        ("npuzzle solve '1 2/0 3'", 0, shortest(1)),
        ("npuzzle solve '1 2/0 3' --goal '2 0/1 3'", 0, shortest(2)),
    ];
    let owned = |(command, code, fields): (&str, i32, Value)| (command.to_owned(), code, fields);
    claims.into_iter().map(owned).collect()
}

#[track_caller]
fn assert_verified(sandbox: &Sandbox, fields: &Value) {
    let records = sandbox.ask(0, "verify p");
    assert_eq!(column(&records, "status"), json!(["verified"]));
    for (key, value) in fields.as_object().unwrap() {
        assert_eq!(&records[0][key], value, "{}", records[0]);
    }
}

#[track_caller]
fn assert_accepted_by_ordeal(sandbox: &Sandbox, command: &str) {
    let mut clauses = Vec::new();
    for line in sandbox.read("p/1.cnf").lines() {
        if !line.starts_with(['c', 'p']) {
            let numbers = line.split(' ').map(|word| word.parse::<i32>().unwrap());
            clauses.push(numbers.filter(|&number| number != 0).collect::<Vec<_>>());
        }
    }
    let checked = ordeal_lrat::check(&clauses, &sandbox.read("p/1.lrat"));
    assert_eq!(checked, Ok(()), "{command}");
}

#[test]
fn every_claim_is_verified_in_drat() {
    for (command, code, fields) in claims() {
        let sandbox = Sandbox::new();
        sandbox.ask(code, &format!("{command} --proof p"));
        assert_eq!(sandbox.list("p"), ["1.cnf", "1.drat"], "{command}");
        assert_verified(&sandbox, &fields);
    }
}

#[test]
fn every_claim_is_verified_in_lrat_and_an_outside_checker_agrees() {
    for (command, code, fields) in claims() {
        let sandbox = Sandbox::new();
        sandbox.ask(code, &format!("{command} --proof p --proof-format lrat"));
        assert_eq!(sandbox.list("p"), ["1.cnf", "1.lrat"], "{command}");
        assert_verified(&sandbox, &fields);
        assert_accepted_by_ordeal(&sandbox, &command);
    }
}

#[test]
#[ignore = "needs rate"]
fn an_outside_checker_accepts_every_claim_in_drat() {
    let large = "towers unique <(ziggusat towers generate --size 9 --level extreme --seed 1)";
    let mut claims = claims();
    claims.push((large.to_owned(), 0, Value::Null));
    for (command, code, _) in claims {
        let sandbox = Sandbox::new();
        sandbox.ask(code, &format!("{command} --proof p"));
        let ran = sandbox.expect(0, "rate --skip-unit-deletions p/1.cnf p/1.drat");
        ran.assert_prints("s VERIFIED");
    }
}

#[test]
fn every_encoding_gives_a_proof_that_is_verified() {
    let mut commands = Vec::new();
    for encoding in towers::Encoding::ALL {
        if !encoding.is_smt() {
            let command = format!("towers count --size 3 --encoding {encoding}");
            commands.push((command, json!({"count": 12})));
        }
    }
    for encoding in npuzzle::Encoding::ALL {
        // The twelve states of this board form a ring, and this one is opposite the goal.
        let command = format!("npuzzle solve '0 3/2 1' --encoding {encoding}");
        commands.push((command, json!({"length": 6})));
    }
    for (command, fields) in commands {
        let sandbox = Sandbox::new();
        sandbox.ask(0, &format!("{command} --proof p --proof-format lrat"));
        assert_verified(&sandbox, &fields);
    }
}

/// Writes a proof. After each edit of a copy, in the shell, it must be rejected with these words.
#[track_caller]
fn assert_rejected(command: &str, edits: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    sandbox.ask(0, &format!("{command} --proof-format lrat --proof sound"));
    for (edit, words) in edits {
        sandbox.expect(0, &format!("set -e; rm -rf p; cp -r sound p; cd p; {edit}"));
        let record = sandbox.ask(1, "verify p").remove(0);
        assert_eq!(record["status"], "rejected", "{edit}");
        let reason = record["reason"].as_str().unwrap();
        assert!(reason.contains(words), "{edit}: {reason}");
    }
}

#[test]
fn a_formula_that_is_not_its_claims_is_rejected() {
    let swapped = r"sed -i '/^c/!d' 1.cnf; printf 'p cnf 1 2\n1 0\n-1 0\n' >> 1.cnf
        echo '3 0 1 2 0' > 1.lrat";
    let one_more = r#"awk '/^p/ { $4 += 1 } { print } END { print "1 0" }' 1.cnf > x; mv x 1.cnf"#;
    let not_it = "not the encoding of its claim";
    assert_rejected(
        "towers count --size 3 --encoding maximum",
        &[
            (swapped, "they differ at clause 1"),
            (one_more, not_it),
            ("sed -i '0,/^c grid/{/^c grid/d}' 1.cnf", not_it),
            ("sed -i 's/amo=[a-z]*/amo=sequential/' 1.cnf", not_it),
            (
                "sed -i 's/claim solutions/claim values grid/' 1.cnf; sed -i '$s/^-//' 1.cnf",
                not_it,
            ),
        ],
    );
    assert_rejected("npuzzle solve '0 3/2 1'", &[(swapped, not_it)]);
}

#[test]
fn a_witness_that_is_no_answer_or_comes_twice_is_rejected() {
    let repeat_first = "sed -i '0,/^c grid/{/^c grid/p}' 1.cnf";
    assert_rejected(
        "towers count --size 3",
        &[
            (repeat_first, "given twice"),
            ("sed -i 's/^c grid 1/c grid 2/' 1.cnf", "does not solve"),
            ("sed -i 's/^c grid 1/c grid 1 1/' 1.cnf", "does not solve"),
            ("sed -i 's/^c grid 1/c grid 256/' 1.cnf", "a height"),
            (r#"sed -i 's/"top":.0/"top":[1/' 1.cnf"#, "does not solve"),
        ],
    );
    assert_rejected(
        "towers count --size 3 --project r1c1",
        &[(repeat_first, "the same values")],
    );
    assert_rejected(
        "towers solve --size 3 --minimize r1c1",
        &[
            (repeat_first, "exactly one grid"),
            (
                "sed -i 's/^c grid.*/c grid 2 3 1 3 1 2 1 2 3/' 1.cnf",
                "not the encoding",
            ),
        ],
    );
    assert_rejected(
        "towers ambiguous --all --top 1,2,3,2 --left 1,2,3,2",
        &[
            (repeat_first, "are the same"),
            (
                "grep '^c grid' 1.cnf > x; sed -i '/^c claim/r x' 1.cnf",
                "an earlier one",
            ),
            (
                "sed -i '/^c claim/a c grid 4 1 2 3 1 4 3 2 2 3 4 1 3 2 1 4' 1.cnf
                sed -i '/^c claim/a c grid 4 1 2 3 3 4 1 2 2 3 4 1 1 2 3 4' 1.cnf
                sed -i 's/^c puzzle.*/c puzzle {\"n\":4}/' 1.cnf",
                "different counts",
            ),
            (
                "tac 1.cnf | sed '0,/^c grid/{/^c grid/d}' | tac > x; mv x 1.cnf",
                "second of",
            ),
        ],
    );
    assert_rejected(
        "npuzzle solve '1 2 3/4 8 5/7 0 6'",
        &[
            ("sed -i 's/^c moves DLU/c moves DL/' 1.cnf", "do not solve"),
            (
                "sed -i 's/^c moves DLU/c moves DLUDU/' 1.cnf",
                "not the encoding",
            ),
            ("sed -i 's/^c moves DLU/c moves/' 1.cnf", "1 to 1001 moves"),
        ],
    );
}

#[test]
fn a_damaged_file_is_rejected_with_its_fault() {
    assert_rejected(
        "towers count --size 3",
        &[
            (": > 1.cnf", "1.cnf: the file is empty"),
            ("sed -i 1d 1.cnf", "begins with `c ziggusat-proof`"),
            ("sed -i '1s/2/3/' 1.cnf", "format version 3"),
            ("sed -i '1s/towers/sudoku/' 1.cnf", "no known kind"),
            ("sed -i '/^c claim/d' 1.cnf", "no comment `c claim`"),
            ("sed -i '/^c puzzle/p' 1.cnf", "a second comment"),
            (
                "sed -i 's/^c claim.*/c claim values r9c9/' 1.cnf",
                "1.cnf:6:9",
            ),
            (
                "sed -i 's/^c encoding.*/c encoding other/' 1.cnf",
                "a known encoding",
            ),
            ("sed -i 's/^c encoding.*/c encoding integer/' 1.cnf", "SMT"),
            (
                "sed -i 's/^p.*/p cnf 4000000000 1/' 1.cnf",
                "past the limit",
            ),
            ("sed -i '$d' 1.cnf", "ends after"),
            ("echo '1 0' >> 1.cnf", "promises only"),
            (
                ": > 1.lrat",
                "1.lrat: the refutation ends before the empty clause",
            ),
            ("sed -i '$d' 1.lrat", "before the empty clause"),
            ("truncate -s -3 1.lrat", "closing 0"),
            (": > 1.lrat; truncate -s 10G 1.lrat", "not a text file"),
            ("echo '9999 -2147483648 0 0' > 1.lrat", "no variable"),
            ("echo '9999 99999999999999999999 0 0' > 1.lrat", "a number"),
            ("gzip 1.lrat; truncate -s 40 1.lrat.gz", "cut short"),
            ("rm 1.lrat; mkfifo 1.lrat", "not a plain file"),
            ("rm 1.lrat", "no refutation"),
            ("rm 1.cnf", "no formula"),
        ],
    );
}

#[test]
fn each_proof_of_a_folder_has_its_record_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzles", "{\"n\":2}\n".repeat(10) + r#"{"n":3,"id":"a"}"#);
    sandbox.ask(0, "towers count puzzles --proof p");
    sandbox.expect(0, "gzip p/2.cnf p/3.drat; : > p/9.drat; touch p/notes.txt");
    let records = sandbox.ask(1, "verify p");
    assert_eq!(
        column(&records, "id"),
        json!([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, "a"])
    );
    assert_eq!(
        column(&records, "count"),
        json!([2, 2, 2, 2, 2, 2, 2, 2, null, 2, 12])
    );
    assert_eq!(records[10]["reason"], "the puzzle has exactly 12 solutions");
    assert_eq!(sandbox.ask(0, "verify p --shard 2/2").len(), 5);
}

#[test]
fn no_proof_at_all_is_an_error() {
    let sandbox = Sandbox::new();
    let empty = sandbox.expect(2, "mkdir p; ziggusat verify p");
    empty.assert_says("there is no proof in p");
    let missing = sandbox.expect(2, "ziggusat verify nowhere");
    missing.assert_says("cannot read nowhere");
    let unused = sandbox.expect(2, "ziggusat towers count --size 3 --proof-format lrat");
    unused.assert_says("--proof-format needs --proof");
}

fn verdicts(request: &Request, budget: &Budget) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    api::run(request, budget, |record| {
        verdicts.push(record.verdict());
        ControlFlow::Continue(())
    })
    .unwrap();
    verdicts
}

#[test]
fn a_stopped_check_is_unknown_and_never_rejected() {
    let budgets = [
        (
            Budget::default().timeout(std::time::Duration::ZERO),
            Stop::Time,
        ),
        (Budget::default().memory(100), Stop::Memory),
    ];
    for (format, (budget, stop)) in iproduct!(["drat", "lrat"], budgets) {
        let sandbox = Sandbox::new();
        sandbox.ask(
            0,
            &format!("towers count --size 3 --proof p --proof-format {format}"),
        );
        let text = json!({"command": "verify", "folder": sandbox.path("p")}).to_string();
        let request: Request = text.parse().unwrap();
        let written = serde_json::to_string(&request).unwrap();
        assert_eq!(
            verdicts(&written.parse().unwrap(), &Budget::default()),
            [Verdict::Yes]
        );
        assert_eq!(verdicts(&request, &budget), [Verdict::Unknown(stop)]);
    }
}

#[test]
fn a_stored_proof_is_still_verified() {
    let folder = root().join("tests/stored/proofs-2");
    let records = Sandbox::new().ask(0, &format!("verify '{}'", folder.display()));
    assert_eq!(
        column(&records, "reason"),
        json!([
            "no two grids share all their counts",
            "the maximum of r1c1 + top[2] is 5",
            "a shortest plan has 6 moves",
            "the puzzle has exactly 2 solutions",
            "the puzzle's solutions have exactly 3 values of r1c1 * r1c2",
        ])
    );
}

#[test]
fn a_proof_of_version_1_has_its_refutation_checked_but_proves_no_claim() {
    let folder = root().join("tests/stored/proofs-1");
    let records = Sandbox::new().ask(1, &format!("verify '{}'", folder.display()));
    assert_eq!(column(&records, "status"), json!(["rejected", "rejected"]));
    for record in records {
        let reason = record["reason"].as_str().unwrap();
        assert!(reason.starts_with("the refutation is sound"), "{reason}");
    }
}

#[test]
fn a_first_line_of_version_1_does_not_spare_a_claim_its_checks() {
    let restamp = "sed -i '1s/.*/c ziggusat-proof 1/; s/exactly 12/exactly 13/' 1.cnf";
    let also_cut = format!("{restamp}; : > 1.lrat");
    assert_rejected(
        "towers count --size 3",
        &[
            (restamp, "names no puzzle"),
            (&also_cut, "ends before the empty clause"),
        ],
    );
}

#[test]
fn the_default_engine_lists_pairs_natively_and_finds_one_by_sat() {
    let sandbox = Sandbox::new();
    let all = sandbox.ask(0, "towers ambiguous --size 4 --all");
    assert_eq!((all.len(), &all[0]["engine"]), (66, &json!("native")));
    assert_eq!(
        sandbox.ask(0, "towers ambiguous --size 4")[0]["engine"],
        "sat"
    );
}

#[test]
fn only_cadical_tells_its_conflicts() {
    let puzzle = towers::Puzzle::new(4).unwrap();
    let conflicts = |backend| {
        let mut options = ziggusat::sat::Options::default();
        options.backend = Some(backend);
        let mut solver = towers::Solver::default().sat(options);
        let _count = solver.count(&puzzle, None).unwrap();
        solver.stats().conflicts
    };
    assert!(conflicts(ziggusat::sat::Backend::Cadical) > Some(0));
    assert_eq!(conflicts(ziggusat::sat::Backend::Varisat), None);
}
