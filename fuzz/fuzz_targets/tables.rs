//! The table loader. Whatever is done to a table's file, the search must find a shortest solution.
//!
//! The input's first byte is a signed change to the file's length, and the rest is XORed onto it.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;
use tempfile::TempDir;
use ziggusat::npuzzle::{Board, Heuristic, Solver, Tables};

/// The hardest 3x2 board, and the length of its shortest solution.
const BOARD: &str = "4 5 0/1 2 3";
const SHORTEST: usize = 21;

fn solution_length(folder: &TempDir) -> usize {
    let board: Board = BOARD.parse().unwrap();
    let mut solver = Solver::default()
        .heuristic(Heuristic::Pdb)
        .tables(Tables::in_folder(folder.path()));
    solver.solve(&board).unwrap().found().unwrap().moves().len()
}

/// A folder of tables, with the path and the sound content of one of them.
struct SoundTable {
    folder: TempDir,
    path: PathBuf,
    bytes: Vec<u8>,
}

static SOUND: LazyLock<SoundTable> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    // Solving builds the tables.
    solution_length(&folder);
    let mut files = Tables::in_folder(folder.path()).list().unwrap();
    let path = files.pop().unwrap().path;
    let bytes = std::fs::read(&path).unwrap();
    SoundTable {
        folder,
        path,
        bytes,
    }
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [length_change, changes @ ..] = data else {
        return;
    };
    let length_change = isize::from(*length_change as i8);
    let mut bytes = SOUND.bytes.clone();
    bytes.resize(bytes.len().saturating_add_signed(length_change), 0);
    for (byte, change) in bytes.iter_mut().zip(changes) {
        *byte ^= change;
    }
    std::fs::write(&SOUND.path, bytes).unwrap();
    assert_eq!(solution_length(&SOUND.folder), SHORTEST);
});
