//! The clauses of every encoding are pinned by a digest.
//!
//! `verify` makes a stored proof's formula again and compares it clause by clause. So a change to
//! the clauses, to their order or to the numbering of variables rejects the proofs that users have
//! stored. A better encoding therefore gets a new name, and its own line in the file of digests.

use crate::program::root;
use itertools::iproduct;
use xxhash_rust::xxh3::Xxh3;
use ziggusat::sat::{AtMostOne, Cardinality, Formula, Options};
use ziggusat::towers::Query;
use ziggusat::{Result, Stop, npuzzle, towers};

const DIGESTS: &str = "tests/stored/digests.txt";

const PUZZLES: [&str; 4] = [
    "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2",
    r#"{"n": 4, "sums": true, "top": [7, 0, 4, 0], "left": [0, 10, 0, 5], "diagonals": true}"#,
    r#"{"n": 4, "parks": 1, "boxes": [2, 2], "right": [0, 2, 3, 0],
        "grid": [[-1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 2, 0], [0, 0, 0, 0]]}"#,
    r#"{"n": 5, "parks": 2, "sums": true, "bottom": [3, 0, 6, 0, 4]}"#,
];

/// Between them they have every operation of the language.
const CONSTRAINTS: [&str; 8] = [
    "r1c1 + r1c2 - r2c1 < 2 * r3c3",
    "r1c1 * r2c2 mod 3 != abs(r4c4 - r3c1) div 2",
    "min(r1c1, r2c3) <= max(top) - product(row(grid, 2)) div 12",
    r"r1c1 in {1, 3} \/ not (left[2] in 2..3) /\ r4c1 >= r4c2",
    "(r1c1 = 2 -> r2c2 > 1) <-> if r3c3 = 1 then r1c4 else bottom[3] endif = 2",
    "all_different([grid[i, i] | i in 1..n])",
    "forall(i in 1..n)(exists(j in 1..n where j != i)(visible(col(grid, i), j)))",
    "seen(reverse([grid[i, i] | i in 1..n])) + sum(right) = 11",
];

const BOARDS: [(&str, usize); 4] = [
    ("1 2/0 3", 0),
    ("4 1 3/7 2 6/0 5 8", 10),
    ("5 4 3/2 1 0", 13),
    ("1 2 4 3/5 6 8 7/9 10 0 11/13 14 15 12", 14),
];

/// Each part of an encoding is in one of these.
fn parts() -> Vec<Options> {
    let mut all = Vec::new();
    for (at_most_one, cardinality, redundant) in [
        (AtMostOne::Pairwise, Cardinality::Sequential, true),
        (AtMostOne::Sequential, Cardinality::Totalizer, true),
        (AtMostOne::Commander, Cardinality::Sequential, false),
        (AtMostOne::Product, Cardinality::Totalizer, false),
    ] {
        let mut options = Options::default();
        options.at_most_one = at_most_one;
        options.cardinality = cardinality;
        options.redundant = redundant;
        all.push(options);
    }
    all
}

fn add_clauses(digest: &mut Xxh3, formula: Result<Result<Formula, Stop>>) {
    let mut text = Vec::new();
    formula.unwrap().unwrap().write(&mut text).unwrap();
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        if !line.starts_with(b"c") {
            digest.update(line);
        }
    }
}

fn towers_digest(encoding: towers::Encoding, puzzles: &[towers::Puzzle]) -> u64 {
    let mut digest = Xxh3::new();
    for (options, puzzle, query) in iproduct!(parts(), puzzles, [Query::Solve, Query::Ambiguous]) {
        let solver = towers::Solver::default().encoding(encoding).sat(options);
        add_clauses(&mut digest, solver.formula(puzzle, query, None));
    }
    digest.digest()
}

fn planning_digest(encoding: npuzzle::Encoding) -> u64 {
    let mut digest = Xxh3::new();
    for (options, (board, depth)) in iproduct!(parts(), BOARDS) {
        let solver = npuzzle::Solver::default().encoding(encoding).sat(options);
        add_clauses(
            &mut digest,
            solver.formula(&board.parse().unwrap(), depth, None),
        );
    }
    digest.digest()
}

#[test]
fn no_encoding_changes_its_clauses_since_stored_proofs_rest_on_them() {
    let puzzles = PUZZLES.map(|text| text.parse().unwrap());
    let mut constrained = [towers::Puzzle::new(4).unwrap()];
    for constraint in CONSTRAINTS {
        constrained[0].constrain(constraint).unwrap();
    }
    let mut lines = Vec::new();
    for &encoding in towers::Encoding::ALL {
        if !encoding.is_smt() {
            let digest = towers_digest(encoding, &puzzles);
            lines.push(format!("towers {encoding} {digest:016x}"));
            let digest = towers_digest(encoding, &constrained);
            lines.push(format!("constraints {encoding} {digest:016x}"));
        }
    }
    for &encoding in npuzzle::Encoding::ALL {
        lines.push(format!(
            "npuzzle {encoding} {:016x}",
            planning_digest(encoding)
        ));
    }
    lines.sort();

    let stored = std::fs::read_to_string(root().join(DIGESTS)).unwrap();
    assert!(
        stored.lines().eq(&lines),
        "{DIGESTS} may gain lines for a new encoding, but none may change. Today's are:\n{}",
        lines.join("\n")
    );
}
