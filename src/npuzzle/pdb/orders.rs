//! The orders in which a pattern's tiles can be read off the board, row by row.
//!
//! An order is numbered by its lexicographic rank, whose digits in the factorial number system are
//! its Lehmer code. A tile's place in an order is its *slot*. A move takes one tile past a few
//! others, which is a *shift*. Small tables map order to order for each shift, so nothing is ranked
//! during a build or a search.

/// Tiles in a pattern, at most. The number of an order then fits a `u16`.
pub const MAX_TILES: usize = 8;
/// No pattern has more shifts than pairs of slots.
pub const MAX_SHIFTS: usize = MAX_TILES * MAX_TILES;
/// The shift that changes nothing, as a move within a row does.
pub const NO_SHIFT: usize = 0;

const BITS_PER_SLOT: u8 = 4;

pub struct Orders {
    pub count: usize,
    /// By order: each tile's slot, four bits for each tile from the lowest. See [`slot_of`].
    pub slots: Vec<u32>,
    /// At `shift * count + order`: the order after the shift.
    pub shifts: Vec<u16>,
    /// By two slots: the shift that takes a tile from the first to the second, if a move can.
    pub shift_between: [[u8; MAX_TILES]; MAX_TILES],
}

impl Orders {
    /// The orders of `tiles` tiles, each of which passes at most `reach` others in a move.
    pub fn new(tiles: usize, reach: usize) -> Self {
        debug_assert!((1..=MAX_TILES).contains(&tiles));
        let count = factorial(tiles);
        let unchanged: Vec<u16> = (0..count as u16).collect();

        // By slot and order: the order after that slot's tile has changed places with the next.
        let mut swaps: Vec<Vec<u16>> = Vec::new();
        for slot in 0..tiles - 1 {
            let later = tiles - 1 - slot;
            swaps.push(
                unchanged
                    .iter()
                    .map(|&order| swap_with_next(order, later))
                    .collect(),
            );
        }

        let mut shifts = unchanged.clone();
        let mut shift_between = [[NO_SHIFT as u8; MAX_TILES]; MAX_TILES];
        for (from, shift_to) in shift_between[..tiles].iter_mut().enumerate() {
            // Each shift is the one that ends a slot nearer, followed by one more swap.
            let mut add_shift = |orders: &mut [u16], to: usize, swap: &[u16]| {
                for order in orders.iter_mut() {
                    *order = swap[usize::from(*order)];
                }
                shift_to[to] = (shifts.len() / count) as u8;
                shifts.extend_from_slice(orders);
            };
            let mut forward = unchanged.clone();
            for to in (from + 1..tiles).take(reach) {
                add_shift(&mut forward, to, &swaps[to - 1]);
            }
            let mut backward = unchanged.clone();
            for to in (0..from).rev().take(reach) {
                add_shift(&mut backward, to, &swaps[to]);
            }
        }
        Self {
            count,
            slots: (0..count as u32)
                .map(|order| pack_slots(order, tiles))
                .collect(),
            shifts,
            shift_between,
        }
    }

    /// By order: the order after the shift.
    pub fn after_shift(&self, shift: usize) -> &[u16] {
        &self.shifts[shift * self.count..][..self.count]
    }

    /// By shift: the one that undoes it.
    pub fn inverse_shifts(&self) -> [u8; MAX_SHIFTS] {
        let mut inverse = [NO_SHIFT as u8; MAX_SHIFTS];
        for (from, shift_to) in self.shift_between.iter().enumerate() {
            for (to, &shift) in shift_to.iter().enumerate() {
                inverse[usize::from(shift)] = self.shift_between[to][from];
            }
        }
        inverse
    }
}

/// A tile's slot, from one of the words of [`Orders::slots`].
#[inline(always)]
pub fn slot_of(slots: u32, tile: u8) -> usize {
    (slots >> (BITS_PER_SLOT * tile)) as usize % MAX_TILES
}

/// The number of the order in which these tiles stand.
pub fn rank(tiles: &[u8]) -> u16 {
    let mut rank = 0;
    for (slot, &tile) in tiles.iter().enumerate() {
        let digit = tiles[slot + 1..]
            .iter()
            .filter(|&&later| later < tile)
            .count();
        rank = rank * (tiles.len() - slot) + digit;
    }
    rank as u16
}

fn factorial(number: usize) -> usize {
    (1..=number).product()
}

/// The order after the tile that has `later` tiles behind it changes places with the next one.
/// Only their two digits change.
fn swap_with_next(order: u16, later: usize) -> u16 {
    // The first digit has the radix `later + 1`. The second has the radix `later`, and this weight.
    let weight = factorial(later - 1) as u32;
    let later = later as u32;
    let order = u32::from(order);
    let pair = order / weight % (later * (later + 1));
    let first = pair / later;
    let second = pair % later;
    let first_tile_is_smaller = first <= second;
    let swapped_pair = if first_tile_is_smaller {
        (second + 1) * later + first
    } else {
        second * later + first - 1
    };
    (order - pair * weight + swapped_pair * weight) as u16
}

/// An order's word of [`Orders::slots`].
fn pack_slots(order: u32, tiles: usize) -> u32 {
    // Decode from the last slot forward. A new first tile raises those that are not smaller.
    let mut tile_in = [0; MAX_TILES];
    let mut digits = order;
    for slot in (0..tiles).rev() {
        let radix = (tiles - slot) as u32;
        let digit = (digits % radix) as u8;
        digits /= radix;
        tile_in = tile_in.map(|tile| tile + u8::from(tile >= digit));
        tile_in[slot] = digit;
    }
    let mut slots = 0;
    for (slot, &tile) in tile_in[..tiles].iter().enumerate() {
        slots |= (slot as u32) << (BITS_PER_SLOT * tile);
    }
    slots
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn ranks_slots_and_shifts_agree_with_moving_a_tile_in_a_list() {
        let tiles = 5;
        let orders = Orders::new(tiles, tiles - 1);
        // The permutations of a sorted list come in lexicographic order.
        let lists = (0..tiles as u8).permutations(tiles).collect_vec();
        for (order, list) in lists.iter().enumerate() {
            assert_eq!(usize::from(rank(list)), order);
            for (from, to) in (0..tiles).cartesian_product(0..tiles) {
                assert_eq!(slot_of(orders.slots[order], list[from]), from);
                let mut expected = list.clone();
                let tile = expected.remove(from);
                expected.insert(to, tile);
                let shifted = orders.after_shift(orders.shift_between[from][to].into())[order];
                assert_eq!(lists[usize::from(shifted)], expected);
            }
        }
    }
}
