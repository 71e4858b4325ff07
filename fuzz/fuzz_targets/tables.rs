//! The table loader. The input is laid over a sound file, and the search must still find the shortest solution.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use tempfile::TempDir;
use ziggusat::npuzzle::{Board, Heuristic, Solver, Tables};

fn length(folder: &TempDir) -> usize {
    let board: Board = "4 5 0/1 2 3".parse().unwrap();
    let mut solver = Solver::default()
        .heuristic(Heuristic::Pdb)
        .tables(Tables::in_folder(folder.path()));
    solver.solve(&board).unwrap().found().unwrap().moves().len()
}

static SOUND: LazyLock<(TempDir, PathBuf, Vec<u8>)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    length(&folder);
    let path = Tables::in_folder(folder.path())
        .list()
        .unwrap()
        .pop()
        .unwrap()
        .path;
    let bytes = std::fs::read(&path).unwrap();
    (folder, path, bytes)
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (folder, path, sound) = &*SOUND;
    let [cut, changes @ ..] = data else { return };
    let mut bytes = sound.clone();
    bytes.resize(sound.len().saturating_add_signed((*cut as i8).into()), 0);
    bytes
        .iter_mut()
        .zip(changes)
        .for_each(|(byte, change)| *byte ^= change);
    std::fs::write(path, bytes).unwrap();
    assert_eq!(length(folder), 21);
});
