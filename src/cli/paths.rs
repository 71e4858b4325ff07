//! Telling whether two paths name one file, and what a file's name promises.

use std::path::{Path, PathBuf};
use ziggusat::api::Compression;

/// Whether writing one would replace the other. Neither need exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

fn resolved(path: &Path) -> Option<PathBuf> {
    if let Ok(existing) = path.canonicalize() {
        return Some(existing);
    }
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// The format that the extension promises, if it is one that only some commands write. The name of
/// a compressed file promises what is inside.
pub fn promised_format(path: &Path) -> Option<&'static str> {
    if Compression::of(path).is_some() {
        return promised_format(&path.with_extension(""));
    }
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "json" | "jsonl" => Some("json"),
        "svg" => Some("svg"),
        "pdf" => Some("pdf"),
        "cnf" | "icnf" | "dimacs" => Some("dimacs"),
        "smt2" => Some("smtlib"),
        "mzn" => Some("minizinc"),
        "pddl" => Some("pddl"),
        _ => None,
    }
}
