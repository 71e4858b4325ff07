//! One pattern's table: where its bits are, and the entry and distance of a whole board.

use super::cursor::{Cursor, Table};
use super::file::HEADER_BYTES;
use super::geometry::Geometry;
use super::huge::HugeCopy;
use super::orders::{self, MOST_TILES};
use crate::base::bits::members;
use memmap2::Mmap;
use std::sync::{Arc, OnceLock};

pub enum Bits {
    Mapped(Mmap),
    Built(Vec<u64>),
}

pub struct Pattern {
    pub geometry: Arc<Geometry>,
    /// The homes of its tiles. A tile's number in the pattern is its home's place among them.
    pub cells: u64,
    goal_class: usize,
    dark_cells: u64,
    bits: Bits,
    huge_pages: OnceLock<Option<HugeCopy>>,
}

impl Pattern {
    pub fn new(geometry: Arc<Geometry>, cells: u64, blank_home: usize, bits: Bits) -> Self {
        Self {
            goal_class: geometry.class(cells, blank_home),
            dark_cells: geometry.dark_cells(),
            geometry,
            cells,
            bits,
            huge_pages: OnceLock::new(),
        }
    }

    fn bytes(&self) -> &[u8] {
        match (self.huge_pages.get(), &self.bits) {
            (Some(Some(copy)), _) => copy.data(),
            (_, Bits::Mapped(file)) => &file[HEADER_BYTES..],
            (_, Bits::Built(words)) => bytemuck::cast_slice(words),
        }
    }

    /// Copies the table to huge pages, which a mapped file does not get, if a search of this many nodes repays that.
    pub fn move_to_huge_pages(&self, nodes: u64) {
        const BYTES_A_NODE: u64 = 32;
        if self.huge_pages.get().is_some()
            || nodes.saturating_mul(BYTES_A_NODE) < self.bytes().len() as u64
        {
            return;
        }
        self.huge_pages.get_or_init(|| HugeCopy::of(self.bytes()));
        self.geometry
            .huge_steps
            .get_or_init(|| HugeCopy::of(&self.geometry.steps));
        #[cfg(unix)]
        if let (Some(Some(_)), Bits::Mapped(file)) = (self.huge_pages.get(), &self.bits) {
            // SAFETY: the mapping is read-only and backed by a file, so a later read finds the same bytes.
            let _ = unsafe { file.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }

    pub fn table(&self) -> Table<'_> {
        Table::new(&self.geometry, self.bytes())
    }

    /// The entry of a board, given by home the cell of each tile. Its distance is not yet known.
    pub fn locate(&self, cell_of: &[u8], blank: usize) -> Cursor {
        let occupied = members(self.cells).fold(0u64, |set, home| set | 1 << cell_of[home]);
        let mut line = [0; MOST_TILES];
        for (tile, home) in members(self.cells).enumerate() {
            line[(occupied & ((1 << cell_of[home]) - 1)).count_ones() as usize] = tile as u8;
        }
        Cursor::new(
            self.geometry.class(occupied, blank),
            orders::rank(&line[..self.geometry.tiles]),
        )
    }

    /// Finds an entry's distance by walking downhill, to the goal or to an entry whose distance is `known`.
    /// An entry that cannot reach the goal gives some number, which means nothing.
    pub fn measure(&self, entry: Cursor, known: impl Fn(usize) -> Option<u8>) -> Cursor {
        let (geometry, table) = (&*self.geometry, self.table());
        let (mut class, mut order) = (entry.class(), entry.order());
        let odd =
            ((geometry.classes[class].0 ^ self.cells) & self.dark_cells).count_ones() as u8 % 2;
        let (residue, mut walked) = (2 * table.bit(class, order).read() + odd, 0u8);
        while (class, order) != (self.goal_class, 0) && walked < u8::MAX {
            if let Some(rest) = known(class * geometry.stride + order) {
                return entry.at(walked.saturating_add(rest));
            }
            walked += 1;
            let wanted = residue.wrapping_sub(walked) >> 1 & 1;
            let mut neighbours = geometry
                .steps_from(class)
                .map(|(next, shift)| (next, usize::from(geometry.orders.shift(shift)[order])));
            let Some(downhill) =
                neighbours.find(|&(class, order)| table.bit(class, order).read() == wanted)
            else {
                break;
            };
            (class, order) = downhill;
        }
        entry.at(walked)
    }

    /// The number of an entry.
    pub fn index(&self, entry: Cursor) -> usize {
        entry.class() * self.geometry.stride + entry.order()
    }
}
