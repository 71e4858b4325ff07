//! The tuned search: line propagation on bit sets, and branching on tall towers where lines have failed most.

mod block;
mod count;
mod factorizations;
mod propagate;
mod search;
mod slices;
mod split;

pub(in crate::towers) use count::count;
pub(in crate::towers) use search::{Enumerator, SOLUTIONS_TO_LIFT_LIMIT, SearchEnd};
pub(in crate::towers) use split::{Cube, cubes};

/// Calls a function that is generic over the width of a line, with the narrowest that fits the puzzle.
macro_rules! by_width {
    ($puzzle:expr, $function:ident($($argument:expr),*)) => {
        match $puzzle.size() {
            0..=8 => $function::<u8, 8>($($argument),*),
            9..=16 => $function::<u16, 16>($($argument),*),
            _ => $function::<u32, 32>($($argument),*),
        }
    };
}

use by_width;
