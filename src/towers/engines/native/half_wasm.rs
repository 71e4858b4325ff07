//! Four rows of an 8x8 grid of bytes in two WebAssembly vectors, with the operations that
//! `half_avx2` describes.

use std::arch::wasm32::*;

/// Rows 0 and 1, then rows 2 and 3.
pub type Half = [v128; 2];

#[inline(always)]
fn each(sets: Half, operation: impl Fn(v128) -> v128) -> Half {
    [operation(sets[0]), operation(sets[1])]
}

#[inline(always)]
fn pairwise(left: Half, right: Half, operation: impl Fn(v128, v128) -> v128) -> Half {
    [operation(left[0], right[0]), operation(left[1], right[1])]
}

/// Interleaving the first 32 bytes with the last 32 rotates the six bits of each byte's index by
/// one. Three such rounds exchange its row with its column.
#[inline(always)]
pub fn transposed(mut grid: [Half; 2]) -> [Half; 2] {
    let interleave = |a, b| {
        [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
        ]
    };
    for _ in 0..3 {
        let [top, bottom] = grid;
        grid = [interleave(top[0], bottom[0]), interleave(top[1], bottom[1])];
    }
    grid
}

#[inline(always)]
pub fn differing_lines(old: [Half; 2], new: [Half; 2]) -> u64 {
    let in_half = |half: usize| {
        let [first, last] = pairwise(old[half], new[half], |a, b| i64x2_ne(a, b));
        u64::from(u64x2_bitmask(first) | (u64x2_bitmask(last) << 2))
    };
    in_half(0) | (in_half(1) << 4)
}

#[inline(always)]
pub fn shuffle_bytes(sets: Half, order: [u8; 16]) -> Half {
    each(sets, |rows| u8x16_swizzle(rows, bytemuck::cast(order)))
}

#[inline(always)]
pub fn swap_quads(sets: Half) -> Half {
    each(sets, |rows| u32x4_shuffle::<1, 0, 3, 2>(rows, rows))
}

#[inline(always)]
pub fn swap_rows(sets: Half) -> Half {
    each(sets, |rows| u64x2_shuffle::<1, 0>(rows, rows))
}

#[inline(always)]
pub fn swap_row_pairs([first, last]: Half) -> Half {
    [last, first]
}

#[inline(always)]
pub fn zero() -> Half {
    [u8x16_splat(0); 2]
}

#[inline(always)]
pub fn xor(left: Half, right: Half) -> Half {
    pairwise(left, right, |a, b| v128_xor(a, b))
}

#[inline(always)]
pub fn or(left: Half, right: Half) -> Half {
    pairwise(left, right, |a, b| v128_or(a, b))
}

#[inline(always)]
pub fn and(left: Half, right: Half) -> Half {
    pairwise(left, right, |a, b| v128_and(a, b))
}

#[inline(always)]
pub fn without(sets: Half, removed: Half) -> Half {
    pairwise(sets, removed, |a, b| v128_andnot(a, b))
}

#[inline(always)]
pub fn without_smallest(sets: Half) -> Half {
    and(sets, each(sets, |rows| u8x16_sub(rows, u8x16_splat(1))))
}

#[inline(always)]
pub fn is_empty(sets: Half) -> Half {
    pairwise(sets, zero(), |a, b| u8x16_eq(a, b))
}

#[inline(always)]
pub fn is_all_zero([first, last]: Half) -> bool {
    !v128_any_true(v128_or(first, last))
}

/// The set of the grid's cells that have several symbols.
#[inline(always)]
pub fn open_cells(grid: [Half; 2]) -> u64 {
    let in_half = |half: usize| {
        let [first, last] = is_empty(without_smallest(grid[half]));
        u64::from(u8x16_bitmask(first)) | (u64::from(u8x16_bitmask(last)) << 16)
    };
    !(in_half(0) | (in_half(1) << 32))
}
