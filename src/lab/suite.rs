//! The cases of a benchmark: a built-in suite, a file of puzzles, or formulas.

use super::built_in::{BuiltInSuite, built_in_suites};
use super::case::{Case, Expected, Subject};
use super::finding::Finding;
use super::folder;
use crate::{Budget, Entry, Error, Result, npuzzle, read_text, towers};
use itertools::Itertools;
use serde_json::Value;
use std::fs::File;
use std::path::Path;

/// Cases of one kind.
pub(super) struct Suite {
    pub name: String,
    pub cases: Vec<Case>,
    /// An error for each puzzle or formula that could not be read.
    pub unreadable: Vec<Error>,
}

impl Suite {
    /// The built-in suite of this name, or else the file or folder.
    pub fn load(name: &str, budget: &Budget) -> Result<Self> {
        if let Some(suite) = BuiltInSuite::named(name) {
            return Ok(Self {
                name: name.to_owned(),
                cases: suite.generate(budget)?,
                unreadable: Vec::new(),
            });
        }
        let path = Path::new(name);
        let read = if path.is_dir() {
            folder::read_all(path)?
        } else if !path.is_file() {
            let message = format!("{name} is neither a file, a folder nor a built-in suite");
            let hint = format!("those are {}", built_in_suites().join(", "));
            return Err(Error::input(message).with_hint(hint));
        } else if folder::is_formula(path) {
            vec![folder::read_one(path)]
        } else {
            read_puzzles(path)?
        };
        let (cases, unreadable): (Vec<Case>, Vec<Error>) = read.into_iter().partition_result();
        if cases.is_empty() {
            let is_empty = Error::input(format!("{name} holds no puzzle or formula"));
            return Err(unreadable.into_iter().next().unwrap_or(is_empty));
        }
        Ok(Self {
            name: name_of(path)?,
            cases,
            unreadable,
        })
    }
}

fn name_of(path: &Path) -> Result<String> {
    if !path.is_dir() {
        let stem = path.file_stem().unwrap_or_default();
        return Ok(stem.to_string_lossy().into_owned());
    }
    // A path such as `.` has no name of its own.
    let whole = path.canonicalize();
    let whole = whole.map_err(|cause| Error::file("read", path, cause))?;
    let name = path.file_name().or(whole.file_name()).unwrap_or_default();
    Ok(name.to_string_lossy().into_owned())
}

/// The file holds boards or Towers puzzles, whichever kind can be read from it first.
fn read_puzzles(path: &Path) -> Result<Vec<Result<Case>>> {
    let open = || File::open(path).map_err(|cause| Error::file("read", path, cause));
    let shown = path.display().to_string();
    let text = read_text(open()?).map_err(|error| error.located(Some(&shown), None))?;
    let lines = text.lines().collect_vec();
    let boards = npuzzle::read(text.as_bytes(), npuzzle::ReadOptions::default()).collect_vec();
    let grids =
        towers::read_from(text.as_bytes(), towers::ReadOptions::default(), true).collect_vec();
    let holds_boards = match (first_line(&boards), first_line(&grids)) {
        (Some(board), Some(grid)) => board <= grid,
        (board, _) => board.is_some(),
    };
    Ok(if holds_boards {
        cases(boards, Subject::Npuzzle, &lines, &shown)
    } else {
        let subject = |puzzle: towers::Puzzle| Subject::Towers(puzzle.without_play());
        cases(grids, subject, &lines, &shown)
    })
}

fn first_line<P>(entries: &[Result<Entry<P>>]) -> Option<usize> {
    Some(entries.iter().flatten().next()?.line)
}

fn cases<P>(
    entries: Vec<Result<Entry<P>>>,
    subject: fn(P) -> Subject,
    lines: &[&str],
    file: &str,
) -> Vec<Result<Case>> {
    let case = |entry: Result<Entry<P>>, position: u64| {
        let entry = entry.map_err(|error| error.located(Some(file), None))?;
        let line = lines.get(entry.line - 1).copied().unwrap_or_default();
        let stated =
            stated_in(line).map_err(|error| error.located(Some(file), Some(entry.line)))?;
        Ok(Case {
            id: entry.id.map_or(position.to_string(), |id| id.to_string()),
            subject: subject(entry.puzzle),
            known: stated.map(|finding| Expected {
                finding,
                source: "file",
            }),
            warnings: entry.warnings,
        })
    };
    let numbered = entries.into_iter().zip(1..);
    numbered
        .map(|(entry, position)| case(entry, position))
        .collect()
}

/// The answer that a line of JSON states beside its puzzle.
fn stated_in(line: &str) -> Result<Option<Finding>> {
    let Ok(object) = serde_json::from_str::<Value>(line) else {
        return Ok(None);
    };
    match &object["expected"] {
        Value::Null => {}
        Value::String(words) => return words.parse().map(Some),
        other => return other.to_string().parse().map(Some),
    }
    if let Some(length) = object["optimal"].as_u64() {
        return Ok(Some(Finding::Moves(length as usize)));
    }
    let count = object["solutions"].as_u64();
    Ok(count.map(|count| Finding::Solutions(count.into())))
}
