//! Memory on huge pages. Look-ups land all over a table, and on small pages most would miss the address cache.

use bytemuck::Pod;
use memmap2::MmapMut;
use std::ops::Range;

/// The size of a huge page on the usual machines.
const PAGE: usize = 2 << 20;

pub struct HugeCopy {
    memory: MmapMut,
    used: Range<usize>,
}

impl HugeCopy {
    /// `None` where the system has no huge pages, or the data is too small to gain from them.
    pub fn of<T: Pod>(data: &[T]) -> Option<Self> {
        let bytes: &[u8] = bytemuck::cast_slice(data);
        let mut memory = (bytes.len() > PAGE / 8)
            .then(|| MmapMut::map_anon(bytes.len().next_multiple_of(PAGE) + PAGE).ok())??;
        advise(&memory)?;
        let start = memory.as_ptr().align_offset(PAGE);
        let used = start..start + bytes.len();
        memory[used.clone()].copy_from_slice(bytes);
        Some(Self { memory, used })
    }

    pub fn data<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory[self.used.clone()])
    }
}

#[cfg(target_os = "linux")]
fn advise(memory: &MmapMut) -> Option<()> {
    memory.advise(memmap2::Advice::HugePage).ok()
}

#[cfg(not(target_os = "linux"))]
fn advise(_: &MmapMut) -> Option<()> {
    None
}
