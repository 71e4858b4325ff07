//! Arrays on huge pages.
//!
//! Reads that land all over a large table would mostly miss the TLB on ordinary pages. Huge pages
//! only save time, so an array is on the heap where it is small or the system has none.

use bytemuck::Pod;
use platform::HugePages;
use std::ops::{Deref, DerefMut};

/// Data of up to this size covers too few ordinary pages to gain from huge ones.
const SMALL_BYTES: usize = 256 << 10;

/// An array of a fixed length, on huge pages if that helps.
pub(crate) struct HugeArray<T>(Memory<T>);

enum Memory<T> {
    Huge(HugePages),
    Heap(Vec<T>),
}

impl<T: Pod> HugeArray<T> {
    /// An array of zeros, or `None` if there is no memory for it.
    pub(crate) fn zeroed(length: usize) -> Option<Self> {
        if let Some(array) = Self::on_huge_pages(length) {
            return Some(array);
        }
        let mut items = Vec::new();
        items.try_reserve_exact(length).ok()?;
        items.resize(length, T::zeroed());
        Some(Self(Memory::Heap(items)))
    }

    fn on_huge_pages(length: usize) -> Option<Self> {
        let bytes = length.checked_mul(size_of::<T>())?;
        if bytes <= SMALL_BYTES {
            return None;
        }
        Some(Self(Memory::Huge(HugePages::new(bytes)?)))
    }
}

impl<T: Pod> From<Vec<T>> for HugeArray<T> {
    fn from(items: Vec<T>) -> Self {
        let Some(mut array) = Self::on_huge_pages(items.len()) else {
            return Self(Memory::Heap(items));
        };
        array.copy_from_slice(&items);
        array
    }
}

impl<T: Pod> Deref for HugeArray<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Memory::Huge(pages) => bytemuck::cast_slice(pages.bytes()),
            Memory::Heap(items) => items,
        }
    }
}

impl<T: Pod> DerefMut for HugeArray<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Memory::Huge(pages) => bytemuck::cast_slice_mut(pages.bytes_mut()),
            Memory::Heap(items) => items,
        }
    }
}

#[cfg(target_os = "linux")]
mod platform {
    use memmap2::{Advice, MmapMut};
    use std::ops::Range;

    /// The size of a huge page on the usual machines.
    const HUGE_PAGE_BYTES: usize = 2 << 20;

    pub(super) struct HugePages {
        memory: MmapMut,
        /// Where the data is. It starts at the boundary of a huge page.
        used: Range<usize>,
    }

    impl HugePages {
        /// This many zero bytes, unless the system has no huge pages or no memory to spare.
        pub(super) fn new(bytes: usize) -> Option<Self> {
            // The extra page leaves room to align the start.
            let length = bytes.next_multiple_of(HUGE_PAGE_BYTES) + HUGE_PAGE_BYTES;
            let memory = MmapMut::map_anon(length).ok()?;
            memory.advise(Advice::HugePage).ok()?;
            let start = memory.as_ptr().align_offset(HUGE_PAGE_BYTES);
            Some(Self {
                memory,
                used: start..start + bytes,
            })
        }

        #[inline]
        pub(super) fn bytes(&self) -> &[u8] {
            &self.memory[self.used.clone()]
        }

        pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
            &mut self.memory[self.used.clone()]
        }
    }
}

/// The same interface, with a type that has no values.
#[cfg(not(target_os = "linux"))]
mod platform {
    pub(super) enum HugePages {}

    impl HugePages {
        pub(super) fn new(_: usize) -> Option<Self> {
            None
        }

        pub(super) fn bytes(&self) -> &[u8] {
            match *self {}
        }

        pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
            match *self {}
        }
    }
}
