//! Seeds that differ from call to call.

use crate::base::clock::SystemTime;
use std::hash::{BuildHasher, RandomState};

/// A seed that is short enough to type.
pub(crate) fn fresh_seed() -> u64 {
    const NINE_DIGITS: u64 = 1_000_000_000;
    // In a browser the hasher has no random keys, so the time goes in too.
    RandomState::new().hash_one(SystemTime::now()) % NINE_DIGITS
}
