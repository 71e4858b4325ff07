//! A table on disk: a header, then the bits.
//!
//! The header is eight little-endian 64-bit fields: a magic number, the format's version, the
//! width, the height, the blank's home, the pattern's homes, the length of the bits in bytes, and
//! their XXH3 checksum. A file is used only if its header is exactly the one that its name and
//! content call for.

use crate::host::mapped::MappedFile;
use crate::host::whole_file::WholeFile;
use crate::npuzzle::moves::Shape;
use crate::{Error, Result};
use std::io::Write;
use std::path::Path;

const MAGIC: u64 = u64::from_le_bytes(*b"ziggupdb");
const VERSION: u64 = 1;
const HEADER_BYTES: usize = 64;
const PREFIX: &str = "npuzzle-";
const EXTENSION: &str = "pdb";

pub fn is_table_name(name: &str) -> bool {
    name.starts_with(PREFIX) && name.ends_with(EXTENSION)
}

/// What a table is for, in the standard orientation.
#[derive(Clone, Copy)]
pub struct TableKey {
    pub shape: Shape,
    pub blank_home: usize,
    /// The homes of the pattern's tiles.
    pub homes: u64,
}

/// What a folder holds under a table's name.
pub enum StoredTable {
    Sound(MappedTable),
    Absent,
    /// Of another version, or not what its header says.
    Damaged,
    Unreadable(Error),
}

/// A file that has passed its checks.
pub struct MappedTable(MappedFile);

impl MappedTable {
    pub fn bits(&self) -> &[u8] {
        &self.0.bytes()[HEADER_BYTES..]
    }

    pub fn release_memory(&self) {
        self.0.release_memory();
    }
}

impl TableKey {
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn file_name(self) -> String {
        let Self {
            shape,
            blank_home,
            homes,
        } = self;
        let tiles = self.tiles();
        format!("{PREFIX}{shape}-blank{blank_home}-{tiles}tiles-{homes:x}.{EXTENSION}")
    }

    fn header(self, bits: &[u8]) -> Vec<u8> {
        let fields: [u64; HEADER_BYTES / 8] = [
            MAGIC,
            VERSION,
            self.shape.width as u64,
            self.shape.height as u64,
            self.blank_home as u64,
            self.homes,
            bits.len() as u64,
            xxhash_rust::xxh3::xxh3_64(bits),
        ];
        fields.into_iter().flat_map(u64::to_le_bytes).collect()
    }

    /// Maps and checks the table's file, which should have `table_bytes` of bits.
    pub fn load(self, folder: &Path, table_bytes: usize) -> StoredTable {
        let path = folder.join(self.file_name());
        // An absent table is built and saved. If the folder is at fault, saving reports that.
        let Ok(metadata) = path.metadata() else {
            return StoredTable::Absent;
        };
        let file_bytes = HEADER_BYTES + table_bytes;
        if !metadata.is_file() || metadata.len() != file_bytes as u64 {
            return StoredTable::Damaged;
        }
        let file = match MappedFile::open(&path) {
            Ok(Some(file)) => file,
            Ok(None) => return StoredTable::Absent,
            Err(cause) => return StoredTable::Unreadable(Error::file("read", &path, cause)),
        };
        // Another process may have replaced the file since its length was read.
        if file.bytes().len() != file_bytes {
            return StoredTable::Damaged;
        }
        let (header, bits) = file.bytes().split_at(HEADER_BYTES);
        if header != self.header(bits) {
            return StoredTable::Damaged;
        }
        StoredTable::Sound(MappedTable(file))
    }

    /// Two processes may save at once: each renames a whole file of the same content into place.
    pub fn save(self, folder: &Path, bits: &[u8]) -> Result<()> {
        std::fs::create_dir_all(folder).map_err(|cause| Error::file("create", folder, cause))?;
        let mut file = WholeFile::create(folder.join(self.file_name()))?;
        for part in [&self.header(bits)[..], bits] {
            file.write_all(part).map_err(|cause| file.failure(cause))?;
        }
        file.commit()
    }
}
