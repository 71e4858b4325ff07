//! The error for a count that does not fit in 128 bits.

use crate::Error;
use crate::base::outcome::Halt;

pub fn too_many() -> Halt {
    Error::out_of_reach("the count is past the limit of 2^128 − 1")
        .with_hint("give more clues, or stop sooner with option `limit`")
        .into()
}
