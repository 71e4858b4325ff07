//! The tuned search: line propagation on bit sets, and branching on tall towers where lines have
//! failed most.
//!
//! [`depth_first`] enumerates grids and [`count()`] counts them. Both work on the [`state`] of a grid's
//! candidates, which the [`propagator`] narrows.

mod block;
#[cfg(target_arch = "x86_64")]
mod block_avx2;
mod constraints;
mod count;
mod count_cache;
#[cfg(test)]
mod count_tests;
mod counter;
pub(super) mod depth_first;
mod factorizations;
mod failures;
mod overflow;
mod propagator;
mod search;
mod slices;
mod split;
mod state;
mod symmetry;
mod width;

pub(in crate::towers) use count::count;
pub(in crate::towers) use search::{Enumerator, NO_BRANCH_LIMIT, SearchEnd};
pub(in crate::towers) use split::{Cube, cubes};
