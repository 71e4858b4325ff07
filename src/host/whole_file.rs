//! Files that appear whole or not at all.

use crate::{Error, Result};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file that takes its name only on [`commit`](Self::commit). Dropped before that, it leaves nothing behind.
#[derive(Debug)]
pub struct WholeFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl WholeFile {
    /// Starts a draft beside `path`. A file already there stays as it is until the commit.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        // Writing through a link replaces its target, not the link.
        let path = path
            .as_ref()
            .canonicalize()
            .unwrap_or_else(|_| path.as_ref().to_owned());
        // Renaming would put a plain file in the place of a device or a pipe.
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return Err(Error::file("write", &path, "it is not a plain file"));
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, |name| std::fs::File::create_new(name))
            .map_err(|cause| Error::file("write", &path, cause))?;
        if let Ok(old) = path.metadata() {
            // Best effort: some file systems have no permissions.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Self {
            draft: BufWriter::with_capacity(1 << 16, draft),
            path,
        })
    }

    /// Gives the finished file its name.
    pub fn commit(self) -> Result<()> {
        let path = self.path.clone();
        self.commit_as(path)
    }

    /// Gives the finished file another name in the same folder.
    pub fn commit_as(self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let draft = self
            .draft
            .into_inner()
            .map_err(|cause| Error::file("write", path, cause.error()))?;
        draft
            .persist(path)
            .map(drop)
            .map_err(|cause| Error::file("write", path, cause.error))
    }

    pub(crate) fn failure(&self, cause: io::Error) -> Error {
        Error::file("write", &self.path, cause)
    }
}

/// How the names of unfinished files begin.
pub(crate) const DRAFT_PREFIX: &str = ".ziggusat-draft-";

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
