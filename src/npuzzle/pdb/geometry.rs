//! The layout of a table and the moves between its entries. Patterns of one size share it.
//!
//! A table has a row for each class, and in it a bit for each order of the tiles. A move takes
//! every entry of a row to the same next row, and applies the same shift to each order.

use super::classes::{Class, Classes, cell_set};
use super::orders::{MAX_SHIFTS, Orders};
use crate::base::bits::members;
use crate::host::huge_pages::HugeArray;
use crate::npuzzle::Move;
use crate::npuzzle::shape::Shape;
use crate::{Budget, Stop};

const CLASSES_PER_BUDGET_CHECK: usize = 4096;

/// A [`Transition`] as it is stored: a plain word, which can be copied to huge pages.
pub type PackedTransition = u32;

/// What a move of one tile does: the number of the shift in bits 0 to 5, and the next class above.
#[derive(Clone, Copy)]
pub struct Transition(pub PackedTransition);

/// Stands for a move that the class does not allow.
pub const NO_TRANSITION: PackedTransition = u32::MAX;

impl Transition {
    const SHIFT_BITS: u32 = MAX_SHIFTS.ilog2();

    fn pack(class: usize, shift: u8) -> PackedTransition {
        debug_assert!(class < Self(NO_TRANSITION).class() && usize::from(shift) < MAX_SHIFTS);
        ((class as u32) << Self::SHIFT_BITS) | u32::from(shift)
    }

    #[inline(always)]
    pub fn class(self) -> usize {
        self.0 as usize >> Self::SHIFT_BITS
    }

    #[inline(always)]
    pub fn shift(self) -> usize {
        self.0 as usize % MAX_SHIFTS
    }
}

pub struct Geometry {
    pub shape: Shape,
    pub tiles: usize,
    pub orders: Orders,
    pub classes: Classes,
    /// Bits in a row: the orders, rounded up to whole words.
    pub row_bits: usize,
    /// The cells of one colour of a chessboard.
    dark_cells: u64,
    /// At `(class * tiles + slot) * 4 + move`.
    transitions: HugeArray<PackedTransition>,
}

impl Geometry {
    pub fn new(shape: Shape, tiles: usize, budget: &Budget) -> Result<Self, Stop> {
        let orders = Orders::new(tiles, shape.width - 1);
        let classes = Classes::new(shape, tiles);
        let row_bits = orders.count.next_multiple_of(64);
        // Every partition keeps to this, so a 32-bit `usize` can number the entries.
        debug_assert!(classes.all().len() as u64 * row_bits as u64 <= u32::MAX.into());
        let is_dark = |&cell: &usize| shape.distance(0, cell) % 2 == 1;
        Ok(Self {
            shape,
            tiles,
            row_bits,
            dark_cells: cell_set((0..shape.cells()).filter(is_dark)),
            transitions: find_transitions(shape, tiles, &classes, &orders, budget)?.into(),
            orders,
            classes,
        })
    }

    pub fn class_count(&self) -> usize {
        self.classes.all().len()
    }

    pub fn table_bytes(&self) -> usize {
        self.class_count() * (self.row_bits / 8)
    }

    /// The number of an entry, which is also the place of its bit in the table.
    pub fn entry_index(&self, class: usize, order: usize) -> usize {
        class * self.row_bits + order
    }

    /// The parity of the distance from a class to the goal whose tiles stand on `homes`. Each move
    /// changes by one how many tiles stand on dark cells.
    pub fn distance_parity(&self, class: usize, homes: u64) -> u8 {
        let differences = self.classes.all()[class].occupied ^ homes;
        (differences & self.dark_cells).count_ones() as u8 % 2
    }

    /// The moves that a class allows.
    #[inline]
    pub fn transitions_from(&self, class: usize) -> impl Iterator<Item = Transition> {
        let per_class = self.tiles * 4;
        self.transitions[class * per_class..][..per_class]
            .iter()
            .filter(|&&packed| packed != NO_TRANSITION)
            .map(|&packed| Transition(packed))
    }

    /// All transitions, at `(class * tiles + slot) * 4 + move`.
    pub fn transitions(&self) -> &[PackedTransition] {
        &self.transitions
    }
}

fn find_transitions(
    shape: Shape,
    tiles: usize,
    classes: &Classes,
    orders: &Orders,
    budget: &Budget,
) -> Result<Vec<PackedTransition>, Stop> {
    // By cell and move: the set of the one cell that a tile goes to, or none at the edge.
    let mut targets = vec![[0u64; 4]; shape.cells()];
    for blank in 0..shape.cells() {
        for (step, source) in shape.moves(blank) {
            targets[source][step as usize] = 1 << blank;
        }
    }

    let index = |class: usize, slot: usize, step: Move| (class * tiles + slot) * 4 + step as usize;
    let mut transitions = vec![NO_TRANSITION; classes.all().len() * tiles * 4];
    for (class, cells) in classes.all().iter().enumerate() {
        if class.is_multiple_of(CLASSES_PER_BUDGET_CHECK) {
            budget.check()?;
        }
        let Class {
            occupied,
            blank_region,
        } = *cells;
        for (slot, cell) in members(occupied).enumerate() {
            // Each move down or right is found as the way back of one up or left.
            for step in [Move::Up, Move::Left] {
                let target = targets[cell][step as usize];
                if (target & blank_region) == 0 {
                    continue;
                }
                let moved = occupied ^ (1 << cell) ^ target;
                let next_class = classes.find(moved, cell);
                let next_slot = (moved & (target - 1)).count_ones() as usize;
                transitions[index(class, slot, step)] =
                    Transition::pack(next_class, orders.shift_between[slot][next_slot]);
                transitions[index(next_class, next_slot, step.opposite())] =
                    Transition::pack(class, orders.shift_between[next_slot][slot]);
            }
        }
    }
    Ok(transitions)
}
