//! The integers that hold a cell's candidates.
//!
//! A line of up to `W` cells is an array of `W` lanes of `W` bits each: `[u8; 8]`, `[u16; 16]` or
//! `[u32; 32]`. Lanes past the end of the line are zero.

use crate::base::bits;
use bytemuck::Pod;

/// An integer wide enough for a cell's candidates.
pub trait Lane: Pod + Eq + Send + Sync + Into<u32> {
    /// The set in this width, which it must fit.
    fn from_set(set: u32) -> Self;

    /// Whether two bits or more are set. It works in the lane's own width, which vectorises well.
    fn has_several(self) -> bool;

    /// The largest member of a set that is not empty, and the number of members.
    #[inline(always)]
    fn largest_and_count(self) -> (usize, u32) {
        let set: u32 = self.into();
        if size_of::<Self>() == 1 {
            let [largest, count] = LARGEST_AND_COUNT[set as usize % 256];
            (largest.into(), count.into())
        } else {
            (bits::largest(set), set.count_ones())
        }
    }
}

/// By byte. A lookup is faster than what baseline x86-64 has: no population count, and a bit scan
/// that is microcoded on AMD processors.
static LARGEST_AND_COUNT: [[u8; 2]; 256] = {
    let mut table = [[0; 2]; 256];
    let mut set = 1_usize;
    while set < table.len() {
        table[set] = [set.ilog2() as u8, set.count_ones() as u8];
        set += 1;
    }
    table
};

macro_rules! impl_lane {
    ($integer:ty) => {
        impl Lane for $integer {
            fn from_set(set: u32) -> Self {
                debug_assert!(Self::try_from(set).is_ok());
                set as Self
            }

            fn has_several(self) -> bool {
                (self & self.wrapping_sub(1)) != 0
            }
        }
    };
}

impl_lane!(u8);
impl_lane!(u16);
impl_lane!(u32);
