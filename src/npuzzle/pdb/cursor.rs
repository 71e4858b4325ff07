//! Moving about in a table: the inner loop of a search.
//!
//! A move has three steps, which a caller may spread out in order to prefetch between them:
//! [`TableRef::transition`], [`TableRef::follow`] and [`Cursor::finish_move`].

use super::geometry::{Geometry, PackedTransition, Transition};
use super::orders;

/// An entry and its distance from the goal.
///
/// Bits 0 to 7 are the distance, bits 16 to 31 the order, and bits 32 to 63 the class. Bits 8 to 15
/// are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor(u64);

impl Cursor {
    const DISTANCE_MASK: u64 = 0xff;
    const ORDER_SHIFT: u32 = 16;
    const CLASS_SHIFT: u32 = 32;

    /// An entry whose distance is not yet known.
    #[inline(always)]
    pub fn new(class: usize, order: u16) -> Self {
        Self(((class as u64) << Self::CLASS_SHIFT) | (u64::from(order) << Self::ORDER_SHIFT))
    }

    #[inline(always)]
    pub fn class(self) -> usize {
        (self.0 >> Self::CLASS_SHIFT) as usize
    }

    #[inline(always)]
    pub fn order(self) -> usize {
        usize::from((self.0 >> Self::ORDER_SHIFT) as u16)
    }

    #[inline(always)]
    pub fn distance(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn with_distance(self, distance: u8) -> Self {
        Self((self.0 & !Self::DISTANCE_MASK) | u64::from(distance))
    }

    /// Corrects the distance after a move. It is one more than before or one less. Those two differ
    /// in bit 1, which is the bit that the table holds.
    #[inline(always)]
    pub fn finish_move(self, bit: EntryBit<'_>) -> Self {
        let farther = self.0.wrapping_add(1);
        let two_if_nearer = (farther ^ (u64::from(bit.read()) << 1)) & 2;
        let moved = Self(farther.wrapping_sub(two_if_nearer));
        debug_assert!(moved.distance().abs_diff(self.distance()) == 1);
        moved
    }
}

/// Where an entry's bit is.
#[derive(Clone, Copy)]
pub struct EntryBit<'a> {
    byte: &'a u8,
    /// The low byte of the entry's number. Its low three bits are the place in `byte`.
    index: u8,
}

impl Default for EntryBit<'_> {
    fn default() -> Self {
        Self { byte: &0, index: 0 }
    }
}

impl EntryBit<'_> {
    /// Bit 1 of the entry's distance, as 0 or 1.
    #[inline(always)]
    pub fn read(self) -> u8 {
        (self.byte >> (self.index % 8)) & 1
    }

    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.byte);
    }
}

/// Starts to bring a value into the cache. On processors other than x86-64 it does nothing.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}

/// The arrays that a lookup in one pattern reads, borrowed side by side so that it follows no
/// other pointer. [`Geometry`] and [`Orders`](orders::Orders) give their layouts.
#[derive(Clone, Copy, Default)]
pub struct TableRef<'a> {
    slots: &'a [u32],
    transitions: &'a [PackedTransition],
    shifts: &'a [u16],
    bits: &'a [u8],
    transitions_per_class: usize,
    row_bits: usize,
}

impl<'a> TableRef<'a> {
    pub fn new(geometry: &'a Geometry, bits: &'a [u8]) -> Self {
        debug_assert_eq!(bits.len(), geometry.table_bytes());
        Self {
            slots: &geometry.orders.slots,
            transitions: geometry.transitions(),
            shifts: &geometry.orders.shifts,
            bits,
            transitions_per_class: 4 * geometry.tiles,
            row_bits: geometry.row_bits,
        }
    }

    #[inline(always)]
    pub fn bit(&self, class: usize, order: usize) -> EntryBit<'a> {
        let index = class * self.row_bits + order;
        EntryBit {
            byte: &self.bits[index / 8],
            index: index as u8,
        }
    }

    /// Where the transition is for a legal move of the pattern's tile number `tile`.
    #[inline(always)]
    pub fn transition(&self, cursor: Cursor, tile: u8, direction: u8) -> &'a PackedTransition {
        let slot = orders::slot_of(self.slots[cursor.order()], tile);
        let first = cursor.class() * self.transitions_per_class;
        &self.transitions[first + slot * 4 + usize::from(direction)]
    }

    /// The entry that a transition leads to, still with the old distance, and its bit.
    #[inline(always)]
    pub fn follow(&self, cursor: Cursor, packed: PackedTransition) -> (Cursor, EntryBit<'a>) {
        let transition = Transition(packed);
        let order_count = self.slots.len();
        let order = self.shifts[transition.shift() * order_count + cursor.order()];
        let moved = Cursor::new(transition.class(), order).with_distance(cursor.distance());
        (moved, self.bit(transition.class(), order.into()))
    }
}
