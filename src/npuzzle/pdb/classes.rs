//! Where a pattern's tiles can stand, whichever tile stands where.
//!
//! A *class* is a set of occupied cells together with one connected region of the free ones, which
//! holds the blank. Classes are numbered by their occupied cells, as an integer, and then by the
//! lowest cell of the region. Stored tables depend on this numbering.

use crate::base::bits::members;
use crate::npuzzle::shape::Shape;

#[derive(Clone, Copy)]
pub struct Class {
    pub occupied: u64,
    pub blank_region: u64,
}

/// The classes of some number of tiles on a board.
pub struct Classes {
    all: Vec<Class>,
    /// By the rank of a set of occupied cells: its first class.
    first_by_rank: Vec<u32>,
    /// By cell and `i`: the cell's number choose `i + 1`.
    binomials: Vec<[u32; 8]>,
}

impl Classes {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        debug_assert!((1..=8).contains(&tiles) && tiles < shape.cells() && shape.cells() < 64);
        let all_cells: u64 = (1 << shape.cells()) - 1;
        let first_column = cell_set(shape.line(1, 0));

        let mut all = Vec::new();
        let mut first_by_rank = Vec::new();
        let mut occupied: u64 = (1 << tiles) - 1;
        while occupied <= all_cells {
            first_by_rank.push(all.len() as u32);
            let mut free = all_cells & !occupied;
            while free != 0 {
                let blank_region = first_region(free, shape.width, first_column);
                all.push(Class {
                    occupied,
                    blank_region,
                });
                free ^= blank_region;
            }
            occupied = next_set_of_same_size(occupied);
        }

        let binomials_of = |cell: usize| std::array::from_fn(|i| binomial(cell, i + 1));
        Self {
            all,
            first_by_rank,
            binomials: (0..shape.cells()).map(binomials_of).collect(),
        }
    }

    /// By number.
    #[inline]
    pub fn all(&self) -> &[Class] {
        &self.all
    }

    /// The number of the class with these occupied cells and the blank in a free one.
    #[inline]
    pub fn find(&self, occupied: u64, blank: usize) -> usize {
        debug_assert_eq!(occupied & (1 << blank), 0);
        // The rank in the combinatorial number system. The `% 8` only spares a bounds check.
        let mut rank = 0;
        for (slot, cell) in members(occupied).enumerate() {
            rank += self.binomials[cell][slot % 8];
        }
        let mut class = self.first_by_rank[rank as usize] as usize;
        while (self.all[class].blank_region & (1 << blank)) == 0 {
            class += 1;
        }
        class
    }
}

pub fn cell_set(cells: impl IntoIterator<Item = usize>) -> u64 {
    let mut set = 0;
    for cell in cells {
        set |= 1 << cell;
    }
    set
}

/// The set of just the lowest member.
fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}

/// The next larger number with as many ones (Gosper's hack).
fn next_set_of_same_size(set: u64) -> u64 {
    let carried = set + lowest(set);
    let remaining_ones = ((set ^ carried) >> 2) >> set.trailing_zeros();
    carried | remaining_ones
}

/// The connected region of the free cells that holds the lowest of them, by flood fill.
fn first_region(free: u64, width: usize, first_column: u64) -> u64 {
    let mut region = lowest(free);
    loop {
        let below = region << width;
        let above = region >> width;
        let right = (region << 1) & !first_column;
        let left = (region & !first_column) >> 1;
        let grown = region | ((below | above | right | left) & free);
        if grown == region {
            return region;
        }
        region = grown;
    }
}

fn binomial(cells: usize, chosen: usize) -> u32 {
    let mut ways: u64 = 1;
    for taken in 0..chosen {
        ways = ways * cells.saturating_sub(taken) as u64 / (taken as u64 + 1);
    }
    ways as u32
}
