//! Naked and hidden singles on an 8x8 grid of bytes, with AVX2.
//!
//! The grid is two registers of four rows each. A row is a 64-bit lane, and a cell is a byte of it.
//! A round over all sixteen lines takes about a hundred instructions. The scalar twin of this code
//! is in `block`, whose tests compare the two.

use crate::base::bits::below;
use bytemuck::cast;
use std::arch::x86_64::*;

/// Four rows of the grid.
type Half = __m256i;

// Byte shuffles. Each acts on two rows, and is repeated for the other two.
const SWAP_CELLS: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
const SWAP_PAIRS: [u8; 16] = [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13];
const INTERLEAVE_CELLS: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
const INTERLEAVE_PAIRS: [u8; 16] = [0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15];

// Orders of four elements, named by where each comes from. The first is in the low two bits.
const ORDER_1032: i32 = 0b10_11_00_01;
const ORDER_2301: i32 = 0b01_00_11_10;
const ORDER_0213: i32 = 0b11_01_10_00;

// Which 128 bits to take from each of two registers.
const BOTH_LOW: i32 = 0x20;
const BOTH_HIGH: i32 = 0x31;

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
#[target_feature(enable = "avx2")]
pub fn filter(size: usize, block: &mut [[[u8; 8]; 8]; 2]) -> Option<u64> {
    let full: [Half; 2] = cast(FULL_GRIDS[size]);
    let before: [Half; 2] = cast(block[0]);
    let mut grid = before;
    loop {
        let cells = [SymbolUse::of_cells(grid[0]), SymbolUse::of_cells(grid[1])];
        let columns = SymbolUse::of_columns(cells);
        // Any bit that is set in `broken` stands for a contradiction.
        let mut broken = columns.clash;
        let mut changed = _mm256_setzero_si256();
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

            changed = or(changed, _mm256_xor_si256(narrowed, grid[half]));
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
    #[target_feature(enable = "avx2")]
    fn of_cells(cells: Half) -> Self {
        Self {
            once: cells,
            twice: _mm256_setzero_si256(),
            fixed: and(cells, is_empty(without_smallest(cells))),
            clash: _mm256_setzero_si256(),
        }
    }

    /// Each cell's row, by doubling the group three times.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn of_rows(cells: Self) -> Self {
        cells
            .join_shuffled(|sets| shuffle_bytes(sets, SWAP_CELLS))
            .join_shuffled(|sets| shuffle_bytes(sets, SWAP_PAIRS))
            .join_shuffled(|sets| _mm256_shuffle_epi32::<ORDER_1032>(sets))
    }

    /// Each cell's column, which is the same in both halves.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn of_columns([top, bottom]: [Self; 2]) -> Self {
        top.join(bottom)
            .join_shuffled(|sets| _mm256_permute4x64_epi64::<ORDER_2301>(sets))
            .join_shuffled(|sets| _mm256_shuffle_epi32::<ORDER_2301>(sets))
    }

    /// The union of two disjoint groups. It leaves out the clashes within the other one.
    #[inline]
    #[target_feature(enable = "avx2")]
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
    #[target_feature(enable = "avx2")]
    fn join_shuffled(self, shuffle: impl Fn(Half) -> Half) -> Self {
        self.join(Self {
            once: shuffle(self.once),
            twice: shuffle(self.twice),
            fixed: shuffle(self.fixed),
            clash: self.clash,
        })
    }
}

/// The grid by columns. Rows are interleaved in twos, then in fours, then all eight.
#[inline]
#[target_feature(enable = "avx2")]
fn transposed([top, bottom]: [Half; 2]) -> [Half; 2] {
    let interleave = |rows: Half| {
        let twos = shuffle_bytes(rows, INTERLEAVE_CELLS);
        let side_by_side = _mm256_permute4x64_epi64::<ORDER_0213>(twos);
        shuffle_bytes(side_by_side, INTERLEAVE_PAIRS)
    };
    let top = interleave(top);
    let bottom = interleave(bottom);
    let low = _mm256_unpacklo_epi32(top, bottom);
    let high = _mm256_unpackhi_epi32(top, bottom);
    [
        _mm256_permute2x128_si256::<BOTH_LOW>(low, high),
        _mm256_permute2x128_si256::<BOTH_HIGH>(low, high),
    ]
}

/// The set of the eight lines in which two grids differ.
#[inline]
#[target_feature(enable = "avx2")]
fn differing_lines(old: [Half; 2], new: [Half; 2]) -> u64 {
    let equal_lines = |half: usize| {
        let equal = _mm256_cmpeq_epi64(old[half], new[half]);
        _mm256_movemask_pd(_mm256_castsi256_pd(equal)) as u64
    };
    (equal_lines(0) | (equal_lines(1) << 4)) ^ 0xff
}

#[inline]
#[target_feature(enable = "avx2")]
fn shuffle_bytes(sets: Half, order: [u8; 16]) -> Half {
    _mm256_shuffle_epi8(sets, _mm256_broadcastsi128_si256(cast(order)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn or(left: Half, right: Half) -> Half {
    _mm256_or_si256(left, right)
}

#[inline]
#[target_feature(enable = "avx2")]
fn and(left: Half, right: Half) -> Half {
    _mm256_and_si256(left, right)
}

#[inline]
#[target_feature(enable = "avx2")]
fn without(sets: Half, removed: Half) -> Half {
    _mm256_andnot_si256(removed, sets)
}

/// Each byte less its lowest set bit.
#[inline]
#[target_feature(enable = "avx2")]
fn without_smallest(sets: Half) -> Half {
    and(sets, _mm256_add_epi8(sets, _mm256_set1_epi8(-1)))
}

/// All ones in the bytes that are zero, and zero in the others.
#[inline]
#[target_feature(enable = "avx2")]
fn is_empty(sets: Half) -> Half {
    _mm256_cmpeq_epi8(sets, _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_all_zero(sets: Half) -> bool {
    _mm256_testz_si256(sets, sets) != 0
}
