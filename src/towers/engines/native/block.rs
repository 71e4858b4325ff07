//! Naked and hidden singles on a whole grid of up to 8x8, which is 64 bytes.
//!
//! With AVX2 the grid is two registers, and a round over all sixteen lines takes about a hundred instructions.
//! The fixed point does not depend on the order of the work, so both paths give the same result, and a search
//! takes the same course on every machine.

use crate::towers::line::{LineRule, singles};

/// The grid row by row, and again column by column. Bytes outside it are zero.
pub type Block = [[[u8; 8]; 8]; 2];

/// Narrows the grid, for a rule with at most one park. It gives the lines that changed, rows in the low byte
/// and columns in the next, or `None` if there is no solution.
#[inline(always)]
pub fn filter(rule: LineRule, block: &mut Block) -> Option<u64> {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2, as was just checked.
        return unsafe { avx2::filter(rule.size(), block) };
    }
    line_by_line(rule, block)
}

fn line_by_line(rule: LineRule, block: &mut Block) -> Option<u64> {
    let (mut changed, mut pending) = (0, 0xffff_u64);
    while pending != 0 {
        let line = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let (axis, index) = (line / 8, line % 8);
        let mut cells = block[axis][index].map(u32::from);
        if index < rule.size() && !singles::filter(rule, &mut cells[..rule.size()]) {
            return None;
        }
        for (at, cell) in cells.map(|cell| cell as u8).into_iter().enumerate() {
            let crossing = u64::from(block[axis][index][at] != cell) << (8 * (1 - axis) + at);
            (block[axis][index][at], block[1 - axis][at][index]) = (cell, cell);
            (changed, pending) = (
                changed | crossing | u64::from(crossing != 0) << line,
                pending | crossing,
            );
        }
    }
    Some(changed)
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::Block;
    use bytemuck::cast;
    use std::arch::x86_64::*;

    /// Four rows.
    type Half = __m256i;

    /// For each cell, the symbols that its line has once or more, twice or more, and fixed; and those fixed twice.
    #[derive(Clone, Copy)]
    struct Census {
        once: Half,
        twice: Half,
        fixed: Half,
        clash: Half,
    }

    impl Census {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn join(self, other: Self) -> Self {
            let (or, and) = (|a, b| _mm256_or_si256(a, b), |a, b| _mm256_and_si256(a, b));
            Self {
                once: or(self.once, other.once),
                twice: or(or(self.twice, other.twice), and(self.once, other.once)),
                fixed: or(self.fixed, other.fixed),
                clash: or(self.clash, and(self.fixed, other.fixed)),
            }
        }

        /// Joins each cell with its partner under a shuffle. Three such steps tell each cell of its whole line.
        #[inline]
        #[target_feature(enable = "avx2")]
        fn fold(self, partner: impl Fn(Half) -> Half) -> Self {
            self.join(Self {
                once: partner(self.once),
                twice: partner(self.twice),
                fixed: partner(self.fixed),
                ..self
            })
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn filter(size: usize, block: &mut Block) -> Option<u64> {
        let (or, and, unless) = (
            |a, b| _mm256_or_si256(a, b),
            |a, b| _mm256_and_si256(a, b),
            |a, b| _mm256_andnot_si256(b, a),
        );
        let (zero, is_zero) = (_mm256_setzero_si256(), |a| {
            _mm256_cmpeq_epi8(a, _mm256_setzero_si256())
        });
        let surplus = |a| and(a, _mm256_add_epi8(a, _mm256_set1_epi8(-1)));
        let swap_bytes = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14,
        ));
        let swap_pairs = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13,
        ));
        let (before, full): ([Half; 2], [Half; 2]) = (cast(block[0]), cast(FULL[size]));
        let mut grid = before;
        loop {
            let alone = |cells: Half| Census {
                once: cells,
                twice: zero,
                fixed: and(cells, is_zero(surplus(cells))),
                clash: zero,
            };
            let cells = [alone(grid[0]), alone(grid[1])];
            let columns = cells[0]
                .join(cells[1])
                .fold(|a| _mm256_permute4x64_epi64::<0x4e>(a))
                .fold(|a| _mm256_shuffle_epi32::<0x4e>(a));
            let (mut broken, mut changed) = (columns.clash, zero);
            for half in 0..2 {
                let rows = cells[half]
                    .fold(|a| _mm256_shuffle_epi8(a, swap_bytes))
                    .fold(|a| _mm256_shuffle_epi8(a, swap_pairs));
                let rows = rows.fold(|a| _mm256_shuffle_epi32::<0xb1>(a));
                let free = or(
                    unless(grid[half], or(rows.fixed, columns.fixed)),
                    cells[half].fixed,
                );
                let only_here = unless(free, and(rows.twice, columns.twice));
                let narrowed = or(only_here, and(free, is_zero(only_here)));
                let missing = unless(
                    full[half],
                    unless(and(rows.once, columns.once), is_zero(narrowed)),
                );
                broken = or(or(broken, rows.clash), or(missing, surplus(only_here)));
                changed = or(changed, _mm256_xor_si256(narrowed, grid[half]));
                grid[half] = narrowed;
            }
            if _mm256_testz_si256(broken, broken) == 0 {
                return None;
            }
            if _mm256_testz_si256(changed, changed) != 0 {
                break;
            }
        }
        let columns = transposed(grid);
        let differing = |old: [Half; 2], new: [Half; 2]| {
            let same = |half: usize| {
                _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(
                    old[half], new[half],
                ))) as u64
            };
            (same(0) | same(1) << 4) ^ 0xff
        };
        let changed = differing(before, grid) | differing(cast(block[1]), columns) << 8;
        *block = cast([grid, columns]);
        Some(changed)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn transposed([top, bottom]: [Half; 2]) -> [Half; 2] {
        // Rows are interleaved in twos, then fours, then all eight.
        let twos = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15,
        ));
        let fours = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15,
        ));
        let interleave = |rows: Half| {
            _mm256_shuffle_epi8(
                _mm256_permute4x64_epi64::<0xd8>(_mm256_shuffle_epi8(rows, twos)),
                fours,
            )
        };
        let (top, bottom) = (interleave(top), interleave(bottom));
        let (low, high) = (
            _mm256_unpacklo_epi32(top, bottom),
            _mm256_unpackhi_epi32(top, bottom),
        );
        [
            _mm256_permute2x128_si256::<0x20>(low, high),
            _mm256_permute2x128_si256::<0x31>(low, high),
        ]
    }

    /// By size: every symbol in each cell of the grid.
    const FULL: [[u8; 64]; 9] = {
        let (mut full, mut at) = ([[0; 64]; 9], 0);
        while at < 9 * 64 {
            let (size, cell) = (at / 64, at % 64);
            full[size][cell] = if cell / 8 < size && cell % 8 < size {
                crate::base::bits::below(size) as u8
            } else {
                0
            };
            at += 1;
        }
        full
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    #[test]
    fn the_vector_path_agrees_with_the_scalar_one() {
        let mut solvable = 0;
        for index in 0..5000 {
            let mut random = crate::base::random::stream(3, index);
            let (size, density) = (random.random_range(1..=8), random.random_range(0.05..0.5));
            let (rule, mut block) = (
                LineRule {
                    size: size as u8,
                    ..LineRule::default()
                },
                Block::default(),
            );
            for (row, column) in itertools::iproduct!(0..size, 0..size) {
                let extra: u8 = (0..size)
                    .map(|symbol| u8::from(random.random_bool(density)) << symbol)
                    .sum();
                let cell = extra | u8::from(random.random_bool(0.99)) << ((row + column) % size);
                (block[0][row][column], block[1][column][row]) = (cell, cell);
            }
            let mut twin = block;
            let changed = filter(rule, &mut block);
            assert_eq!(changed, line_by_line(rule, &mut twin));
            assert!(changed.is_none() || block == twin);
            solvable += usize::from(changed.is_some());
        }
        assert!((1000..4900).contains(&solvable), "{solvable}");
    }
}
