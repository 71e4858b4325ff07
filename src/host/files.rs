//! Opening and writing files and folders, with errors that name them.

use super::compressed::{Compression, Packer};
use super::whole_file::WholeFile;
use crate::{Error, Result};
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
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

/// The path if nothing is there, or else the first free one of `PATH.1`, `PATH.2` and so on.
pub(crate) fn unused_name(path: &Path) -> PathBuf {
    let mut candidate = path.to_owned();
    let mut number = 0;
    while candidate.symlink_metadata().is_ok() {
        number += 1;
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".{number}"));
        candidate = name.into();
    }
    candidate
}

/// Refuses a name that promises a binary or compressed format, for a file that will be plain text.
pub(crate) fn refuse_misleading_name(path: &Path) -> Result<()> {
    const COMPRESSED: &[&str] = &[
        "7z", "br", "bz2", "gz", "lz4", "lzma", "tar", "tgz", "xz", "zip", "zst",
    ];
    const BINARY: &[&str] = &[
        "bmp", "doc", "docx", "eps", "gif", "jpeg", "jpg", "mp4", "npy", "ods", "odt", "parquet",
        "png", "ps", "svgz", "tif", "tiff", "webp", "xls", "xlsx",
    ];
    let extension = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase();
    let hint = if COMPRESSED.contains(&&*extension) {
        "write to a name without it and compress that, or use a pipe"
    } else if extension == "pdf" {
        "only `towers convert` writes PDF, with option `to=pdf`"
    } else if BINARY.contains(&&*extension) {
        "the output is plain text, SVG or PDF: choose a name that says so"
    } else {
        return Ok(());
    };
    let shown = path.display();
    Err(Error::input(format!(
        "the name {shown} promises the .{extension} format, which is not written"
    ))
    .with_hint(hint))
}

/// Output to a path that a user has chosen.
///
/// A plain file is a [`WholeFile`], and is compressed if its name ends in `.xz` or `.gz`. A device
/// or a pipe must not be replaced, so it is written to as the bytes come.
#[derive(Debug)]
pub struct OutputFile {
    output: OpenOutput,
    path: PathBuf,
}

#[derive(Debug)]
enum OpenOutput {
    Plain(Packer<WholeFile>),
    Stream(BufWriter<File>),
}

impl OutputFile {
    /// Opens the device or pipe, or starts a draft of the file. It is an error if the file's name
    /// promises a format that is not written, such as `.pdf` or `.zip`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Self::create_for(path, None)
    }

    /// The same for content whose usual extension is known, such as `pdf`. The name may end in it.
    pub fn create_for(path: impl AsRef<Path>, extension: Option<&str>) -> Result<Self> {
        // These stand for a descriptor, even when it is open on a plain file.
        const DESCRIPTORS: [&str; 3] = ["/dev/stdout", "/dev/stderr", "/dev/fd"];
        let path = path.as_ref();
        let is_descriptor = DESCRIPTORS.iter().any(|name| path.starts_with(name));
        let is_special = path.metadata().is_ok_and(|old| !old.is_file());
        let output = if is_descriptor || is_special {
            let stream = File::options().append(true).open(path);
            OpenOutput::Stream(BufWriter::new(
                stream.map_err(|cause| Error::file("write", path, cause))?,
            ))
        } else {
            OpenOutput::Plain(start_draft(path, extension)?)
        };
        Ok(Self {
            output,
            path: path.to_owned(),
        })
    }

    /// Whether it is a device or a pipe, whose reader sees the bytes before the commit.
    pub fn is_stream(&self) -> bool {
        matches!(self.output, OpenOutput::Stream(_))
    }

    /// Whether it is a terminal, which is no place for bytes that are not text.
    pub fn is_terminal(&self) -> bool {
        match &self.output {
            OpenOutput::Plain(_) => false,
            OpenOutput::Stream(stream) => stream.get_ref().is_terminal(),
        }
    }

    /// Finishes the output. A plain file that is dropped before this leaves nothing behind.
    pub fn commit(self) -> Result<()> {
        match self.output {
            OpenOutput::Plain(packer) => finish_draft(packer, &self.path)?.commit(),
            OpenOutput::Stream(mut stream) => stream
                .flush()
                .map_err(|cause| Error::file("write", &self.path, cause)),
        }
    }

    /// Finishes output that must not replace what is there, and says where it went. A plain file is
    /// called `NAME.partial`, with a number after it if that name is taken.
    pub fn commit_as_partial(self) -> Result<PathBuf> {
        let OpenOutput::Plain(packer) = self.output else {
            let path = self.path.clone();
            return self.commit().map(|()| path);
        };
        let file = finish_draft(packer, &self.path)?;
        let mut name = file.path().as_os_str().to_owned();
        name.push(".partial");
        let path = unused_name(Path::new(&name));
        file.commit_as(&path)?;
        Ok(path)
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.output {
            OpenOutput::Plain(file) => file,
            OpenOutput::Stream(stream) => stream,
        }
    }
}

fn start_draft(path: &Path, extension: Option<&str>) -> Result<Packer<WholeFile>> {
    let compression = Compression::of(path);
    let content_name = match compression {
        // What is inside is named by the rest, as in `week.pdf.gz`.
        Some(_) => path.with_extension(""),
        None => path.to_owned(),
    };
    let is_named_for_content = match (content_name.extension(), extension) {
        (Some(named), Some(usual)) => named.eq_ignore_ascii_case(usual),
        _ => false,
    };
    if !is_named_for_content {
        refuse_misleading_name(&content_name)?;
    }
    Packer::new(WholeFile::create(path)?, compression)
        .map_err(|cause| Error::file("write", path, cause))
}

fn finish_draft(packer: Packer<WholeFile>, path: &Path) -> Result<WholeFile> {
    packer
        .finish()
        .map_err(|cause| Error::file("write", path, cause))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
