//! One pattern's table, and how a search moves about in it.

use super::file::HEADER_BYTES;
use super::geometry::{Geometry, SHIFT_BITS, Step};
use super::orders::{self, MOST_TILES};
use crate::bits::members;
use memmap2::{Mmap, MmapMut};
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
    huge_pages: OnceLock<Option<MmapMut>>,
}

/// An entry of a table, and its distance from the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    class: u32,
    order: u16,
    pub distance: u8,
}

/// A pattern's arrays, laid out for the search's inner loop.
#[derive(Clone, Copy, Default)]
pub struct Table<'a> {
    slots: &'a [u32],
    steps: &'a [Step],
    shifts: &'a [u16],
    bits: &'a [u8],
    tiles: usize,
    stride: usize,
}

/// The size of a huge page on the usual machines.
const HUGE_PAGE: usize = 2 << 20;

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
            (Some(Some(copy)), _) => copy,
            (_, Bits::Mapped(file)) => &file[HEADER_BYTES..],
            (_, Bits::Built(words)) => bytemuck::cast_slice(words),
        }
    }

    /// Copies a large table to huge pages, which a mapped file does not get. It pays in a long search.
    pub fn move_to_huge_pages(&self) {
        let bytes = self.bytes();
        self.huge_pages.get_or_init(|| {
            let mut copy = (bytes.len() > HUGE_PAGE)
                .then(|| MmapMut::map_anon(bytes.len().next_multiple_of(HUGE_PAGE)).ok())??;
            advise_huge_pages(&copy)?;
            copy[..bytes.len()].copy_from_slice(bytes);
            Some(copy)
        });
        #[cfg(unix)]
        if let (Some(Some(_)), Bits::Mapped(file)) = (self.huge_pages.get(), &self.bits) {
            // SAFETY: the mapping is read-only and backed by a file, so a later read finds the same bytes.
            let _ = unsafe { file.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }

    pub fn table(&self) -> Table<'_> {
        let Geometry { orders, steps, tiles, stride, .. } = &*self.geometry;
        Table {
            slots: &orders.slots,
            steps,
            shifts: &orders.shifts,
            bits: self.bytes(),
            tiles: *tiles,
            stride: *stride,
        }
    }

    /// The entry of a board, given by home the cell of each tile. Its distance is not yet known.
    pub fn locate(&self, cell_of: &[u8], blank: usize) -> Cursor {
        let occupied = members(self.cells).fold(0u64, |set, home| set | 1 << cell_of[home]);
        let mut line = [0; MOST_TILES];
        for (tile, home) in members(self.cells).enumerate() {
            line[(occupied & ((1 << cell_of[home]) - 1)).count_ones() as usize] = tile as u8;
        }
        Cursor {
            class: self.geometry.class(occupied, blank) as u32,
            order: orders::rank(&line[..self.geometry.tiles]),
            distance: 0,
        }
    }

    /// Finds an entry's distance by walking downhill, to the goal or to an entry whose distance is `known`.
    /// An entry that cannot reach the goal gives some number, which means nothing.
    pub fn measure(&self, entry: Cursor, known: impl Fn(usize) -> Option<u8>) -> Cursor {
        let (geometry, table) = (&*self.geometry, self.table());
        let (mut class, mut order) = (entry.class as usize, usize::from(entry.order));
        let odd = ((geometry.classes[class].0 ^ self.cells) & self.dark_cells).count_ones() as u8 % 2;
        let (residue, mut walked) = (2 * table.bit(class, order) + odd, 0u8);
        while (class, order) != (self.goal_class, 0) && walked < u8::MAX {
            if let Some(rest) = known(class * geometry.stride + order) {
                return Cursor { distance: walked.saturating_add(rest), ..entry };
            }
            walked += 1;
            let wanted = residue.wrapping_sub(walked) >> 1 & 1;
            let mut neighbours = geometry
                .steps_from(class)
                .map(|(next, shift)| (next, usize::from(geometry.orders.shift(shift)[order])));
            let Some(downhill) = neighbours.find(|&(class, order)| table.bit(class, order) == wanted) else { break };
            (class, order) = downhill;
        }
        Cursor { distance: walked, ..entry }
    }

    /// The number of an entry.
    pub fn index(&self, entry: Cursor) -> usize {
        entry.class as usize * self.geometry.stride + usize::from(entry.order)
    }
}

fn advise_huge_pages(_memory: &MmapMut) -> Option<()> {
    #[cfg(target_os = "linux")]
    return _memory.advise(memmap2::Advice::HugePage).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

impl Table<'_> {
    #[inline(always)]
    fn bit(&self, class: usize, order: usize) -> u8 {
        let index = class * self.stride + order;
        self.bits[index / 8] >> (index % 8) & 1
    }

    /// The cursor after a legal move of the pattern's tile number `tile`.
    #[inline(always)]
    pub fn after(&self, cursor: Cursor, tile: u8, direction: u8) -> Cursor {
        let slot = self.slots[usize::from(cursor.order)] >> (4 * tile) & 7;
        let step = self.steps[(cursor.class as usize * self.tiles + slot as usize) * 4 + usize::from(direction)];
        let (class, shift) = (step >> SHIFT_BITS, step % (1 << SHIFT_BITS));
        let order = self.shifts[shift as usize * self.slots.len() + usize::from(cursor.order)];
        self.prefetch_steps(class);
        let uphill = cursor.distance.wrapping_add(1);
        Cursor {
            class,
            order,
            distance: uphill.wrapping_sub((uphill ^ self.bit(class as usize, order.into()) << 1) & 2),
        }
    }

    /// Asks early for the moves of a class, which are needed if the child is expanded.
    #[inline(always)]
    fn prefetch_steps(&self, _class: u32) {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            let row = self.steps.as_ptr().wrapping_add(_class as usize * self.tiles * 4);
            // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
            unsafe {
                _mm_prefetch::<_MM_HINT_T0>(row.cast());
                _mm_prefetch::<_MM_HINT_T0>(row.wrapping_add(16).cast());
            }
        }
    }
}
