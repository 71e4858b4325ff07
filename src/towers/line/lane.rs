//! The integers that hold a cell's candidates.
//!
//! A line of up to `W` cells is an array of `W` lanes of `W` bits each: `[u8; 8]`, `[u16; 16]` or
//! `[u32; 32]`. Lanes past the end of the line are zero.

use bytemuck::Pod;

/// An integer wide enough for a cell's candidates.
pub trait Lane: Pod + Eq + Send + Sync + Into<u32> {
    /// The set in this width, which it must fit.
    fn from_set(set: u32) -> Self;

    /// Whether two bits or more are set. It works in the lane's own width, which vectorises well.
    fn has_several(self) -> bool;
}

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
