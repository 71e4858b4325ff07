//! Zero-aware additive pattern databases (Clausecker and Reinefeld, 2019).
//!
//! A pattern is a set of tiles, and its table holds the fewest moves *of those tiles* that bring
//! them home. Disjoint patterns add up. An entry also knows which region of the free cells the
//! blank is in, which makes the sum stronger and consistent.
//!
//! A move of a pattern's tile changes its distance by exactly one. So one bit for each entry, bit 1
//! of the distance, tells a search whether it went up or down.
//!
//! An entry is named by a *class* (see `classes`) and an *order* (see `orders`). A set of cells is
//! a `u64` with a bit for each cell.

mod build;
mod classes;
mod cursor;
mod file;
mod geometry;
mod loader;
mod lookup;
mod orders;
mod orientation;
mod partition;
mod pattern;
mod pattern_set;
mod store;
mod tables;

pub(super) use cursor::{Cursor, EntryBit, TableRef, prefetch};
pub(super) use geometry::{NO_TRANSITION, PackedTransition};
pub(super) use lookup::PdbLookup;
pub use partition::TableSize;
pub(super) use partition::{MAX_CELLS, MAX_PATTERNS};
pub(super) use pattern_set::{Orientation, PADDED_CELLS, PatternSet, PatternTile};
pub(super) use tables::Partitions;
pub use tables::{TableFile, Tables};
