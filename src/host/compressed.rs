//! Reading and writing xz and gzip, in which collections of formulas are kept.
//!
//! A reader goes by the first bytes, so that it also unpacks a pipe or a renamed file. A writer
//! goes by the file's name.

use crate::base::named::named_enum;
use crate::{Error, Result};
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzReader, XzWriter};
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, IntoInnerError, Read, Write};
use std::path::Path;

/// How the two formats begin. No text in UTF-8 begins so.
const XZ_SIGNATURE: [u8; 2] = [0xfd, b'7'];
const GZ_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// A file's header says how much memory it needs. The highest level of the xz program asks for
/// 65 MiB.
const XZ_MEMORY_KIB: u32 = 256 << 10;

/// The usual level, 6, is many times slower on formulas.
const XZ_LEVEL: u32 = 1;

named_enum! {
    /// The formats of a compressed file. Each has the name of its extension.
    Compression, "compression" {
        /// xz, as the SAT Competition uses.
        Xz = "xz",
        /// gzip.
        Gz = "gz",
    }
}

impl Compression {
    /// The format that a file's name ends in, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }
}

/// Opens a file, and unpacks it if it is compressed.
pub(crate) fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    File::open(path)
        .and_then(unpack)
        .map_err(|cause| Error::file("read", path, cause))
}

/// The source's bytes, unpacked if they are compressed. It waits for the first two.
pub(crate) fn unpack(
    mut source: impl Read + Send + 'static,
) -> io::Result<Box<dyn BufRead + Send>> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    let whole = BufReader::new(Cursor::new(head.clone()).chain(source));
    if head == XZ_SIGNATURE {
        let allows_several_streams = true;
        let reader = XzReader::new_mem_limit(whole, allows_several_streams, XZ_MEMORY_KIB);
        Ok(Unpacker::buffered(reader, Compression::Xz))
    } else if head == GZ_SIGNATURE {
        let reader = MultiGzDecoder::new(whole);
        Ok(Unpacker::buffered(reader, Compression::Gz))
    } else {
        Ok(Box::new(whole))
    }
}

/// A decoder whose errors say that it is the compressed data that is at fault.
struct Unpacker<R> {
    decoder: R,
    format: Compression,
}

impl<R: Read + Send + 'static> Unpacker<R> {
    fn buffered(decoder: R, format: Compression) -> Box<dyn BufRead + Send> {
        Box::new(BufReader::new(Self { decoder, format }))
    }
}

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|cause| {
            let format = self.format;
            let message = match cause.kind() {
                io::ErrorKind::UnexpectedEof => format!("the {format} data is cut short"),
                _ => format!("the {format} data does not unpack: {cause}"),
            };
            io::Error::new(cause.kind(), message)
        })
    }
}

/// A writer that compresses, or passes the bytes on as they are.
pub(crate) enum Packer<W: Write> {
    Plain(W),
    Xz(Box<BufWriter<XzWriter<W>>>),
    Gz(Box<BufWriter<GzEncoder<W>>>),
}

impl<W: Write> Packer<W> {
    pub fn new(inner: W, format: Option<Compression>) -> io::Result<Self> {
        Ok(match format {
            None => Self::Plain(inner),
            Some(Compression::Xz) => {
                let encoder = XzWriter::new(inner, XzOptions::with_preset(XZ_LEVEL))?;
                Self::Xz(Box::new(BufWriter::new(encoder)))
            }
            Some(Compression::Gz) => {
                let encoder = GzEncoder::new(inner, flate2::Compression::default());
                Self::Gz(Box::new(BufWriter::new(encoder)))
            }
        })
    }

    /// Ends the compressed data, which cannot be read without this.
    pub fn finish(self) -> io::Result<W> {
        match self {
            Self::Plain(inner) => Ok(inner),
            Self::Xz(buffer) => emptied(*buffer)?.finish(),
            Self::Gz(buffer) => emptied(*buffer)?.finish(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(inner) => inner,
            Self::Xz(buffer) => buffer,
            Self::Gz(buffer) => buffer,
        }
    }
}

fn emptied<W: Write>(buffer: BufWriter<W>) -> io::Result<W> {
    buffer.into_inner().map_err(IntoInnerError::into_error)
}

impl<W: Write> Write for Packer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl<W: Write> fmt::Debug for Packer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packer").finish_non_exhaustive()
    }
}
