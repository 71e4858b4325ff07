//! Opening and writing files and folders, with errors that name them.

use super::whole_file::WholeFile;
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub(crate) fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(|cause| Error::file("create", path, cause))
}

/// Writes a file whole or not at all.
pub(crate) fn write_file(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut file = OutputFile::create(path)?;
    content(&mut file).map_err(|cause| Error::file("write", path, cause))?;
    file.commit()
}

/// Output to a path that a user has chosen.
///
/// A plain file is a [`WholeFile`]. A device or a pipe must not be replaced, so it is written to as
/// the bytes come.
#[derive(Debug)]
pub struct OutputFile {
    target: Target,
    path: PathBuf,
}

#[derive(Debug)]
enum Target {
    Plain(WholeFile),
    Stream(BufWriter<File>),
}

impl OutputFile {
    /// Opens the device or pipe, or starts a draft of the file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        // These stand for a descriptor, even when it is open on a plain file.
        const DESCRIPTORS: [&str; 3] = ["/dev/stdout", "/dev/stderr", "/dev/fd"];
        let path = path.as_ref();
        let is_descriptor = DESCRIPTORS.iter().any(|name| path.starts_with(name));
        let is_special = path.metadata().is_ok_and(|old| !old.is_file());
        let target = if is_descriptor || is_special {
            let stream = File::options().append(true).open(path);
            Target::Stream(BufWriter::new(
                stream.map_err(|cause| Error::file("write", path, cause))?,
            ))
        } else {
            Target::Plain(WholeFile::create(path)?)
        };
        Ok(Self {
            target,
            path: path.to_owned(),
        })
    }

    /// Whether it is a device or a pipe, whose reader sees the bytes before the commit.
    pub fn is_stream(&self) -> bool {
        matches!(self.target, Target::Stream(_))
    }

    /// Finishes the output. A plain file that is dropped before this leaves nothing behind.
    pub fn commit(self) -> Result<()> {
        match self.target {
            Target::Plain(file) => file.commit(),
            Target::Stream(mut stream) => stream
                .flush()
                .map_err(|cause| Error::file("write", &self.path, cause)),
        }
    }

    /// The same, but a plain file takes another name in the same folder.
    pub fn commit_as(self, path: impl AsRef<Path>) -> Result<()> {
        match self.target {
            Target::Plain(file) => file.commit_as(path),
            Target::Stream(_) => self.commit(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.target {
            Target::Plain(file) => file,
            Target::Stream(stream) => stream,
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
