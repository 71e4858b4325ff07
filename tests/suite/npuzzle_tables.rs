//! Pattern databases on disk.

use crate::program::{Sandbox, column};
use serde_json::json;
use ziggusat::Budget;
use ziggusat::npuzzle::{Board, Heuristic, Solver, Tables};

/// Solves the two hardest 3x3 boards, which take 31 moves each.
const SOLVE: &str = "npuzzle solve --heuristic pdb '8 6 7/2 5 4/3 0 1' '6 4 7/8 5 0/3 2 1'";

#[test]
fn a_damaged_or_old_table_is_rebuilt_with_a_note() {
    let sandbox = Sandbox::new();
    sandbox.ask(0, SOLVE);
    let tables = sandbox.list("cache");
    let name = format!("cache/{}", tables[0]);
    let read = |name: &str| std::fs::read(sandbox.path(name)).unwrap();
    let sound = read(&name);
    let with_byte_inverted = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] = !bytes[at];
        bytes
    };
    let cases = [
        ("empty", Vec::new()),
        ("cut short", sound[..sound.len() / 2].to_vec()),
        ("too long", [&sound[..], b"!"].concat()),
        ("of another version", with_byte_inverted(8)),
        ("changed in its bits", with_byte_inverted(sound.len() - 9)),
        ("of another pattern", read(&format!("cache/{}", tables[1]))),
    ];
    for (case, damaged) in cases {
        sandbox.write(&name, &damaged);
        let lengths = column(&sandbox.ask(0, SOLVE), "length");
        assert_eq!(lengths, json!([31, 31]), "{case}");
        assert_eq!(read(&name), sound, "{case}");

        sandbox.write(&name, &damaged);
        let notes = sandbox.expect(0, &format!("ziggusat {SOLVE}")).err;
        assert!(notes.contains("is old or damaged"), "{case}: {notes}");
    }
}

#[test]
fn a_file_that_is_rewritten_or_cut_while_in_use_changes_no_answer() {
    let sandbox = Sandbox::new();
    sandbox.ask(0, SOLVE);
    let tables = Tables::in_folder(sandbox.path("cache"));
    let files = tables.list().unwrap();
    let mut solver = Solver::default().heuristic(Heuristic::Pdb).tables(tables);
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let mut length = || solver.solve(&board).unwrap().found().unwrap().moves().len();
    assert_eq!(length(), 31);
    for file in &files {
        std::fs::write(&file.path, vec![0x55; file.bytes as usize]).unwrap();
    }
    assert_eq!(length(), 31);
    for file in &files {
        std::fs::write(&file.path, "").unwrap();
    }
    assert_eq!(length(), 31);
}

#[test]
fn a_cache_that_cannot_be_written_means_a_note_and_tables_in_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("cache", "a file where the folder should be");
    let notes = sandbox.expect(0, &format!("ziggusat {SOLVE}")).err;
    assert!(notes.contains("kept in memory"), "{notes}");
    sandbox.expect(2, "ziggusat npuzzle tables build --size 3x3");
}

#[test]
#[cfg(unix)]
fn a_missing_folder_has_no_tables_but_one_that_cannot_be_read_is_an_error() {
    let sandbox = Sandbox::new();
    let tables = Tables::in_folder(sandbox.path("cache"));
    assert!(tables.list().unwrap().is_empty());

    // A link to itself cannot be read by any user.
    std::os::unix::fs::symlink("cache", sandbox.path("cache")).unwrap();
    let error = tables.list().unwrap_err();
    assert!(error.message().starts_with("cannot list"), "{error}");
}

#[test]
fn two_processes_may_build_at_once() {
    let sandbox = Sandbox::new();
    let build = "ziggusat npuzzle tables build --size 4x3";
    sandbox.expect(0, &format!("{build} & {build} && wait $!"));
    assert_eq!(sandbox.list("cache").len(), 2);
    assert_eq!(sandbox.expect(0, build).err, "");
}

#[test]
fn turned_boards_and_all_corner_goals_share_one_set() {
    let sandbox = Sandbox::new();
    for family in [
        "3x2",
        "2x3",
        "3x2 --goal blank-first",
        "3x2 --goal '5 4 0 3 2 1'",
    ] {
        sandbox.ask(0, &format!("npuzzle tables build --size {family}"));
    }
    assert_eq!(sandbox.ask(0, "npuzzle tables list").len(), 2);
}

#[test]
fn clearing_deletes_the_tables_and_leaves_other_files() {
    let sandbox = Sandbox::new();
    sandbox.ask(0, "npuzzle tables build --size 3x2");
    sandbox.write("cache/notes.txt", "not a table");
    sandbox.ask(0, "npuzzle tables clear");
    assert_eq!(sandbox.list("cache"), ["notes.txt"]);
}

#[test]
fn large_tables_are_used_once_they_are_built() {
    let sandbox = Sandbox::new();
    let estimate = |flags: &str| {
        let records = sandbox.ask(
            0,
            &format!("npuzzle heuristics {flags} '8 6 7/2 5 4/3 0 1'"),
        );
        records[0]["values"]["pdb"].as_u64().unwrap()
    };
    let with_default_tables = estimate("");
    assert!(with_default_tables < 31);

    // The large 3x3 table holds all eight tiles, so it gives the true distance.
    sandbox.ask(0, "npuzzle tables build --size 3x3 --large");
    assert_eq!(estimate(""), 31);
    assert_eq!(estimate("--tables default"), with_default_tables);
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_that_cannot_fit_is_refused() {
    let script = "ulimit -d 300000; ziggusat npuzzle tables build --size 4x4 --large -j 1";
    let refusal = Sandbox::new().expect(2, script).err;
    assert!(refusal.contains("MB of memory is free"), "{refusal}");
}

#[test]
fn a_build_saves_tables_that_are_in_memory_but_gone_from_the_folder() {
    let sandbox = Sandbox::new();
    let tables = Tables::in_folder(sandbox.path("cache"));
    let board: Board = "1 2 3/4 5 0".parse().unwrap();
    for _ in 0..2 {
        let files = tables.build(&board, &Budget::default()).unwrap().unwrap();
        assert_eq!(files.len(), 2);
        sandbox.expect(0, "rm cache/*");
    }
}
