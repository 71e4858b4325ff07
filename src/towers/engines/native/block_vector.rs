//! Naked and hidden singles on an 8x8 grid of bytes, with vector instructions.
//!
//! The grid is two halves of four rows each, and `half` has the processor's operations on those.
//! With AVX2, a round over all sixteen lines takes about a hundred instructions. The scalar twin of
//! this code is in `block`, whose tests compare the two.

#![allow(
    clippy::redundant_closure,
    reason = "a function that needs AVX2 is no `Fn`, but a closure that calls it is"
)]

use super::half::*;
use crate::base::bits::below;
use bytemuck::cast;

// Byte shuffles, as `shuffle_bytes` takes them.
const SWAP_CELLS: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
const SWAP_PAIRS: [u8; 16] = [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13];

/// By size: the grid that has every symbol in each of its cells.
const FULL_GRIDS: [[u8; 64]; 9] = {
    let mut grids = [[0; 64]; 9];
    let mut size = 0;
    while size < grids.len() {
        let mut cell = 0;
        while cell < size * size {
            grids[size][8 * (cell / size) + cell % size] = below(size) as u8;
            cell += 1;
        }
        size += 1;
    }
    grids
};

/// Narrows the grid, which is given by rows and by columns. It gives the lines that changed, rows
/// in the low byte and columns in the next, or `None` if there is no solution.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
pub fn filter(size: usize, block: &mut [[[u8; 8]; 8]; 2]) -> Option<u64> {
    let full: [Half; 2] = cast(FULL_GRIDS[size]);
    let before: [Half; 2] = cast(block[0]);
    let mut grid = before;
    loop {
        let cells = [SymbolUse::of_cells(grid[0]), SymbolUse::of_cells(grid[1])];
        let columns = SymbolUse::of_columns(cells);
        // Any bit that is set in `broken` stands for a contradiction.
        let mut broken = columns.clash;
        let mut changed = zero();
        for half in 0..2 {
            let rows = SymbolUse::of_rows(cells[half]);

            // Naked singles: a fixed symbol leaves every cell of its lines but its own.
            let taken = or(rows.fixed, columns.fixed);
            let free = or(without(grid[half], taken), cells[half].fixed);

            // Hidden singles: a cell must hold a symbol that its row or column has nowhere else.
            let only_here = without(free, and(rows.twice, columns.twice));
            let narrowed = or(only_here, and(free, is_empty(only_here)));

            // Each line must still have every symbol, and each cell at least one.
            let present = without(and(rows.once, columns.once), is_empty(narrowed));
            let missing = without(full[half], present);
            let needs_two = without_smallest(only_here);
            broken = or(or(broken, rows.clash), or(missing, needs_two));

            changed = or(changed, xor(narrowed, grid[half]));
            grid[half] = narrowed;
        }
        if !is_all_zero(broken) {
            return None;
        }
        if is_all_zero(changed) {
            break;
        }
    }
    let columns = transposed(grid);
    let changed_rows = differing_lines(before, grid);
    let changed_columns = differing_lines(cast(block[1]), columns);
    *block = cast([grid, columns]);
    Some(changed_rows | (changed_columns << 8))
}

/// In each cell's byte, sets of symbols that describe some group of cells around it.
#[derive(Clone, Copy)]
struct SymbolUse {
    /// The symbols that one cell or more can hold.
    once: Half,
    /// Those that two or more can.
    twice: Half,
    /// Those that are some cell's only candidate.
    fixed: Half,
    /// Those that are fixed twice. These show in some byte of the group, not in every one.
    clash: Half,
}

impl SymbolUse {
    /// Each cell as a group of its own.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    fn of_cells(cells: Half) -> Self {
        Self {
            once: cells,
            twice: zero(),
            fixed: and(cells, is_empty(without_smallest(cells))),
            clash: zero(),
        }
    }

    /// Each cell's row, by doubling the group three times.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    fn of_rows(cells: Self) -> Self {
        cells
            .join_shuffled(|sets| shuffle_bytes(sets, SWAP_CELLS))
            .join_shuffled(|sets| shuffle_bytes(sets, SWAP_PAIRS))
            .join_shuffled(|sets| swap_quads(sets))
    }

    /// Each cell's column, which is the same in both halves.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    fn of_columns([top, bottom]: [Self; 2]) -> Self {
        top.join(bottom)
            .join_shuffled(|sets| swap_row_pairs(sets))
            .join_shuffled(|sets| swap_rows(sets))
    }

    /// The union of two disjoint groups. It leaves out the clashes within the other one.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    fn join(self, other: Self) -> Self {
        Self {
            once: or(self.once, other.once),
            twice: or(or(self.twice, other.twice), and(self.once, other.once)),
            fixed: or(self.fixed, other.fixed),
            clash: or(self.clash, and(self.fixed, other.fixed)),
        }
    }

    /// Joins each cell's group with that of the cell which the shuffle brings to its place.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    fn join_shuffled(self, shuffle: impl Fn(Half) -> Half) -> Self {
        self.join(Self {
            once: shuffle(self.once),
            twice: shuffle(self.twice),
            fixed: shuffle(self.fixed),
            clash: self.clash,
        })
    }
}
