//! What every other module uses: outcomes, errors, budgets, limits, bit sets and randomness.
//! It imports nothing from the rest of the crate.

pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod clock;
pub(crate) mod drawing;
pub(crate) mod error;
pub(crate) mod id;
pub mod limits;
pub(crate) mod locks;
pub(crate) mod named;
pub(crate) mod outcome;
pub(crate) mod progress;
pub(crate) mod random;
pub(crate) mod schema;
pub(crate) mod shard;
pub(crate) mod stats;
pub(crate) mod table;
pub(crate) mod threads;
pub(crate) mod words;
