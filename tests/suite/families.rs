//! `bench family`, and compressed formulas.

use crate::program::{Sandbox, column};
use lzma_rust2::XzReader;
use serde_json::{Value, json};
use std::fs::File;
use std::io::read_to_string;
use xxhash_rust::xxh3::xxh3_64;

/// The text of a file, unpacked without the program.
fn unpacked(sandbox: &Sandbox, name: &str) -> String {
    let file = File::open(sandbox.path(name)).unwrap();
    read_to_string(XzReader::new(file, false)).unwrap()
}

fn manifest(sandbox: &Sandbox, folder: &str) -> Vec<Value> {
    let text = sandbox.read(&format!("{folder}/manifest.jsonl"));
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The texts of a family's satisfiable and unsatisfiable formula at the lowest scale.
fn twins(family: &str, seed: u64) -> [String; 2] {
    let sandbox = Sandbox::new();
    let records = sandbox.ask(
        0,
        &format!("bench family {family} --seed {seed} --out-dir f"),
    );
    assert_eq!(column(&records, "expected"), json!(["sat", "unsat"]));
    [0, 1].map(|index| unpacked(&sandbox, records[index]["path"].as_str().unwrap()))
}

fn comment<'a>(formula: &'a str, key: &str) -> &'a str {
    let prefix = format!("c {key} ");
    let mut values = formula
        .lines()
        .filter_map(|line| line.strip_prefix(&prefix));
    values.next().unwrap()
}

fn is_satisfiable(formula: &str) -> bool {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(formula.as_bytes()).unwrap();
    solver.solve().unwrap()
}

#[test]
fn a_solver_agrees_with_the_expected_answers_of_every_family() {
    let families = Sandbox::new().ask(0, "bench family --list");
    assert!(families.len() >= 3);
    for family in families {
        let name = family["name"].as_str().unwrap();
        let [satisfiable, unsatisfiable] = twins(name, 2);
        assert!(is_satisfiable(&satisfiable), "{name}");
        assert!(!is_satisfiable(&unsatisfiable), "{name}");
    }
}

/// Published results name a family, a scale and a seed. The hashes are those of the formulas that
/// `results/families.md` measures, so a change that moves them needs a family with a new name.
#[test]
fn a_seed_keeps_its_formulas() {
    let known: [(&str, [u64; 2]); 3] = [
        ("planning", [0xd2d4_d652_5da8_e098, 0xfce4_6d9a_306c_c809]),
        ("cages", [0xc6d8_20fa_2ef7_2cda, 0x4b2e_5341_5cb3_5392]),
        ("skyline", [0x7d9f_afae_5310_01e6, 0xe427_5149_edf9_1395]),
    ];
    for (family, hashes) in known {
        let formulas = twins(family, 1);
        assert_eq!(
            formulas.map(|text| xxh3_64(text.as_bytes())),
            hashes,
            "{family}"
        );
    }
}

#[test]
fn another_seed_gives_another_puzzle() {
    let ([one, _], [other, _]) = (twins("skyline", 1), twins("skyline", 2));
    assert_ne!(comment(&one, "puzzle"), comment(&other, "puzzle"));
}

#[test]
fn planning_asks_for_the_optimum_and_for_two_moves_fewer() {
    let [satisfiable, unsatisfiable] = twins("planning", 3);
    let board = comment(&satisfiable, "puzzle");
    assert_eq!(board, comment(&unsatisfiable, "puzzle"));
    let solve = format!("npuzzle solve '{board}' --engine astar --heuristic conflict");
    assert_eq!(Sandbox::new().ask(0, &solve)[0]["length"], 26);
    assert_eq!(comment(&satisfiable, "depth"), "26");
    assert_eq!(comment(&unsatisfiable, "depth"), "24");
}

#[test]
fn a_folder_lists_each_of_its_formulas_once() {
    let sandbox = Sandbox::new();
    sandbox.ask(0, "bench family skyline --out-dir f");
    sandbox.write(
        "f/manifest.jsonl",
        sandbox.read("f/manifest.jsonl").trim_end(),
    );
    sandbox.ask(0, "bench family skyline --scale 2 --out-dir f");
    sandbox.ask(0, "bench family skyline --out-dir f");
    let lines = manifest(&sandbox, "f");
    assert_eq!(column(&lines, "scale"), json!([1, 1, 2, 2]));
    let mut files = vec!["manifest.jsonl"];
    for line in &lines {
        let file = line["file"].as_str().unwrap();
        let header = format!("\np cnf {} {}\n", line["variables"], line["clauses"]);
        assert!(unpacked(&sandbox, &format!("f/{file}")).contains(&header));
        files.push(file);
    }
    files.push("skyline.md");
    assert_eq!(sandbox.list("f"), files);
}

#[test]
fn a_request_that_is_unsound_writes_nothing() {
    let sandbox = Sandbox::new();
    for (arguments, message) in [
        ("cages", "--out-dir DIR"),
        ("--out-dir f", "--list"),
        ("cages --list --out-dir f", "takes no name"),
        ("cages --scale 0 --out-dir f", "from 1 to"),
        ("planning --scale 99 --out-dir f", "from 1 to"),
    ] {
        let command = format!("ziggusat bench family {arguments}");
        sandbox.expect(2, &command).assert_says(message);
    }
    assert_eq!(sandbox.list("."), ["tmp"]);

    sandbox.write("tmp/manifest.jsonl", "{\"parcel\": 1}\n");
    sandbox
        .expect(2, "ziggusat bench family cages --out-dir tmp")
        .assert_says("no line of a manifest");
    assert_eq!(sandbox.list("tmp"), ["manifest.jsonl"]);
}

#[test]
fn a_family_that_runs_out_of_time_is_unknown_and_leaves_no_part_of_a_file() {
    let sandbox = Sandbox::new();
    let records = sandbox.ask(
        3,
        "bench family planning --scale 10 --timeout 1e-6 --out-dir f",
    );
    assert_eq!(column(&records, "reason"), json!(["time"]));
    assert!(sandbox.list("f").is_empty());
}

const ENCODE: &str = "ziggusat towers encode --size 4";

#[test]
fn a_formula_is_compressed_as_its_name_says() {
    let sandbox = Sandbox::new();
    let plain = sandbox.expect(0, ENCODE).out;
    let ran = sandbox.expect(0, &format!("{ENCODE} -o a.cnf.XZ && {ENCODE} -o a.cnf.gz"));
    assert_eq!(ran.err, "");
    assert_eq!(unpacked(&sandbox, "a.cnf.XZ"), plain);
    assert_eq!(sandbox.expect(0, "gzip -dc a.cnf.gz").out, plain);
    sandbox
        .expect(0, &format!("{ENCODE} -o a.smt2.gz"))
        .assert_says("promises smtlib");
    sandbox
        .expect(2, &format!("{ENCODE} -o a.pdf.gz"))
        .assert_says("promises");
}

#[test]
fn a_compressed_formula_is_decoded_unless_it_is_damaged() {
    let sandbox = Sandbox::new();
    sandbox.write("answer", "s UNSATISFIABLE\n");
    for name in ["a.cnf.xz", "a.cnf.gz"] {
        sandbox.expect(0, &format!("{ENCODE} -o {name}"));
        sandbox.expect(1, &format!("ziggusat towers decode {name} answer"));
        sandbox.expect(1, &format!("ziggusat towers decode - answer < {name}"));

        // Only the last byte goes, so every clause is still there.
        let mut bytes = std::fs::read(sandbox.path(name)).unwrap();
        sandbox.write("short", &bytes[..bytes.len() - 1]);
        sandbox
            .expect(2, "ziggusat towers decode short answer")
            .assert_says("cut short");

        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        sandbox.write("altered", bytes);
        sandbox.expect(2, "ziggusat towers decode altered answer");
    }
}

#[test]
fn compressed_files_that_are_joined_are_read_to_the_end() {
    let sandbox = Sandbox::new();
    for name in ["a.xz", "a.gz"] {
        sandbox.expect(
            0,
            &format!("ziggusat towers convert --size 3 --to json -o {name}"),
        );
        sandbox.expect(0, &format!("cat {name} {name} > twice"));
        let records = sandbox.ask(0, "towers count twice");
        assert_eq!(column(&records, "count"), json!([12, 12]));
    }
}

#[test]
fn a_folder_of_compressed_formulas_sets_aside_only_a_different_one() {
    let sandbox = Sandbox::new();
    let encode = "ziggusat npuzzle encode '1 2/0 3' --compress xz";
    for depth in [1, 1, 3] {
        sandbox.expect(0, &format!("{encode} --depth {depth} --out-dir f"));
    }
    assert_eq!(sandbox.list("f"), ["1.cnf.xz", "1.cnf.xz.1"]);
    assert_eq!(comment(&unpacked(&sandbox, "f/1.cnf.xz.1"), "depth"), "1");
    sandbox
        .expect(2, &format!("{encode} --depth 1"))
        .assert_says("--compress needs --out-dir");
}
