//! Finding the proofs in a folder: `NAME.cnf` with `NAME.drat` or `NAME.lrat`, each perhaps
//! compressed.

use crate::host::compressed::Compression;
use crate::sat::ProofFormat;
use crate::{Error, Id, Result};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The files of one proof. Half a proof is listed too, so that its loss is noticed.
pub(super) enum ProofFiles {
    Both {
        formula: PathBuf,
        refutation: PathBuf,
        format: ProofFormat,
    },
    OnlyFormula(PathBuf),
    OnlyRefutation(PathBuf),
}

/// The files that share a name.
#[derive(Default)]
struct Namesakes {
    formulas: Vec<PathBuf>,
    refutations: Vec<(PathBuf, ProofFormat)>,
}

/// The folder's proofs: those named by numbers in their order, and then the others by name.
pub(super) fn list(folder: &Path) -> Result<Vec<(Id, ProofFiles)>> {
    let unreadable = |cause| Error::file("read", folder, cause);
    let mut paths = Vec::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        paths.push(entry.map_err(unreadable)?.path());
    }
    paths.sort();

    let mut by_name: BTreeMap<OsString, Namesakes> = BTreeMap::new();
    for path in paths {
        let Some((name, extension)) = name_and_extension(&path) else {
            continue;
        };
        if extension == "cnf" {
            by_name.entry(name).or_default().formulas.push(path);
        } else if let Ok(format) = extension.parse() {
            let namesakes = by_name.entry(name).or_default();
            namesakes.refutations.push((path, format));
        }
    }

    let mut proofs = Vec::new();
    for (name, namesakes) in by_name {
        for files in namesakes.into_proofs() {
            proofs.push((id_of(&name.to_string_lossy()), files));
        }
    }
    proofs.sort_by_key(|(id, _)| match id {
        Id::Number(number) => *number,
        Id::Text(_) => i64::MAX,
    });
    Ok(proofs)
}

impl Namesakes {
    /// Where a file is there both plain and compressed, each of the two is checked.
    fn into_proofs(self) -> Vec<ProofFiles> {
        let mut proofs = Vec::new();
        for formula in &self.formulas {
            if self.refutations.is_empty() {
                proofs.push(ProofFiles::OnlyFormula(formula.clone()));
            }
            for (refutation, format) in &self.refutations {
                proofs.push(ProofFiles::Both {
                    formula: formula.clone(),
                    refutation: refutation.clone(),
                    format: *format,
                });
            }
        }
        if self.formulas.is_empty() {
            for (refutation, _) in self.refutations {
                proofs.push(ProofFiles::OnlyRefutation(refutation));
            }
        }
        proofs
    }
}

/// `week.12` and `cnf` for both `week.12.cnf` and `week.12.cnf.xz`.
fn name_and_extension(path: &Path) -> Option<(OsString, String)> {
    let unpacked = match Compression::of(path) {
        Some(_) => Path::new(path.file_stem()?),
        None => path,
    };
    let extension = unpacked.extension()?.to_str()?.to_ascii_lowercase();
    Some((unpacked.file_stem()?.to_owned(), extension))
}

/// A name that a puzzle's number gives is that number again.
fn id_of(name: &str) -> Id {
    match name.parse::<i64>() {
        Ok(number) if number.to_string() == name => Id::Number(number),
        _ => Id::Text(name.to_owned()),
    }
}
