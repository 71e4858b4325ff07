//! Exported formulas, other people's solvers, and proofs.

use crate::oracle::{self, EXAMPLE, EXAMPLE_ROWS};
use crate::program::{Sandbox, column};
use itertools::{Itertools, iproduct};
use serde_json::json;
use varisat::ExtendFormula;
use ziggusat::npuzzle;
use ziggusat::sat::{self, AtMostOne, Cardinality, Formula};
use ziggusat::towers::{self, Query};

fn text(formula: Result<Formula, ziggusat::Stop>) -> String {
    let mut bytes = Vec::new();
    formula.unwrap().write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The models of a DIMACS text over all its variables, as a solver would print them.
fn models(dimacs: &str) -> impl Iterator<Item = String> + use<> {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(dimacs.as_bytes()).unwrap();
    std::iter::from_fn(move || {
        let model = solver.solve().unwrap().then(|| solver.model().unwrap())?;
        solver.add_clause(&model.iter().map(|&literal| !literal).collect_vec());
        Some(format!(
            "s SATISFIABLE\nv {} 0\n",
            model.iter().map(|literal| literal.to_dimacs()).join(" ")
        ))
    })
}

fn cnf_encodings() -> impl Iterator<Item = towers::Encoding> + Clone {
    towers::Encoding::ALL
        .iter()
        .copied()
        .filter(|encoding| !encoding.is_smt())
}

#[test]
fn an_exported_formula_has_exactly_one_model_for_each_grid() {
    let mut parts = iproduct!(AtMostOne::ALL, Cardinality::ALL, [true, false])
        .collect_vec()
        .into_iter()
        .cycle();
    for ((puzzle, grids), encoding) in iproduct!(oracle::partial_puzzles(9, 5), cnf_encodings()) {
        let (mut options, (at_most_one, cardinality, redundant)) =
            (sat::Options::default(), parts.next().unwrap());
        (options.at_most_one, options.cardinality, options.redundant) =
            (*at_most_one, *cardinality, redundant);
        let dimacs = text(
            towers::Solver::default()
                .encoding(encoding)
                .sat(options.clone())
                .formula(&puzzle, Query::Solve, None)
                .unwrap(),
        );
        let decoder = towers::Decoder::read(dimacs.as_bytes()).unwrap();
        let decoded = models(&dimacs)
            .take(600)
            .map(|answer| decoder.decode(answer.as_bytes()).unwrap().found().unwrap()[0].rows());
        assert_eq!(
            decoded.sorted().collect_vec(),
            grids,
            "{encoding} {options:?}\n{puzzle}"
        );
    }
}

#[test]
fn the_unique_and_ambiguous_queries_ask_what_they_say() {
    for ((puzzle, grids), encoding) in oracle::partial_puzzles(10, 6)
        .into_iter()
        .zip(cnf_encodings().cycle())
    {
        let is_satisfiable = |query| {
            models(&text(
                towers::Solver::default()
                    .encoding(encoding)
                    .formula(&puzzle, query, None)
                    .unwrap(),
            ))
            .next()
            .is_some()
        };
        let share_counts = !grids
            .iter()
            .map(|grid| oracle::clues(grid, puzzle.rules().sums)[..16].to_vec())
            .all_unique();
        assert_eq!(
            (
                is_satisfiable(Query::Unique),
                is_satisfiable(Query::Ambiguous)
            ),
            (grids.len() > 1, share_counts),
            "{puzzle}"
        );
    }
}

#[test]
fn cubes_share_out_the_solutions() {
    let icnf = text(
        towers::Solver::default()
            .formula(&towers::Puzzle::new(4).unwrap(), Query::Solve, Some(10))
            .unwrap(),
    );
    let (cubes, clauses): (Vec<&str>, Vec<&str>) = icnf
        .lines()
        .filter(|line| !line.starts_with(['c', 'p']))
        .partition(|line| line.starts_with('a'));
    let within = |cube: &&str| {
        models(
            &(clauses.join("\n")
                + &cube
                    .split(' ')
                    .filter(|word| !["a", "0"].contains(word))
                    .map(|literal| format!("\n{literal} 0"))
                    .join("")),
        )
        .collect_vec()
    };
    let found = cubes.iter().flat_map(within).collect_vec();
    assert!((10..14).contains(&cubes.len()) && found.len() == 576 && found.iter().all_unique());
}

#[test]
fn a_planning_formula_is_satisfiable_exactly_when_the_depth_is_enough() {
    let boards = [
        ("1 2 3/4 5 6/7 8 0", Some(0)),
        ("1 2 3/4 8 5/7 0 6", Some(3)),
        ("1 2 3/4 8 5/0 7 6", Some(4)),
        ("0 3/2 1", Some(6)),
        ("2 1/3 0", None),
    ];
    for ((board, shortest), &encoding, depth) in iproduct!(boards, npuzzle::Encoding::ALL, 0..12) {
        let dimacs = text(
            npuzzle::Solver::default()
                .encoding(encoding)
                .formula(&board.parse().unwrap(), depth, None)
                .unwrap(),
        );
        let plan = models(&dimacs).next().map(|answer| {
            npuzzle::Decoder::read(dimacs.as_bytes())
                .unwrap()
                .decode(answer.as_bytes())
                .unwrap()
                .found()
                .unwrap()
        });
        assert_eq!(
            plan.map(|plan| plan.moves().len() <= depth),
            shortest.filter(|&shortest| shortest <= depth).map(|_| true),
            "{board} {encoding} {depth}"
        );
    }
}

#[test]
fn decode_refuses_what_does_not_fit() {
    let dimacs = text(
        towers::Solver::default()
            .formula(&EXAMPLE.parse().unwrap(), Query::Solve, None)
            .unwrap(),
    );
    let decoder = towers::Decoder::read(dimacs.as_bytes()).unwrap();
    let answers = [
        ("s SATISFIABLE\nv 1 2 0", "does not satisfy"),
        ("SAT\n1 -1 0", "both true and false"),
        ("SAT\n99999 0", "names variable"),
        ("hello", "no verdict"),
    ];
    for (answer, complaint) in answers {
        assert!(
            decoder
                .decode(answer.as_bytes())
                .unwrap_err()
                .message()
                .contains(complaint),
            "{answer}"
        );
    }
    let cut = &dimacs[..dimacs.len() - 20];
    for (formula, complaint) in [
        (cut, "header promises"),
        (&dimacs.replace("formula 1", "formula 2"), "version 2"),
        ("p cnf 1 1\n1 0", "no comment"),
    ] {
        assert!(
            towers::Decoder::read(formula.as_bytes())
                .unwrap_err()
                .message()
                .contains(complaint),
            "{complaint}"
        );
    }
    assert!(npuzzle::Decoder::read(dimacs.as_bytes()).is_err());
}

#[test]
fn a_broken_or_lying_solver_is_an_error_and_never_impossible() {
    let sandbox = Sandbox::new();
    let scripts = [
        "exit 1",
        "true",
        "echo garbage",
        "echo s UNSATISFIABLE; kill -SEGV $$",
        "echo s SATISFIABLE; echo v 1 2 0; exit 10",
        "echo s UNKNOWN",
    ];
    for script in scripts {
        sandbox.write("solver", script);
        assert_eq!(
            sandbox.ask(2, "towers solve --size 3 --solver-cmd 'sh solver'")[0]["status"],
            "error",
            "{script}"
        );
    }
    assert!(
        sandbox
            .expect(
                2,
                "ziggusat towers solve --size 3 --solver-cmd no-such-solver"
            )
            .err
            .contains("no-such-solver")
    );
    // A false "no" cannot be seen in the answer, but a cross-check or a proof catches it.
    sandbox.write("solver", "echo s UNSATISFIABLE; exit 20");
    sandbox.expect(
        4,
        "ziggusat towers solve --size 3 --solver-cmd 'sh solver' --cross-check",
    );
    sandbox.expect(
        4,
        "ziggusat towers solve --size 3 --solver-cmd 'sh solver' --proof proofs",
    );
    assert_eq!(sandbox.list("proofs"), [""; 0]);
}

#[test]
#[ignore = "needs cadical and minisat"]
fn cadical_and_minisat_solve_every_encoding_and_serve_as_back_ends() {
    let sandbox = Sandbox::new();
    let round_trip = |puzzle: &str, arguments: String| {
        sandbox.expect(10, &format!("ziggusat {puzzle} encode {arguments} -o f.cnf && cadical f.cnf > cadical.out; minisat f.cnf minisat.out"));
        ["cadical.out", "minisat.out"].map(|answer| {
            sandbox
                .ask(0, &format!("{puzzle} decode f.cnf {answer}"))
                .remove(0)
        })
    };
    for encoding in cnf_encodings() {
        assert_eq!(
            column(
                &round_trip("towers", format!("{EXAMPLE} --encoding {encoding}")),
                "grid"
            ),
            json!([EXAMPLE_ROWS, EXAMPLE_ROWS])
        );
    }
    for encoding in npuzzle::Encoding::ALL {
        assert_eq!(
            column(
                &round_trip(
                    "npuzzle",
                    format!("'1 2 3/4 8 5/7 0 6' --depth 4 --encoding {encoding}")
                ),
                "moves"
            ),
            json!(["DLU", "DLU"])
        );
        sandbox.expect(
            10,
            &format!(
                "ziggusat npuzzle encode '8 2 6/4 1 5/0 7 3' --depth 22 --cubes 9 --encoding {encoding} | cadical -q"
            ),
        );
    }
    for command in ["cadical", "'minisat {cnf} {answer}'"] {
        assert_eq!(
            sandbox.ask(0, &format!("towers count --size 3 --solver-cmd {command}"))[0]["count"],
            12
        );
        assert_eq!(
            sandbox.ask(
                0,
                &format!("towers ambiguous --size 4 --solver-cmd {command}")
            )[0]["status"],
            "ambiguous"
        );
    }
}

#[test]
#[ignore = "needs z3"]
fn z3_agrees_about_exported_smtlib() {
    let cases = [
        (format!("{EXAMPLE} --query solve"), "sat"),
        (format!("{EXAMPLE} --query unique"), "unsat"),
        ("--size 3 --query ambiguous".to_owned(), "unsat"),
        ("--size 4 --query ambiguous".to_owned(), "sat"),
    ];
    for ((arguments, verdict), encoding) in iproduct!(
        cases,
        towers::Encoding::ALL
            .iter()
            .filter(|encoding| encoding.is_smt())
    ) {
        assert_eq!(
            Sandbox::new()
                .expect(
                    0,
                    &format!("ziggusat towers encode {arguments} --encoding {encoding} | z3 -in")
                )
                .out
                .trim(),
            verdict
        );
    }
}

#[test]
#[ignore = "needs rate"]
fn an_outside_checker_accepts_the_proof_of_each_no() {
    let claims = [
        (
            0,
            "towers unique <(ziggusat towers generate --size 9 --level extreme --seed 1)",
        ),
        (1, "towers solve --top 3,3,3,0 --bottom 0,0,0,4"),
        (1, "towers ambiguous --size 3"),
        (0, "towers count --size 3"),
        (0, "npuzzle solve '8 6 7/2 5 4/3 0 1'"),
        (0, "npuzzle solve '1 2/0 3'"),
    ];
    for (code, command) in claims {
        let sandbox = Sandbox::new();
        sandbox.ask(code, &format!("{command} --proof proofs"));
        assert!(
            sandbox
                .expect(0, "rate --skip-unit-deletions proofs/1.cnf proofs/1.drat")
                .out
                .contains("s VERIFIED"),
            "{command}"
        );
    }
}
