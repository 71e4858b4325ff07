//! Four rows of an 8x8 grid of bytes in one AVX2 register. A row is a 64-bit lane of it.

use bytemuck::cast;
use std::arch::x86_64::*;

pub type Half = __m256i;

// Byte shuffles, as `shuffle_bytes` takes them.
const INTERLEAVE_CELLS: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
const INTERLEAVE_PAIRS: [u8; 16] = [0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15];

// Orders of four elements, named by where each comes from. The first is in the low two bits.
const ORDER_1032: i32 = 0b10_11_00_01;
const ORDER_2301: i32 = 0b01_00_11_10;
const ORDER_0213: i32 = 0b11_01_10_00;

// Which 128 bits to take from each of two registers.
const BOTH_LOW: i32 = 0x20;
const BOTH_HIGH: i32 = 0x31;

/// The grid by columns. Rows are interleaved in twos, then in fours, then all eight.
#[inline]
#[target_feature(enable = "avx2")]
pub fn transposed([top, bottom]: [Half; 2]) -> [Half; 2] {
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
pub fn differing_lines(old: [Half; 2], new: [Half; 2]) -> u64 {
    let equal_lines = |half: usize| {
        let equal = _mm256_cmpeq_epi64(old[half], new[half]);
        _mm256_movemask_pd(_mm256_castsi256_pd(equal)) as u64
    };
    (equal_lines(0) | (equal_lines(1) << 4)) ^ 0xff
}

/// The order is that of two rows, and is repeated for the other two.
#[inline]
#[target_feature(enable = "avx2")]
pub fn shuffle_bytes(sets: Half, order: [u8; 16]) -> Half {
    _mm256_shuffle_epi8(sets, _mm256_broadcastsi128_si256(cast(order)))
}

/// Exchanges the first four cells of each row with the last four.
#[inline]
#[target_feature(enable = "avx2")]
pub fn swap_quads(sets: Half) -> Half {
    _mm256_shuffle_epi32::<ORDER_1032>(sets)
}

/// The rows in the order 1, 0, 3, 2.
#[inline]
#[target_feature(enable = "avx2")]
pub fn swap_rows(sets: Half) -> Half {
    _mm256_shuffle_epi32::<ORDER_2301>(sets)
}

/// The rows in the order 2, 3, 0, 1.
#[inline]
#[target_feature(enable = "avx2")]
pub fn swap_row_pairs(sets: Half) -> Half {
    _mm256_permute4x64_epi64::<ORDER_2301>(sets)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn zero() -> Half {
    _mm256_setzero_si256()
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn xor(left: Half, right: Half) -> Half {
    _mm256_xor_si256(left, right)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn or(left: Half, right: Half) -> Half {
    _mm256_or_si256(left, right)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn and(left: Half, right: Half) -> Half {
    _mm256_and_si256(left, right)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn without(sets: Half, removed: Half) -> Half {
    _mm256_andnot_si256(removed, sets)
}

/// Each byte less its lowest set bit.
#[inline]
#[target_feature(enable = "avx2")]
pub fn without_smallest(sets: Half) -> Half {
    and(sets, _mm256_add_epi8(sets, _mm256_set1_epi8(-1)))
}

/// All ones in the bytes that are zero, and zero in the others.
#[inline]
#[target_feature(enable = "avx2")]
pub fn is_empty(sets: Half) -> Half {
    _mm256_cmpeq_epi8(sets, _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn is_all_zero(sets: Half) -> bool {
    _mm256_testz_si256(sets, sets) != 0
}
