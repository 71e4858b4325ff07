//! A table on disk: a header, then the bits.
//!
//! The header is eight little-endian 64-bit fields: a magic number, the format's version, the
//! width, the height, the blank's home, the pattern's homes, the length of the bits in bytes, and
//! their XXH3 checksum. A file is used only if its header is exactly the one that its name and
//! content call for.
//!
//! The bits are read into the process's own memory, and that copy is what is checked. So nothing
//! that happens to the file afterwards can reach a search.

use crate::host::huge_pages::HugeArray;
use crate::host::watched::Watched;
use crate::host::whole_file::WholeFile;
use crate::npuzzle::shape::Shape;
use crate::{Budget, Error, Result, Stop};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const MAGIC: u64 = u64::from_le_bytes(*b"ziggupdb");
const VERSION: u64 = 1;
const HEADER_BYTES: usize = 64;
/// A piece of this size is still in the cache when it is added to the checksum.
const PIECE_BYTES: usize = 256 << 10;
const PREFIX: &str = "npuzzle-";
const EXTENSION: &str = "pdb";

pub fn is_table_name(name: &str) -> bool {
    name.starts_with(PREFIX) && name.ends_with(EXTENSION)
}

/// What a table is for, in the standard orientation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableKey {
    pub shape: Shape,
    pub blank_home: usize,
    /// The homes of the pattern's tiles.
    pub homes: u64,
}

/// What a folder holds under a table's name.
pub enum StoredTable {
    Sound(TableBits),
    Absent,
    /// Of another version, or not what its header says.
    Damaged,
    Unreadable(Error),
}

/// A table's bits, as little-endian words.
pub type TableBits = HugeArray<u64>;

impl TableKey {
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The bytes of a bit for each placement of the tiles. A table has up to twice as many, since
    /// the free cells may fall into several regions.
    pub fn estimated_bytes(self) -> u64 {
        let cells = self.shape.cells() as u64;
        let placements: u64 = (cells + 1 - self.tiles() as u64..=cells).product();
        placements / 8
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

    fn header(self, table_bytes: usize, checksum: u64) -> Vec<u8> {
        let fields: [u64; HEADER_BYTES / 8] = [
            MAGIC,
            VERSION,
            self.shape.width as u64,
            self.shape.height as u64,
            self.blank_home as u64,
            self.homes,
            table_bytes as u64,
            checksum,
        ];
        fields.into_iter().flat_map(u64::to_le_bytes).collect()
    }

    /// Reads and checks the table's file, which should have `table_bytes` of bits.
    pub fn load(
        self,
        folder: &Path,
        table_bytes: usize,
        budget: &Budget,
    ) -> Result<StoredTable, Stop> {
        let path = folder.join(self.file_name());
        // An absent table is built and saved. If the folder is at fault, saving reports that.
        let Ok(metadata) = path.metadata() else {
            return Ok(StoredTable::Absent);
        };
        if !metadata.is_file() || metadata.len() != (HEADER_BYTES + table_bytes) as u64 {
            return Ok(StoredTable::Damaged);
        }
        let mut bits = TableBits::zeroed(table_bytes / size_of::<u64>()).ok_or(Stop::Memory)?;
        let is_sound = self.read_and_check(&path, bytemuck::cast_slice_mut(&mut bits), budget);
        Ok(match is_sound {
            Ok(true) => StoredTable::Sound(bits),
            Ok(false) => StoredTable::Damaged,
            // The file has been cut since its length was read.
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => StoredTable::Damaged,
            Err(cause) => {
                budget.check()?;
                StoredTable::Unreadable(Error::file("read", &path, cause))
            }
        })
    }

    /// Fills `bits` from the file, and says whether its header is theirs.
    fn read_and_check(self, path: &Path, bits: &mut [u8], budget: &Budget) -> io::Result<bool> {
        let mut file = Watched::new(File::open(path)?, budget);
        let mut header = [0; HEADER_BYTES];
        file.read_exact(&mut header)?;
        let mut checksum = Xxh3Default::new();
        for piece in bits.chunks_mut(PIECE_BYTES) {
            file.read_exact(piece)?;
            checksum.update(piece);
        }
        Ok(self.header(bits.len(), checksum.digest()) == header)
    }

    /// Two processes may save at once: each renames a whole file of the same content into place.
    pub fn save(self, folder: &Path, bits: &[u8]) -> Result<()> {
        std::fs::create_dir_all(folder).map_err(|cause| Error::file("create", folder, cause))?;
        let mut file = WholeFile::create(folder.join(self.file_name()))?;
        let header = self.header(bits.len(), xxh3_64(bits));
        for part in [&header[..], bits] {
            file.write_all(part).map_err(|cause| file.failure(cause))?;
        }
        file.commit()
    }
}
