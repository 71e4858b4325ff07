//! A table on disk: a header, then the bits.
//!
//! The header has the format's version, what the table is for, and a checksum of the bits. A file is believed
//! only if its header is exactly the one that its name and content call for.

use crate::npuzzle::moves::Shape;
use crate::{Result, WholeFile};
use memmap2::Mmap;
use std::fs::File;
use std::io::Write;
use std::path::Path;

const VERSION: u64 = 1;
pub const HEADER_BYTES: usize = 64;
pub const EXTENSION: &str = "pdb";
pub const PREFIX: &str = "npuzzle-";

/// What a table is for.
#[derive(Clone, Copy)]
pub struct Identity {
    pub shape: Shape,
    pub blank_home: usize,
    pub cells: u64,
}

impl Identity {
    pub fn file_name(self) -> String {
        format!(
            "{PREFIX}{}-blank{}-{}tiles-{:x}.{EXTENSION}",
            self.shape,
            self.blank_home,
            self.cells.count_ones(),
            self.cells
        )
    }

    fn header(self, bits: &[u8]) -> Vec<u8> {
        let [width, height, blank_home, length] = [
            self.shape.width,
            self.shape.height,
            self.blank_home,
            bits.len(),
        ]
        .map(|number| number as u64);
        let fields = [
            u64::from_le_bytes(*b"ziggupdb"),
            VERSION,
            width,
            height,
            blank_home,
            self.cells,
            length,
            xxhash_rust::xxh3::xxh3_64(bits),
        ];
        fields.into_iter().flat_map(u64::to_le_bytes).collect()
    }

    /// Maps the whole file, if it is there and sound, and has `bytes` of bits.
    pub fn load(self, folder: &Path, bytes: usize) -> Option<Mmap> {
        let path = folder.join(self.file_name());
        path.metadata()
            .ok()
            .filter(|file| file.is_file() && file.len() == (HEADER_BYTES + bytes) as u64)?;
        // SAFETY: tables are only ever replaced by renaming, so the mapped file does not change.
        let map = unsafe {
            memmap2::MmapOptions::new()
                .populate()
                .map(&File::open(path).ok()?)
        }
        .ok()?;
        let (header, bits) = map.split_at_checked(HEADER_BYTES)?;
        (bits.len() == bytes && header == self.header(bits)).then_some(map)
    }

    /// Two processes may save at once: each renames a whole file of the same content into place.
    pub fn save(self, folder: &Path, bits: &[u8]) -> Result<()> {
        std::fs::create_dir_all(folder)
            .map_err(|cause| crate::Error::file("create", folder, cause))?;
        let mut file = WholeFile::create(folder.join(self.file_name()))?;
        file.write_all(&self.header(bits))
            .and_then(|()| file.write_all(bits))
            .map_err(|cause| file.failure(cause))?;
        file.commit()
    }
}
