//! Finding out, while a file is written anew, whether it will differ from the old one.

use super::compressed;
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

/// A writer that compares what passes through it with an old file, unpacked if need be.
pub(crate) struct Compared<W> {
    inner: W,
    /// The rest of the old file, for as long as the two agree.
    old: Option<Box<dyn BufRead + Send>>,
    has_differed: bool,
    expected: Vec<u8>,
}

impl<W> Compared<W> {
    /// Nothing is compared unless `old` is a plain file. One that cannot be read differs.
    pub fn new(inner: W, old: Option<&Path>) -> Self {
        let opened = old.filter(|path| path.is_file()).map(compressed::open);
        Self {
            inner,
            has_differed: matches!(opened, Some(Err(_))),
            old: opened.and_then(Result::ok),
            expected: Vec::new(),
        }
    }

    pub fn differs_from_old_file(mut self) -> bool {
        match &mut self.old {
            Some(old) => !old.fill_buf().is_ok_and(<[u8]>::is_empty),
            None => self.has_differed,
        }
    }
}

impl<W: Write> Write for Compared<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.inner.write(bytes)?;
        if let Some(old) = &mut self.old {
            self.expected.resize(count, 0);
            if old.read_exact(&mut self.expected).is_err() || self.expected != bytes[..count] {
                self.old = None;
                self.has_differed = true;
            }
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
