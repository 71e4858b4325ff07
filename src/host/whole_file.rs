//! Files that appear whole or not at all: a draft is written beside the file, and renamed.

use crate::{Error, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// How the names of unfinished files begin.
pub(crate) const DRAFT_PREFIX: &str = ".ziggusat-draft-";

const BUFFER_BYTES: usize = 64 << 10;

/// A file that takes its name only on [`commit`](Self::commit), so that nobody reads half of it.
///
/// Dropped before that, it leaves nothing behind. Writes are buffered.
///
/// ```
/// use std::io::Write;
/// use ziggusat::WholeFile;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("moves.txt");
/// let mut file = WholeFile::create(&path)?;
/// writeln!(file, "DLU")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert_eq!(std::fs::read_to_string(&path)?, "DLU\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct WholeFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl WholeFile {
    /// Starts a draft beside `path`. A file already there stays as it is until the commit, and
    /// passes on its permissions. If `path` is a link, its target is what is written.
    ///
    /// It is an error if `path` is a folder, a device, a pipe or a read-only file, if its folder
    /// cannot be written, or if the platform has no files, as in a browser.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = link_target(path.as_ref())?;
        let old = path.metadata().ok();
        // Renaming would put a plain file in the place of a device or a pipe.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(Error::file("write", &path, "it is not a plain file"));
        }
        // Renaming needs no right to the file itself.
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(Error::file("write", &path, "it is read-only"));
        }
        // `File` gives the draft the usual permissions, where tempfile's own would be private.
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder_of(&path), |name| File::create_new(name))
            .map_err(|cause| Error::file("write", &path, cause))?;
        if let Some(old) = old {
            // Some file systems have no permissions, and the contents are still wanted there.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Self {
            draft: BufWriter::with_capacity(BUFFER_BYTES, draft),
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
        match draft.persist(path) {
            Ok(_) => Ok(()),
            Err(cause) => Err(Error::file("write", path, cause.error)),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The error for a write to this file that failed.
    pub(crate) fn failure(&self, cause: io::Error) -> Error {
        Error::file("write", &self.path, cause)
    }
}

/// Where a chain of links ends, whether or not there is a file.
fn link_target(path: &Path) -> Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        match target.read_link() {
            Ok(next) => target = folder_of(&target).join(next),
            // It is no link, or any other fault shows when the draft is made.
            Err(_) => return Ok(target),
        }
    }
    Err(Error::file("write", path, "its links form a loop"))
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}
