//! Pattern databases on disk.

use crate::program::{Sandbox, column};

const SOLVE: &str = "npuzzle solve --heuristic pdb '8 6 7/2 5 4/3 0 1' '6 4 7/8 5 0/3 2 1'";

#[test]
fn a_damaged_or_old_table_is_rebuilt_and_never_believed() {
    let sandbox = Sandbox::new();
    sandbox.ask(0, SOLVE);
    let name = format!("cache/{}", sandbox.list("cache")[0]);
    let sound = std::fs::read(sandbox.path(&name)).unwrap();
    let changed = |at: usize| [&sound[..at], &[!sound[at]], &sound[at + 1..]].concat();
    let other =
        std::fs::read(sandbox.path(&format!("cache/{}", sandbox.list("cache")[1]))).unwrap();
    for damaged in [
        Vec::new(),
        sound[..sound.len() / 2].to_vec(),
        changed(8),
        changed(sound.len() - 9),
        [&sound[..], b"!"].concat(),
        other,
    ] {
        sandbox.write(&name, damaged);
        assert_eq!(
            column(&sandbox.ask(0, SOLVE), "length"),
            serde_json::json!([31, 31])
        );
        assert_eq!(std::fs::read(sandbox.path(&name)).unwrap(), sound);
    }
}

#[test]
fn a_cache_that_cannot_be_written_means_a_note_and_tables_in_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("cache", "a file where the folder should be");
    assert!(
        sandbox
            .expect(0, &format!("ziggusat {SOLVE}"))
            .err
            .contains("kept in memory")
    );
    sandbox.expect(2, "ziggusat npuzzle tables build --size 3x3");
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
    sandbox.write("cache/notes.txt", "not a table");
    sandbox.ask(0, "npuzzle tables clear");
    assert_eq!(sandbox.list("cache"), ["notes.txt"]);
}

#[test]
fn large_tables_are_used_once_they_are_built() {
    let sandbox = Sandbox::new();
    let estimate = |flags: &str| {
        sandbox.ask(
            0,
            &format!("npuzzle heuristics {flags} '8 6 7/2 5 4/3 0 1'"),
        )[0]["values"]["pdb"]
            .as_u64()
            .unwrap()
    };
    let usual = estimate("");
    sandbox.ask(0, "npuzzle tables build --size 3x3 --large");
    assert!(usual < 31);
    assert_eq!((estimate(""), estimate("--tables default")), (31, usual));
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_that_cannot_fit_is_refused() {
    let refusal = Sandbox::new()
        .expect(
            2,
            "ulimit -d 300000; ziggusat npuzzle tables build --size 4x4 --large -j 1",
        )
        .err;
    assert!(refusal.contains("MB of memory is free"), "{refusal}");
}

#[test]
fn a_build_saves_tables_that_are_in_memory_but_gone_from_the_folder() {
    let sandbox = Sandbox::new();
    let tables = ziggusat::npuzzle::Tables::in_folder(sandbox.path("cache"));
    for _ in 0..2 {
        assert_eq!(
            tables
                .build(&"1 2 3/4 5 0".parse().unwrap(), &Default::default())
                .unwrap()
                .unwrap()
                .len(),
            2
        );
        sandbox.expect(0, "rm cache/*");
    }
}
