//! The orders in which a pattern's tiles can be read off the board, numbered lexicographically.
//!
//! A tile's place in that order is its *slot*. A move takes one tile past a few others, so small tables map
//! order to order, and nothing is ranked during a build or a search.

/// Tiles in a pattern, at most.
pub const MOST_TILES: usize = 8;

pub struct Orders {
    pub count: usize,
    /// By order: each tile's slot, four bits a tile.
    pub slots: Vec<u32>,
    /// At `shift * count + order`: the order after the shift.
    pub shifts: Vec<u16>,
    /// The number of the shift from one slot to another. Shift 0 changes nothing.
    pub shift_of: [[u8; MOST_TILES]; MOST_TILES],
}

impl Orders {
    /// The orders of `tiles` tiles, each of which passes at most `reach` others in a move.
    pub fn new(tiles: usize, reach: usize) -> Self {
        let count = factorial(tiles);
        let identity: Vec<u16> = (0..count as u16).collect();
        let swaps: Vec<Vec<u16>> = (1..tiles)
            .map(|slot| {
                identity
                    .iter()
                    .map(|&order| swapped(order, tiles - slot))
                    .collect()
            })
            .collect();
        let mut orders = Self {
            count,
            slots: (0..count).map(|order| slots(order, tiles)).collect(),
            shifts: identity.clone(),
            shift_of: Default::default(),
        };
        for from in 0..tiles {
            let forward = (from + 1..tiles)
                .map(|to| (to, to - 1))
                .take(reach)
                .collect::<Vec<_>>();
            let backward = (0..from).rev().map(|to| (to, to)).take(reach).collect();
            for way in [forward, backward] {
                let mut shifted = identity.clone();
                for (to, swap) in way {
                    shifted
                        .iter_mut()
                        .for_each(|order| *order = swaps[swap][usize::from(*order)]);
                    orders.shift_of[from][to] = (orders.shifts.len() / count) as u8;
                    orders.shifts.extend(&shifted);
                }
            }
        }
        orders
    }

    pub fn shift(&self, shift: usize) -> &[u16] {
        &self.shifts[shift * self.count..][..self.count]
    }
}

pub fn factorial(number: usize) -> usize {
    (1..=number).product()
}

/// The number of the order in which these tiles stand.
pub fn rank(tiles: &[u8]) -> u16 {
    let smaller_later = |at: usize| {
        tiles[at + 1..]
            .iter()
            .filter(|&&later| later < tiles[at])
            .count()
    };
    (0..tiles.len()).fold(0, |rank, at| rank * (tiles.len() - at) + smaller_later(at)) as u16
}

/// The order after swapping the slot that has `later` slots behind it with the next. Only two digits change.
fn swapped(order: u16, later: usize) -> u16 {
    let (later, unit) = (later as u32, factorial(later - 1) as u32);
    let (order, pair) = (
        u32::from(order),
        u32::from(order) / unit % (later * (later + 1)),
    );
    let (first, second) = (pair / later, pair % later);
    let turned = if first <= second {
        (second + 1) * later + first
    } else {
        second * later + first - 1
    };
    (order - pair * unit + turned * unit) as u16
}

fn slots(mut order: usize, tiles: usize) -> u32 {
    // Built from the last slot forward: a new first tile lifts those that are not smaller.
    let mut line = [0; MOST_TILES];
    for (radix, slot) in (1..=tiles).zip((0..tiles).rev()) {
        let digit = (order as u32 % radix as u32) as u8;
        order = (order as u32 / radix as u32) as usize;
        line = line.map(|tile| tile + u8::from(tile >= digit));
        line[slot] = digit;
    }
    (0..tiles).fold(0, |slots, slot| slots | (slot as u32) << (4 * line[slot]))
}
