//! The puzzles of a benchmark: from a file, or generated from fixed seeds.

use crate::cli::sources::{in_file, open_file};
use crate::cli::usage;
use itertools::Itertools;
use std::path::Path;
use ziggusat::npuzzle::{self, Board, Goal};
use ziggusat::towers::{self, Level, Puzzle, Recipe};
use ziggusat::{Budget, Entry, Result};

#[derive(Clone)]
pub enum Subject {
    Towers(Puzzle),
    Npuzzle(Board),
}

pub struct Case {
    pub suite: String,
    pub id: String,
    pub subject: Subject,
}

impl Case {
    /// The puzzle as JSON, by which runs are matched up.
    pub fn object(&self) -> Result<serde_json::Value> {
        let text = match &self.subject {
            Subject::Towers(puzzle) => towers::Format::Json.write(puzzle, None)?,
            Subject::Npuzzle(board) => npuzzle::Format::Json.write(board, None)?,
        };
        Ok(serde_json::from_str(&text).unwrap_or_default())
    }
}

type Maker = fn(usize, u64, &Budget) -> Result<Option<Subject>>;

/// Each built-in suite's name, its sizes, and how it makes a puzzle from a size and a number.
const BUILT_IN: [(&str, &[usize], Maker); 5] = [
    ("towers-small", &[4, 5, 6, 7], full_counts),
    ("towers-large", &[8, 10, 12, 14, 16, 20], full_counts),
    ("towers-hard", &[6, 7, 8, 9], guessing),
    ("npuzzle-small", &[8, 12, 16, 20], |moves, index, budget| {
        walk(3, moves, index, budget)
    }),
    (
        "npuzzle-large",
        &[20, 26, 32, 38, 44],
        |moves, index, budget| walk(4, moves, index, budget),
    ),
];
const CASES_A_SIZE: u64 = 3;
const SEED: u64 = 2026;

pub fn names() -> String {
    BUILT_IN.iter().map(|suite| suite.0).join(", ")
}

fn full_counts(size: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let mut recipe = Recipe::new(size);
    recipe.seed = SEED;
    Ok(recipe
        .grid(index, budget)?
        .found()
        .map(|grid| Subject::Towers(grid.edges())))
}

fn guessing(size: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let mut recipe = Recipe::new(size);
    (recipe.seed, recipe.level) = (SEED, Some(Level::Unreasonable));
    Ok(recipe
        .generate(index, budget)?
        .found()
        .map(|made| Subject::Towers(made.puzzle)))
}

fn walk(side: usize, moves: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let solved = Board::solved(side, side, &Goal::BlankLast)?;
    Ok(solved
        .walked(moves, SEED + moves as u64, index, budget)?
        .ok()
        .map(Subject::Npuzzle))
}

pub fn load(name: &str, budget: &Budget) -> Result<Vec<Case>> {
    let path = Path::new(name);
    if let Some(&(_, sizes, make)) = BUILT_IN.iter().find(|suite| suite.0 == name) {
        let case = |(&size, index): (&usize, u64)| {
            let subject = make(size, index, budget).transpose()?;
            Some(subject.map(|subject| Case {
                suite: name.to_owned(),
                id: format!("{size}-{}", index + 1),
                subject,
            }))
        };
        return sizes
            .iter()
            .cartesian_product(0..CASES_A_SIZE)
            .filter_map(case)
            .collect();
    }
    if !path.is_file() {
        return Err(
            usage(format!("{name} is neither a file nor a built-in suite"))
                .with_hint(format!("those are {}", names())),
        );
    }
    let mut boards = npuzzle::read(open_file(path)?, npuzzle::ReadOptions::default()).peekable();
    match boards.peek() {
        None => Err(usage(format!("{name} holds no puzzle"))),
        Some(Ok(_)) => cases(path, boards, Subject::Npuzzle),
        Some(Err(_)) => cases(
            path,
            towers::read(open_file(path)?, towers::ReadOptions::default()),
            Subject::Towers,
        ),
    }
}

fn cases<P>(
    path: &Path,
    entries: impl Iterator<Item = Result<Entry<P>>>,
    subject: fn(P) -> Subject,
) -> Result<Vec<Case>> {
    let suite = path.file_stem().unwrap_or_default().to_string_lossy();
    let case = |(entry, position): (Result<Entry<P>>, usize)| {
        let entry = entry.map_err(|error| in_file(path, &error))?;
        Ok(Case {
            suite: suite.to_string(),
            id: entry.id.map_or(position.to_string(), |id| id.to_string()),
            subject: subject(entry.puzzle),
        })
    };
    entries.zip(1..).map(case).collect()
}
