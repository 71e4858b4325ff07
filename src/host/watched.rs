//! Reading and writing that a budget can stop.

use crate::{Budget, Stop};
use std::io::{self, Read, Write};

/// The budget is checked once for this many bytes.
const BYTES_PER_CHECK: usize = 1 << 16;

/// A reader or writer that fails once the budget is spent.
///
/// Code above it turns that failure into an error of its own, so afterwards
/// [`stop`](Self::stop) must be asked first whether the budget was the cause.
pub(crate) struct Watched<'a, T> {
    inner: T,
    budget: &'a Budget,
    unchecked_bytes: usize,
    stop: Option<Stop>,
}

impl<'a, T> Watched<'a, T> {
    pub fn new(inner: T, budget: &'a Budget) -> Self {
        Self {
            inner,
            budget,
            unchecked_bytes: 0,
            stop: None,
        }
    }

    /// An error if the budget has made a read or a write fail.
    pub fn stop(&self) -> Result<(), Stop> {
        self.stop.map_or(Ok(()), Err)
    }

    /// Moves some bytes, unless the budget is spent.
    fn transfer(&mut self, action: impl FnOnce(&mut T) -> io::Result<usize>) -> io::Result<usize> {
        if self.unchecked_bytes >= BYTES_PER_CHECK {
            if let Err(stop) = self.budget.check() {
                self.stop = Some(stop);
                return Err(io::Error::other(stop.to_string()));
            }
            self.unchecked_bytes = 0;
        }
        let count = action(&mut self.inner)?;
        self.unchecked_bytes += count;
        Ok(count)
    }
}

impl<T: Read> Read for Watched<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.transfer(|inner| inner.read(buffer))
    }
}

impl<T: Write> Write for Watched<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transfer(|inner| inner.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
