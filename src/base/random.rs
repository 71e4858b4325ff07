//! Seeded randomness.

use rand::SeedableRng;

pub(crate) type Random = rand_pcg::Pcg64Mcg;

/// The generator for item `index` of a seed's series. Items are independent, so threads can share
/// them out.
pub(crate) fn stream(seed: u64, index: u64) -> Random {
    Random::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(
        &index.to_le_bytes(),
        seed,
    ))
}
