//! One pattern's table: its bits, and the entry and distance of a whole board.

use super::cursor::{Cursor, TableRef};
use super::file::{TableBits, TableKey};
use super::geometry::Geometry;
use super::orders::{self, MAX_TILES};
use crate::base::bits::members;
use std::sync::Arc;

/// At the goal the tiles stand in the order of their numbers.
const GOAL_ORDER: usize = 0;

pub struct Pattern {
    pub geometry: Arc<Geometry>,
    /// The homes of its tiles. A tile's number in the pattern is its home's place among them.
    pub homes: u64,
    goal_class: usize,
    bits: TableBits,
}

impl Pattern {
    pub fn new(geometry: Arc<Geometry>, key: TableKey, bits: TableBits) -> Self {
        debug_assert_eq!(key.tiles(), geometry.tiles);
        Self {
            goal_class: geometry.classes.find(key.homes, key.blank_home),
            geometry,
            homes: key.homes,
            bits,
        }
    }

    pub fn table(&self) -> TableRef<'_> {
        TableRef::new(&self.geometry, bytemuck::cast_slice(&self.bits))
    }

    /// The entry of a board, without its distance. `cell_of` gives each tile's cell, by its home.
    pub fn entry(&self, cell_of: &[u8], blank: usize) -> Cursor {
        let mut occupied: u64 = 0;
        for home in members(self.homes) {
            occupied |= 1 << cell_of[home];
        }
        let mut tile_in_slot = [0; MAX_TILES];
        for (tile, home) in members(self.homes).enumerate() {
            let occupied_before = occupied & ((1 << cell_of[home]) - 1);
            tile_in_slot[occupied_before.count_ones() as usize] = tile as u8;
        }
        Cursor::new(
            self.geometry.classes.find(occupied, blank),
            orders::rank(&tile_in_slot[..self.geometry.tiles]),
        )
    }

    /// Finds an entry's distance by following a shortest path, to the goal or to an entry whose
    /// distance is `known` by its [`index`](Self::index).
    ///
    /// An entry that cannot reach the goal gives some number, which means nothing.
    pub fn distance(&self, entry: Cursor, known: impl Fn(usize) -> Option<u8>) -> u8 {
        let geometry = &*self.geometry;
        let table = self.table();
        let mut class = entry.class();
        let mut order = entry.order();
        let distance_mod_4 =
            2 * table.bit(class, order).read() + geometry.distance_parity(class, self.homes);

        let mut moves: u8 = 0;
        'path: while (class, order) != (self.goal_class, GOAL_ORDER) && moves < u8::MAX {
            if let Some(rest) = known(geometry.entry_index(class, order)) {
                return moves.saturating_add(rest);
            }
            moves += 1;
            let bit_if_nearer = (distance_mod_4.wrapping_sub(moves) >> 1) & 1;
            for transition in geometry.transitions_from(class) {
                let next_order = geometry.orders.after_shift(transition.shift())[order].into();
                if table.bit(transition.class(), next_order).read() == bit_if_nearer {
                    class = transition.class();
                    order = next_order;
                    continue 'path;
                }
            }
            // No neighbour is nearer, so there is no path.
            break;
        }
        moves
    }

    /// The number of an entry.
    pub fn index(&self, entry: Cursor) -> usize {
        self.geometry.entry_index(entry.class(), entry.order())
    }
}
