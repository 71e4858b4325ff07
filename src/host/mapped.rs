//! Memory that the operating system maps: whole files, and copies of data on huge pages.
//!
//! Both only save time, so a caller must be able to do without them. On WebAssembly, which maps
//! nothing, the constructors give `None`.

pub(crate) use platform::{HugePageCopy, MappedFile};

#[cfg(not(target_family = "wasm"))]
mod platform {
    use bytemuck::Pod;
    use memmap2::{Mmap, MmapMut, MmapOptions};
    use std::fs::File;
    use std::io;
    use std::marker::PhantomData;
    use std::ops::Range;
    use std::path::Path;

    /// The size of a huge page on the usual machines.
    const HUGE_PAGE_BYTES: usize = 2 << 20;
    /// Data of up to this size covers too few ordinary pages to gain from huge ones.
    const SMALL_BYTES: usize = HUGE_PAGE_BYTES / 8;

    /// A whole file, mapped for reading.
    pub(crate) struct MappedFile(Mmap);

    impl MappedFile {
        /// Maps a file and reads it in. It must be one that is only ever replaced by renaming, as
        /// a `WholeFile` is, and never changed in place.
        pub(crate) fn open(path: &Path) -> io::Result<Option<Self>> {
            let file = File::open(path)?;
            // SAFETY: renaming or deleting a file leaves the mapped bytes as they are.
            let map = unsafe { MmapOptions::new().populate().map(&file) }?;
            Ok(Some(Self(map)))
        }

        pub(crate) fn bytes(&self) -> &[u8] {
            &self.0
        }

        /// Lets the system take back the memory. A later read fetches the bytes again.
        pub(crate) fn release_memory(&self) {
            // If the system declines, the pages only stay in memory, so its error is of no use.
            #[cfg(unix)]
            // SAFETY: the mapping is read-only and backed by a file, so its bytes stay the same.
            let _ = unsafe { self.0.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }

    /// A copy of a slice on huge pages. Reads that land all over a large table would mostly miss
    /// the TLB on ordinary pages.
    pub(crate) struct HugePageCopy<T> {
        memory: MmapMut,
        /// Where the copy is. It starts at the boundary of a huge page.
        used: Range<usize>,
        item: PhantomData<T>,
    }

    impl<T: Pod> HugePageCopy<T> {
        /// `None` if the data is too small to gain from huge pages, or if the system has none or
        /// no memory to spare. The original serves in each case, so none is an error.
        pub(crate) fn of(data: &[T]) -> Option<Self> {
            let bytes: &[u8] = bytemuck::cast_slice(data);
            if bytes.len() <= SMALL_BYTES {
                return None;
            }
            // The extra page leaves room to align the start.
            let length = bytes.len().next_multiple_of(HUGE_PAGE_BYTES) + HUGE_PAGE_BYTES;
            let mut memory = MmapMut::map_anon(length).ok()?;
            ask_for_huge_pages(&memory).ok()?;
            let start = memory.as_ptr().align_offset(HUGE_PAGE_BYTES);
            let used = start..start + bytes.len();
            memory[used.clone()].copy_from_slice(bytes);
            Some(Self {
                memory,
                used,
                item: PhantomData,
            })
        }

        pub(crate) fn as_slice(&self) -> &[T] {
            bytemuck::cast_slice(&self.memory[self.used.clone()])
        }
    }

    #[cfg(target_os = "linux")]
    fn ask_for_huge_pages(memory: &MmapMut) -> io::Result<()> {
        memory.advise(memmap2::Advice::HugePage)
    }

    #[cfg(not(target_os = "linux"))]
    fn ask_for_huge_pages(_: &MmapMut) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The same interface, with types that have no values.
#[cfg(target_family = "wasm")]
mod platform {
    use std::convert::Infallible;
    use std::io;
    use std::marker::PhantomData;
    use std::path::Path;

    pub(crate) struct MappedFile(Infallible);

    impl MappedFile {
        pub(crate) fn open(_: &Path) -> io::Result<Option<Self>> {
            Ok(None)
        }

        pub(crate) fn bytes(&self) -> &[u8] {
            match self.0 {}
        }

        pub(crate) fn release_memory(&self) {
            match self.0 {}
        }
    }

    pub(crate) struct HugePageCopy<T>(Infallible, PhantomData<T>);

    impl<T> HugePageCopy<T> {
        pub(crate) fn of(_: &[T]) -> Option<Self> {
            None
        }

        pub(crate) fn as_slice(&self) -> &[T] {
            match self.0 {}
        }
    }
}
