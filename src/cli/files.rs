//! Writing files and folders.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use ziggusat::{Error, ErrorKind, Result, WholeFile};

pub fn file_error(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Environment,
        format!("cannot {verb} {}: {cause}", path.display()),
    )
}

pub fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(|cause| file_error("create", path, cause))
}

/// Opens a device or a pipe, which must be written to and not replaced; `None` for any other path.
pub fn open_device(path: &Path) -> Result<Option<File>> {
    // These stand for a descriptor, even when it is open on a plain file.
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"]
        .iter()
        .any(|name| path.starts_with(name));
    let is_device = is_descriptor || path.metadata().is_ok_and(|file| !file.is_file());
    is_device
        .then(|| File::options().append(true).open(path))
        .transpose()
        .map_err(|cause| file_error("write", path, cause))
}

/// Writes a file whole or not at all.
pub fn write_file(
    path: &Path,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let failure = |cause: io::Error| file_error("write", path, cause);
    if let Some(device) = open_device(path)? {
        let mut device = BufWriter::new(device);
        return content(&mut device)
            .and_then(|()| device.flush())
            .map_err(failure);
    }
    let mut file = WholeFile::create(path)?;
    content(&mut file).map_err(failure)?;
    file.commit()
}
