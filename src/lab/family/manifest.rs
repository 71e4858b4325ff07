//! Adding to a folder's manifest, which has a line for each formula.
//!
//! Lines are only added, each in one write, so several runs can fill one folder at once. A file's
//! name holds its family, scale, seed and answer, so a file that is listed needs no new line.

use super::record::FamilyMember;
use crate::base::schema::Versioned;
use crate::lab::folder::{MANIFEST, read_manifest};
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub(super) struct Manifest {
    path: PathBuf,
    listed_files: Vec<String>,
}

impl Manifest {
    /// Reads the folder's manifest, which need not exist. A file of that name with other lines is
    /// an error, so that nothing is added to it.
    pub fn read(folder: &Path) -> Result<Self> {
        Ok(Self {
            path: folder.join(MANIFEST),
            listed_files: read_manifest(folder)?.into_keys().collect(),
        })
    }

    pub fn add(&mut self, member: &FamilyMember) -> Result<()> {
        if self.listed_files.contains(&member.file) {
            return Ok(());
        }
        append_line(&self.path, &Versioned::new(member, None).to_json())
            .map_err(|cause| Error::file("write", &self.path, cause))?;
        self.listed_files.push(member.file.clone());
        Ok(())
    }
}

fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    // An editor may have left the last line without its line feed.
    let is_line_open = old.last().is_some_and(|&byte| byte != b'\n');
    let separator = if is_line_open { "\n" } else { "" };
    file.write_all(format!("{separator}{line}\n").as_bytes())
}
