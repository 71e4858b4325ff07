//! Naked and hidden singles on a whole grid of up to 8x8, which is 64 bytes.
//!
//! The fixed point does not depend on the order of the work, so the vector path and the scalar one
//! give the same result, and a search takes the same course on every machine.

use crate::towers::line::LineRule;

const WIDTH: usize = 8;

/// The grid row by row, and again column by column. Bytes outside it are zero.
pub type Block = [[[u8; WIDTH]; WIDTH]; 2];

/// Whether each symbol stands once in a line, as it does with at most one park.
#[inline(always)]
pub fn takes(rule: LineRule) -> bool {
    rule.repeated() == 0
}

/// Narrows the grid, under a rule that the block [`takes`]. It gives the lines that changed, rows
/// in the low byte and columns in the next, or `None` if there is no solution.
#[inline(always)]
pub fn filter(rule: LineRule, block: &mut Block) -> Option<u64> {
    debug_assert!(takes(rule) && rule.size() <= WIDTH);
    #[cfg(target_arch = "x86_64")]
    if crate::towers::line::avx2::is_available() {
        // SAFETY: the processor has AVX2, as was just checked.
        return unsafe { super::block_vector::filter(rule.size(), block) };
    }
    // WebAssembly has its vector instructions if the build asks for them.
    #[cfg(target_feature = "simd128")]
    return super::block_vector::filter(rule.size(), block);
    #[cfg(not(target_feature = "simd128"))]
    filter_line_by_line(rule, block)
}

#[cfg(not(target_feature = "simd128"))]
fn filter_line_by_line(rule: LineRule, block: &mut Block) -> Option<u64> {
    use crate::towers::line::singles;

    let mut changed = 0;
    let mut pending: u64 = (1 << (2 * WIDTH)) - 1;
    while pending != 0 {
        let line = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let axis = line / WIDTH;
        let index = line % WIDTH;
        if index >= rule.size() {
            continue;
        }
        let mut cells = block[axis][index].map(u32::from);
        if !singles::filter(rule, &mut cells[..rule.size()]) {
            return None;
        }
        let other_axis = 1 - axis;
        for (at, cell) in cells.into_iter().enumerate() {
            let cell = cell as u8;
            let is_changed = u64::from(block[axis][index][at] != cell);
            let crossing = is_changed << (WIDTH * other_axis + at);
            block[axis][index][at] = cell;
            block[other_axis][at][index] = cell;
            changed |= crossing | (is_changed << line);
            pending |= crossing;
        }
    }
    Some(changed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Random, stream};
    use crate::towers::line::avx2;
    use rand::RngExt;

    /// Random candidates that mostly include those of a cyclic Latin square.
    fn random_block(random: &mut Random, size: usize) -> Block {
        let density = random.random_range(0.05..0.5);
        let mut block = Block::default();
        for (row, column) in itertools::iproduct!(0..size, 0..size) {
            let mut cell = 0;
            for symbol in 0..size {
                cell |= u8::from(random.random_bool(density)) << symbol;
            }
            if random.random_bool(0.99) {
                cell |= 1 << ((row + column) % size);
            }
            block[0][row][column] = cell;
            block[1][column][row] = cell;
        }
        block
    }

    #[test]
    fn the_vector_path_agrees_with_the_scalar_one() {
        if !avx2::can_run_test("the_vector_path_agrees_with_the_scalar_one") {
            return;
        }
        let mut solvable = 0;
        for index in 0..5000 {
            let mut random = stream(3, index);
            let rule = LineRule {
                size: random.random_range(1..=8),
                ..LineRule::default()
            };
            let mut vector = random_block(&mut random, rule.size());
            let mut scalar = vector;
            let changed = filter(rule, &mut vector);
            assert_eq!(changed, filter_line_by_line(rule, &mut scalar));
            if changed.is_some() {
                assert_eq!(vector, scalar);
                solvable += 1;
            }
        }
        assert!((1000..4900).contains(&solvable), "{solvable}");
    }
}
