//! The three widths of line for which the engine is compiled.

use super::block::Block;
use crate::towers::line::CachedLane;

/// A lane for grids of up to `W` by `W` cells.
pub trait Width<const W: usize>: CachedLane<W> {
    /// The grid's lines as a block, if this is the width that blocks have.
    #[inline(always)]
    fn as_block(_lines: &mut [[[Self; W]; W]; 2]) -> Option<&mut Block> {
        None
    }
}

impl Width<8> for u8 {
    #[inline(always)]
    fn as_block(lines: &mut Block) -> Option<&mut Block> {
        Some(lines)
    }
}

impl Width<16> for u16 {}

impl Width<32> for u32 {}

/// Calls a function that is generic over the width, with the narrowest that fits the puzzle.
macro_rules! by_width {
    ($puzzle:expr, $function:ident($($argument:expr),*)) => {
        match $puzzle.size() {
            0..=8 => $function::<u8, 8>($($argument),*),
            9..=16 => $function::<u16, 16>($($argument),*),
            _ => $function::<u32, 32>($($argument),*),
        }
    };
}

pub(super) use by_width;
