//! Moving about in a table: the search's inner loop.

use super::geometry::{Geometry, SHIFT_BITS, Step};

/// An entry and its distance from the goal, in one word: the class in the high half, then the order in
/// sixteen bits, and the distance in the low byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor(u64);

impl Cursor {
    /// An entry whose distance is not yet known.
    #[inline(always)]
    pub fn new(class: usize, order: u16) -> Self {
        Self((class as u64) << 32 | u64::from(order) << 16)
    }

    #[inline(always)]
    pub fn class(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn order(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    #[inline(always)]
    pub fn distance(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn at(self, distance: u8) -> Self {
        Self(self.0 & !0xff | u64::from(distance))
    }

    /// Finishes a move. The distance is one more than before or one less, and the entry's bit says which.
    #[inline(always)]
    pub fn with(self, bit: Bit<'_>) -> Self {
        let uphill = self.0.wrapping_add(1);
        Self(uphill.wrapping_sub((uphill ^ u64::from(bit.read()) << 1) & 2))
    }
}

/// Where an entry's bit is.
#[derive(Clone, Copy)]
pub struct Bit<'a> {
    byte: &'a u8,
    shift: u8,
}

impl Default for Bit<'_> {
    fn default() -> Self {
        Self { byte: &0, shift: 0 }
    }
}

impl Bit<'_> {
    #[inline(always)]
    pub fn read(self) -> u8 {
        self.byte >> (self.shift % 8) & 1
    }

    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.byte);
    }
}

/// Asks for a value ahead of time.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            std::ptr::from_ref(_value).cast(),
        );
    }
}

/// A pattern's arrays, side by side.
#[derive(Clone, Copy, Default)]
pub struct Table<'a> {
    slots: &'a [u32],
    steps: &'a [Step],
    shifts: &'a [u16],
    bits: &'a [u8],
    steps_a_class: usize,
    stride: usize,
}

impl<'a> Table<'a> {
    pub fn new(geometry: &'a Geometry, bits: &'a [u8]) -> Self {
        let Geometry {
            orders,
            steps,
            tiles,
            stride,
            ..
        } = geometry;
        let steps = geometry
            .huge_steps
            .get()
            .and_then(Option::as_ref)
            .map_or(&steps[..], |copy| copy.data());
        Self {
            slots: &orders.slots,
            steps,
            shifts: &orders.shifts,
            bits,
            steps_a_class: 4 * tiles,
            stride: *stride,
        }
    }

    #[inline(always)]
    pub fn bit(&self, class: usize, order: usize) -> Bit<'a> {
        let index = class * self.stride + order;
        Bit {
            byte: &self.bits[index / 8],
            shift: index as u8,
        }
    }

    /// Where the step is that a legal move of the pattern's tile number `tile` takes.
    #[inline(always)]
    pub fn step(&self, cursor: Cursor, tile: u8, direction: u8) -> &'a Step {
        let slot = self.slots[cursor.order()] >> (4 * tile) & 7;
        &self.steps
            [cursor.class() * self.steps_a_class + slot as usize * 4 + usize::from(direction)]
    }

    /// The entry after a step, still with the old distance, and its bit.
    #[inline(always)]
    pub fn moved(&self, cursor: Cursor, step: Step) -> (Cursor, Bit<'a>) {
        let (class, shift) = (
            step as usize >> SHIFT_BITS,
            step as usize % (1 << SHIFT_BITS),
        );
        let order = self.shifts[shift * self.slots.len() + cursor.order()];
        (
            Cursor::new(class, order).at(cursor.distance()),
            self.bit(class, order.into()),
        )
    }
}
