//! The tuned search: line propagation on bit sets, and branching on tall towers where lines have
//! failed most.
//!
//! [`depth_first`] enumerates grids, [`count()`] counts them and [`rejection`] draws uniform ones.
//! All work on the [`state`] of a grid's candidates, which the [`propagator`] narrows.

mod block;
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
mod block_vector;
mod constraints;
mod count;
mod count_cache;
mod count_each;
#[cfg(test)]
mod count_tests;
mod counter;
pub(super) mod depth_first;
mod factorizations;
mod failures;
#[cfg(target_arch = "x86_64")]
#[path = "half_avx2.rs"]
mod half;
#[cfg(target_feature = "simd128")]
#[path = "half_wasm.rs"]
mod half;
mod matchings;
mod overflow;
mod propagator;
mod rejection;
mod search;
mod slices;
mod split;
mod state;
mod symmetry;
mod width;

pub(in crate::towers) use count::count;
pub(in crate::towers) use count_each::count_each;
pub(in crate::towers) use rejection::{MAX_REJECTION_SIZE, draw_by_rejection};
pub(in crate::towers) use search::{Enumerator, NO_BRANCH_LIMIT, SearchEnd};
pub(in crate::towers) use split::{Cube, cubes};
