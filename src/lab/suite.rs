//! The puzzles of a benchmark: from a file, or generated from fixed seeds.

use crate::base::schema::Versioned;
use crate::npuzzle::{self, Board, Goal};
use crate::towers::{self, Level, Puzzle, Recipe};
use crate::{Budget, Entry, Error, Result};
use itertools::Itertools;
use serde::Serialize;
use std::fs::File;
use std::path::Path;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum Subject {
    Towers(Puzzle),
    Npuzzle(Board),
}

pub(super) struct Case {
    pub id: String,
    pub subject: Subject,
    pub warnings: Vec<String>,
}

impl Case {
    /// The puzzle as JSON, by which runs are matched up.
    pub fn object(&self) -> serde_json::Value {
        serde_json::to_value(Versioned::new(&self.subject, None))
            .expect("a puzzle has only plain fields")
    }
}

/// Puzzles of one kind.
pub(super) struct Suite {
    pub name: String,
    pub cases: Vec<Case>,
}

struct BuiltInSuite {
    name: &'static str,
    /// Grid sizes, or lengths of random walks.
    sizes: &'static [usize],
    /// Makes a puzzle from a size and its number among those of that size, unless it is stopped.
    make: fn(usize, u64, &Budget) -> Result<Option<Subject>>,
}

const BUILT_IN: [BuiltInSuite; 5] = [
    BuiltInSuite {
        name: "towers-small",
        sizes: &[4, 5, 6, 7],
        make: all_counts,
    },
    BuiltInSuite {
        name: "towers-large",
        sizes: &[8, 10, 12, 14, 16, 20],
        make: all_counts,
    },
    BuiltInSuite {
        name: "towers-hard",
        sizes: &[6, 7, 8, 9],
        make: unreasonable,
    },
    BuiltInSuite {
        name: "npuzzle-small",
        sizes: &[8, 12, 16, 20],
        make: |moves, index, budget| random_walk(3, moves, index, budget),
    },
    BuiltInSuite {
        name: "npuzzle-large",
        sizes: &[20, 26, 32, 38, 44],
        make: |moves, index, budget| random_walk(4, moves, index, budget),
    },
];
const CASES_PER_SIZE: u64 = 3;
const SEED: u64 = 2026;

/// The names of the suites that are generated instead of read.
pub fn built_in_suites() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|suite| suite.name)
}

fn all_counts(size: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let recipe = Recipe {
        seed: SEED,
        ..Recipe::new(size)
    };
    let grid = recipe.grid(index, budget)?.found();
    Ok(grid.map(|grid| Subject::Towers(grid.edges())))
}

fn unreasonable(size: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let recipe = Recipe {
        seed: SEED,
        level: Some(Level::Unreasonable),
        ..Recipe::new(size)
    };
    let generated = recipe.generate(index, budget)?.found();
    Ok(generated.map(|generated| Subject::Towers(generated.puzzle)))
}

fn random_walk(side: usize, moves: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let solved = Board::solved(side, side, &Goal::BlankLast)?;
    let board = solved
        .walked(moves, SEED + moves as u64, index, budget)?
        .ok();
    Ok(board.map(Subject::Npuzzle))
}

impl Suite {
    /// The built-in suite of this name, or else the file.
    pub fn load(name: &str, budget: &Budget) -> Result<Self> {
        match BUILT_IN.iter().find(|suite| suite.name == name) {
            Some(suite) => Self::generate(suite, budget),
            None => Self::read(Path::new(name)),
        }
    }

    fn generate(suite: &BuiltInSuite, budget: &Budget) -> Result<Self> {
        let mut cases = Vec::new();
        for (&size, index) in suite.sizes.iter().cartesian_product(0..CASES_PER_SIZE) {
            if let Some(subject) = (suite.make)(size, index, budget)? {
                let id = format!("{size}-{}", index + 1);
                cases.push(Case {
                    id,
                    subject,
                    warnings: Vec::new(),
                });
            }
        }
        Ok(Self {
            name: suite.name.to_owned(),
            cases,
        })
    }

    /// The file holds boards if its first puzzle reads as one, and otherwise Towers puzzles.
    fn read(path: &Path) -> Result<Self> {
        let shown = path.display().to_string();
        if !path.is_file() {
            return Err(
                Error::input(format!("{shown} is neither a file nor a built-in suite"))
                    .with_hint(format!("those are {}", built_in_suites().join(", "))),
            );
        }
        let open = || File::open(path).map_err(|cause| Error::file("read", path, cause));
        let mut boards = npuzzle::read(open()?, npuzzle::ReadOptions::default()).peekable();
        let cases = match boards.peek() {
            None => return Err(Error::input(format!("{shown} holds no puzzle"))),
            Some(Ok(_)) => cases(boards, Subject::Npuzzle),
            Some(Err(_)) => cases(
                towers::read(open()?, towers::ReadOptions::default()),
                Subject::Towers,
            ),
        };
        Ok(Self {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            cases: cases.map_err(|error| error.located(Some(&shown), None))?,
        })
    }
}

fn cases<P>(
    entries: impl Iterator<Item = Result<Entry<P>>>,
    subject: fn(P) -> Subject,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (entry, position) in entries.zip(1u64..) {
        let entry = entry?;
        cases.push(Case {
            id: entry.id.map_or(position.to_string(), |id| id.to_string()),
            subject: subject(entry.puzzle),
            warnings: entry.warnings,
        });
    }
    Ok(cases)
}
