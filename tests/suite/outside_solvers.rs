//! Exported formulas, other people's solvers, and proofs.

use crate::oracle::{self, EXAMPLE, EXAMPLE_ROWS};
use crate::program::{Sandbox, column};
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};
use varisat::ExtendFormula;
use ziggusat::npuzzle;
use ziggusat::sat::{self, AtMostOne, Cardinality, Formula};
use ziggusat::towers::{self, Query};

/// The number of Latin squares of order 4.
const GRIDS_OF_ORDER_4: usize = 576;

fn text(formula: ziggusat::Result<Result<Formula, ziggusat::Stop>>) -> String {
    let mut bytes = Vec::new();
    formula.unwrap().unwrap().write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Up to `limit` models of a DIMACS text over all its variables, as a solver would print them.
fn models(dimacs: &str, limit: usize) -> Vec<String> {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(dimacs.as_bytes()).unwrap();
    let mut answers = Vec::new();
    while answers.len() < limit && solver.solve().unwrap() {
        let model = solver.model().unwrap();
        solver.add_clause(&model.iter().map(|&literal| !literal).collect_vec());
        let literals = model.iter().map(|literal| literal.to_dimacs()).join(" ");
        answers.push(format!("s SATISFIABLE\nv {literals} 0\n"));
    }
    answers
}

fn is_satisfiable(dimacs: &str) -> bool {
    !models(dimacs, 1).is_empty()
}

fn cnf_encodings() -> impl Iterator<Item = towers::Encoding> + Clone {
    let encodings = towers::Encoding::ALL.iter().copied();
    encodings.filter(|encoding| !encoding.is_smt())
}

fn every_choice_of_parts() -> Vec<sat::Options> {
    let mut choices = Vec::new();
    for (&at_most_one, &cardinality) in iproduct!(AtMostOne::ALL, Cardinality::ALL) {
        for redundant in [true, false] {
            let mut options = sat::Options::default();
            options.at_most_one = at_most_one;
            options.cardinality = cardinality;
            options.redundant = redundant;
            choices.push(options);
        }
    }
    choices
}

fn example_formula() -> String {
    text(towers::Solver::default().formula(&EXAMPLE.parse().unwrap(), Query::Solve, None))
}

#[test]
fn an_exported_formula_has_exactly_one_model_for_each_grid() {
    let mut parts = every_choice_of_parts().into_iter().cycle();
    for ((puzzle, grids), encoding) in iproduct!(oracle::partial_puzzles(9, 5), cnf_encodings()) {
        let options = parts.next().unwrap();
        let solver = towers::Solver::default()
            .encoding(encoding)
            .sat(options.clone());
        let dimacs = text(solver.formula(&puzzle, Query::Solve, None));
        let decoder = towers::Decoder::read(dimacs.as_bytes()).unwrap();
        let mut decoded = Vec::new();
        for answer in models(&dimacs, grids.len() + 1) {
            let solutions = decoder.decode(answer.as_bytes()).unwrap().found().unwrap();
            decoded.push(solutions[0].rows());
        }
        decoded.sort();
        assert_eq!(decoded, grids, "{encoding} {options:?}\n{puzzle}");
    }
}

#[test]
fn the_unique_and_ambiguous_queries_ask_what_they_say() {
    const COUNTS: usize = 4 * 4;
    let mut encodings = cnf_encodings().cycle();
    for (puzzle, grids) in oracle::partial_puzzles(10, 6) {
        let solver = towers::Solver::default().encoding(encodings.next().unwrap());
        let unique = text(solver.formula(&puzzle, Query::Unique, None));
        assert_eq!(is_satisfiable(&unique), grids.len() > 1, "{puzzle}");

        let mut counts = grids
            .iter()
            .map(|grid| oracle::clues(grid, puzzle.rules().sums)[..COUNTS].to_vec());
        let ambiguous = text(solver.formula(&puzzle, Query::Ambiguous, None));
        assert_eq!(is_satisfiable(&ambiguous), !counts.all_unique(), "{puzzle}");
    }
}

#[test]
fn cubes_share_out_the_solutions() {
    let puzzle = towers::Puzzle::new(4).unwrap();
    let icnf = text(towers::Solver::default().formula(&puzzle, Query::Solve, Some(10)));
    let (cubes, clauses): (Vec<&str>, Vec<&str>) = icnf
        .lines()
        .filter(|line| !line.starts_with(['c', 'p']))
        .partition(|line| line.starts_with('a'));
    assert!((10..14).contains(&cubes.len()));

    let mut found = Vec::new();
    for cube in cubes {
        let mut dimacs = clauses.join("\n");
        for literal in cube.split(' ').filter(|word| !["a", "0"].contains(word)) {
            dimacs += &format!("\n{literal} 0");
        }
        found.extend(models(&dimacs, GRIDS_OF_ORDER_4));
    }
    assert_eq!(found.len(), GRIDS_OF_ORDER_4);
    assert!(found.iter().all_unique());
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
        let case = format!("{board} {encoding} {depth}");
        let solver = npuzzle::Solver::default().encoding(encoding);
        let dimacs = text(solver.formula(&board.parse().unwrap(), depth, None));
        let answer = models(&dimacs, 1).pop();
        let is_enough = shortest.is_some_and(|shortest| shortest <= depth);
        assert_eq!(answer.is_some(), is_enough, "{case}");
        if let Some(answer) = answer {
            let decoder = npuzzle::Decoder::read(dimacs.as_bytes()).unwrap();
            let plan = decoder.decode(answer.as_bytes()).unwrap().found().unwrap();
            assert!(plan.moves().len() <= depth, "{case}");
        }
    }
}

#[test]
fn decode_refuses_an_answer_that_does_not_fit() {
    let decoder = towers::Decoder::read(example_formula().as_bytes()).unwrap();
    let answers = [
        ("s SATISFIABLE\nv 1 2 0", "does not satisfy"),
        ("SAT\n1 -1 0", "both true and false"),
        ("SAT\n99999 0", "names variable"),
        ("UNSAT\nSAT", "two verdicts"),
        ("hello", "no verdict"),
    ];
    for (answer, complaint) in answers {
        let error = decoder.decode(answer.as_bytes()).unwrap_err();
        assert!(error.message().contains(complaint), "{error}");
    }
}

#[test]
fn decode_refuses_a_formula_that_is_damaged_or_not_its_own() {
    let dimacs = example_formula();
    let formulas = [
        (&dimacs[..dimacs.len() - 20], "header promises"),
        (&dimacs.replace("formula 1", "formula 2"), "version 2"),
        ("p cnf 1 1\n1 0", "no comment"),
    ];
    for (formula, complaint) in formulas {
        let error = towers::Decoder::read(formula.as_bytes()).unwrap_err();
        assert!(error.message().contains(complaint), "{error}");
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
        "echo s UNSATISFIABLE; exit 10",
    ];
    for script in scripts {
        sandbox.write("solver", script);
        let records = sandbox.ask(2, "towers solve --size 3 --solver-cmd 'sh solver'");
        assert_eq!(records[0]["status"], "error", "{script}");
    }
    let missing = "ziggusat towers solve --size 3 --solver-cmd no-such-solver";
    assert!(sandbox.expect(2, missing).err.contains("no-such-solver"));
}

#[test]
fn a_cross_check_or_a_proof_catches_a_false_no() {
    let sandbox = Sandbox::new();
    sandbox.write("solver", "echo s UNSATISFIABLE; exit 20");
    let solve = "ziggusat towers solve --size 3 --solver-cmd 'sh solver'";
    sandbox.expect(4, &format!("{solve} --cross-check"));
    let caught = sandbox.expect(4, &format!("{solve} --proof proofs"));
    caught.assert_says("the solver `sh solver` said that the puzzle has no solution");
    assert!(!caught.err.contains("bug in ziggusat"));
    assert!(sandbox.list("proofs").is_empty());
}

#[test]
fn cadicals_own_variables_change_no_answer_and_no_proof() {
    let commands = "ziggusat towers solve --size 5 --all --limit 9 --engine sat --solver cadical
        ziggusat npuzzle solve '1 2 3/4 8 5/0 7 6' --proof proofs; cat proofs/*";
    let usual = Sandbox::new().expect(0, &format!("set -e; {commands}"));
    let settings = "FACTOR=1 FACTORCHECK=2 CHECK=1 CHECKFROZEN=1 PHASE=0 SHUFFLE=1 LRAT=1 \
                    REPORT=1 VERBOSE=3 STATS=1 API_TRACE=trace";
    let mut script = "set -e; ".to_owned();
    for setting in settings.split_whitespace() {
        script += &format!("export CADICAL_{setting}; ");
    }
    let sandbox = Sandbox::new();
    let ran = sandbox.expect(0, &(script + commands));
    assert_eq!((ran.out, ran.err), (usual.out, usual.err));
    assert!(!sandbox.path("trace").exists());
}

/// Encodes a puzzle, and decodes the answers of CaDiCaL and of MiniSat.
fn decoded_answers(puzzle: &str, arguments: &str) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &format!("ziggusat {puzzle} encode {arguments} -o f.cnf"));
    sandbox.expect(10, "cadical f.cnf > cadical.out");
    sandbox.expect(10, "minisat f.cnf minisat.out");
    let mut records = sandbox.ask(0, &format!("{puzzle} decode f.cnf cadical.out"));
    records.extend(sandbox.ask(0, &format!("{puzzle} decode f.cnf minisat.out")));
    records
}

#[test]
#[ignore = "needs cadical and minisat"]
fn cadical_and_minisat_solve_every_encoding() {
    for encoding in cnf_encodings() {
        let records = decoded_answers("towers", &format!("{EXAMPLE} --encoding {encoding}"));
        assert_eq!(
            column(&records, "grid"),
            json!([EXAMPLE_ROWS, EXAMPLE_ROWS])
        );
    }
    for encoding in npuzzle::Encoding::ALL {
        let arguments = format!("'1 2 3/4 8 5/7 0 6' --depth 4 --encoding {encoding}");
        let records = decoded_answers("npuzzle", &arguments);
        assert_eq!(column(&records, "moves"), json!(["DLU", "DLU"]));

        let cubes = "ziggusat npuzzle encode '8 2 6/4 1 5/0 7 3' --depth 22 --cubes 9";
        Sandbox::new().expect(10, &format!("{cubes} --encoding {encoding} | cadical -q"));
    }
}

#[test]
#[ignore = "needs cadical, clasp and minisat"]
fn cadical_clasp_and_minisat_serve_as_back_ends() {
    let sandbox = Sandbox::new();
    for command in ["cadical", "clasp", "'minisat {cnf} {answer}'"] {
        let records = sandbox.ask(0, &format!("towers count --size 3 --solver-cmd {command}"));
        assert_eq!(records[0]["count"], 12);
        let records = sandbox.ask(
            0,
            &format!("towers ambiguous --size 4 --solver-cmd {command}"),
        );
        assert_eq!(records[0]["status"], "ambiguous");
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
    let encodings = towers::Encoding::ALL
        .iter()
        .filter(|encoding| encoding.is_smt());
    for ((arguments, verdict), encoding) in iproduct!(cases, encodings) {
        let script = format!("ziggusat towers encode {arguments} --encoding {encoding} | z3 -in");
        let ran = Sandbox::new().expect(0, &script);
        assert_eq!(ran.out.trim(), verdict, "{script}");
    }
}

#[test]
#[ignore = "needs cvc5"]
fn a_strict_reader_takes_every_script_and_gives_a_model() {
    let mut puzzles: Vec<towers::Puzzle> = Vec::new();
    let variants = [
        "",
        r#","sums":true"#,
        r#","diagonals":true"#,
        r#","parks":1"#,
        r#","parks":2"#,
    ];
    for (size, variant) in iproduct!(0..=3, variants) {
        // Some sizes are too small for parks.
        if let Ok(puzzle) = format!(r#"{{"n":{size}{variant}}}"#).parse() {
            puzzles.push(puzzle);
        }
    }
    assert!(puzzles.len() >= 15);
    for with_clues in [
        r#"{"n":1,"top":[1]}"#,
        r#"{"n":2,"sums":true,"top":[3,2]}"#,
        EXAMPLE,
    ] {
        puzzles.push(with_clues.parse().unwrap());
    }
    let encodings = towers::Encoding::ALL
        .iter()
        .filter(|encoding| encoding.is_smt());
    let sandbox = Sandbox::new();
    for (puzzle, &encoding, &query) in iproduct!(&puzzles, encodings, Query::ALL) {
        let dimacs = text(towers::Solver::default().formula(puzzle, query, None));
        let solver = towers::Solver::default().encoding(encoding);
        let mut script = solver.smtlib(puzzle, query).unwrap().unwrap();
        let mut verdict = "unsat";
        if is_satisfiable(&dimacs) {
            verdict = "sat";
            script += "(get-model)\n";
        }
        sandbox.write("script.smt2", &script);
        let ran = sandbox.run("cvc5 --strict-parsing script.smt2");
        let case = format!("{}{}\n{script}", ran.out, ran.err);
        assert_eq!(ran.out.lines().next(), Some(verdict), "{case}");
        assert!(!ran.out.contains("error") && ran.err.is_empty(), "{case}");
    }
}
