//! A folder of DIMACS files, and the manifest that gives their answers.

use super::case::{Case, Expected, FormulaFile, Subject};
use super::finding::Finding;
use crate::{Error, Result, read_text};
use indexmap::IndexMap;
use serde::Deserialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use xxhash_rust::xxh3::Xxh3;

pub(super) const MANIFEST: &str = "manifest.jsonl";
const EXTENSIONS: [&str; 3] = [".cnf", ".cnf.xz", ".cnf.gz"];

/// What a benchmark needs of a line of a manifest.
#[derive(Default, Deserialize)]
pub(super) struct ManifestLine {
    file: String,
    expected: Option<String>,
    scale: Option<usize>,
}

pub(super) fn is_formula(path: &Path) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    EXTENSIONS.iter().any(|extension| name.ends_with(extension))
}

/// The files that the manifest lists, and then the folder's other formulas by name.
pub(super) fn read_all(folder: &Path) -> Result<Vec<Result<Case>>> {
    let cannot_read = |cause| Error::file("read", folder, cause);
    let manifest = read_manifest(folder)?;
    let mut unlisted = Vec::new();
    for entry in folder.read_dir().map_err(cannot_read)? {
        let path = entry.map_err(cannot_read)?.path();
        if is_formula(&path) && !manifest.contains_key(&file_name(&path)) {
            unlisted.push(path);
        }
    }
    unlisted.sort();
    let mut cases = Vec::new();
    for line in manifest.values() {
        cases.push(case(&folder.join(&line.file), line.file.clone(), line));
    }
    for path in unlisted {
        cases.push(case(&path, file_name(&path), &ManifestLine::default()));
    }
    Ok(cases)
}

/// One formula, with what a manifest beside it says.
pub(super) fn read_one(path: &Path) -> Result<Case> {
    let mut manifest = read_manifest(path.parent().unwrap_or(Path::new("")))?;
    let name = file_name(path);
    let line = manifest.swap_remove(&name).unwrap_or_default();
    case(path, name, &line)
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// The manifest's lines by their files. There are none if the folder has no manifest.
pub(super) fn read_manifest(folder: &Path) -> Result<IndexMap<String, ManifestLine>> {
    let path = folder.join(MANIFEST);
    let mut manifest = IndexMap::new();
    if !path.exists() {
        return Ok(manifest);
    }
    let shown = path.display().to_string();
    let file = File::open(&path).map_err(|cause| Error::file("read", &path, cause))?;
    let text = read_text(file).map_err(|error| error.located(Some(&shown), None))?;
    for (line, number) in text.lines().zip(1..) {
        if line.trim().is_empty() {
            continue;
        }
        let line: ManifestLine = serde_json::from_str(line).map_err(|cause| {
            Error::input(format!(
                "{shown}:{number}: this is no line of a manifest: {cause}"
            ))
        })?;
        manifest.insert(line.file.clone(), line);
    }
    Ok(manifest)
}

fn case(path: &Path, name: String, line: &ManifestLine) -> Result<Case> {
    let shown = path.display().to_string();
    if !path.is_file() {
        return Err(Error::input(format!("there is no file {shown}")));
    }
    let known = match line.expected.as_deref() {
        None | Some("unknown") => None,
        Some(words) => {
            let finding = words.parse::<Finding>();
            Some(Expected {
                finding: finding.map_err(|error| error.located(Some(&shown), None))?,
                source: "file",
            })
        }
    };
    let hash = hash(path).map_err(|cause| Error::file("read", path, cause))?;
    Ok(Case {
        id: name.clone(),
        subject: Subject::Formula(FormulaFile {
            file: name,
            xxh3: format!("{hash:016x}"),
            path: path.to_owned(),
            scale: line.scale,
        }),
        known,
        warnings: Vec::new(),
    })
}

fn hash(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::new(File::open(path)?);
    let mut hasher = Xxh3::new();
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.digest());
        }
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
}
