//! The two checkers of refutations, on small formulas that name no puzzle.

use crate::program::Sandbox;
use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

type Clause = Vec<i32>;

const VARIABLES: i32 = 7;

/// Such a proof is always rejected, but its reason tells a right refutation from a wrong one.
const SOUND: &str = "the refutation is sound";

fn line(clause: &[i32]) -> String {
    clause.iter().chain(&[0]).join(" ") + "\n"
}

fn formula(clauses: &[Clause]) -> String {
    let lines: String = clauses.iter().map(|clause| line(clause)).collect();
    format!(
        "c ziggusat-proof 1\np cnf {VARIABLES} {}\n{lines}",
        clauses.len()
    )
}

#[test]
fn a_step_of_lrat_must_follow_from_its_hints() {
    let clauses = [vec![1, 2], vec![1, -2], vec![-1, 2, 2], vec![-1, -2]];
    let cases = [
        ("5 1 0 1 2 0\n6 0 5 3 4 0", SOUND),
        ("c note\n\n9 1 0 1 2 0\n9 d 1 2 0\n12 0 9 9 3 4 0", SOUND),
        ("5 1 -1 0 0", "before the empty clause"),
        ("5 0 0", "no conflict"),
        ("5 1 0 1 0", "no conflict"),
        ("5 0 1 2 3 4 0", "clause 1 forces no literal"),
        ("5 1 0 1 2 0\n6 0 3 5 4 0", "clause 3 forces no literal"),
        ("5 1 0 1 2 0\n6 0 6 0", "no clause 6"),
        ("4 d 2 0\n5 1 0 1 2 0", "no clause 2"),
        ("4 1 0 1 2 0", "a clause 4 already"),
        ("5 1 0 -3 1 0", "RAT step"),
        ("5 1 0 1 2 0 7", "the end of the line"),
        ("1 0\n0", "closing 0"),
        ("d 1 0", "the number of a clause"),
    ];
    let sandbox = Sandbox::new();
    for (number, (steps, _)) in cases.iter().enumerate() {
        sandbox.write(&format!("{number}.cnf"), formula(&clauses));
        sandbox.write(&format!("{number}.lrat"), steps);
    }
    for (record, (steps, words)) in sandbox.ask(1, "verify .").iter().zip_eq(cases) {
        let reason = record["reason"].as_str().unwrap();
        assert!(reason.contains(words), "{steps}: {reason}");
    }
}

/// Whether unit propagation, with no watches, refutes the clauses where `clause` is false.
fn propagation_implies(clauses: &[Clause], clause: &[i32]) -> bool {
    let mut falsified = clause.to_vec();
    if clause.iter().any(|literal| clause.contains(&-literal)) {
        return true;
    }
    loop {
        let before = falsified.len();
        for other in clauses {
            let open = other.iter().filter(|literal| !falsified.contains(literal));
            match open.copied().unique().collect_vec()[..] {
                [] => return true,
                [forced] if !falsified.contains(&-forced) => falsified.push(-forced),
                _ => {}
            }
        }
        if falsified.len() == before {
            return false;
        }
    }
}

fn random_clause(length: usize, random: &mut Pcg64) -> Clause {
    let mut clause = Vec::new();
    for _ in 0..length {
        let variable = random.random_range(1..=VARIABLES);
        clause.push(if random.random() { variable } else { -variable });
    }
    clause
}

/// Steps that follow, with a few that may not, and the number of the first line that does not.
fn random_steps(mut clauses: Vec<Clause>, random: &mut Pcg64) -> (String, Option<usize>) {
    let mut steps = Vec::new();
    for _ in 0..100 {
        let step = random_clause(random.random_range(1..=3), random);
        if propagation_implies(&clauses, &step) || random.random_ratio(1, 100) {
            clauses.push(step.clone());
            steps.push(step);
        }
    }
    clauses.truncate(clauses.len() - steps.len());
    steps.push(Vec::new());

    let text = steps.iter().map(|step| line(step)).collect();
    for (number, step) in (1..).zip(steps) {
        if !propagation_implies(&clauses, &step) {
            return (text, Some(number));
        }
        clauses.push(step);
    }
    (text, None)
}

#[test]
fn drat_is_refused_at_the_first_step_that_plain_propagation_refuses() {
    let mut random = Pcg64::seed_from_u64(1);
    let sandbox = Sandbox::new();
    let mut faults = Vec::new();
    for number in 0..200 {
        let mut clauses = (0..34).map(|_| random_clause(3, &mut random)).collect_vec();
        // Every variable is in the formula.
        clauses.push((1..=VARIABLES).collect());
        sandbox.write(&format!("{number}.cnf"), formula(&clauses));
        let (steps, fault) = random_steps(clauses, &mut random);
        sandbox.write(&format!("{number}.drat"), steps);
        faults.push(fault);
    }
    assert!(faults.contains(&None));
    for (record, fault) in sandbox.ask(1, "verify .").iter().zip_eq(faults) {
        let expected = match fault {
            Some(line) => format!(".drat:{line}:1: the clause does not follow"),
            None => SOUND.to_owned(),
        };
        let reason = record["reason"].as_str().unwrap();
        assert!(reason.contains(&expected), "{expected}: {record}");
    }
}

#[test]
fn a_deleted_clause_supports_no_step_of_drat() {
    let sandbox = Sandbox::new();
    let clauses = [vec![1, 2], vec![1, -2], vec![-1, 2], vec![-1, -2]];
    sandbox.write("1.cnf", formula(&clauses));
    for (steps, words) in [
        ("1 0\nd 2 1 0\n0\n", SOUND),
        ("d 2 1 0\n1 0\n0\n", "does not follow"),
    ] {
        sandbox.write("1.drat", steps);
        sandbox
            .expect(1, "ziggusat verify . --json")
            .assert_prints(words);
    }
}
