//! Zero-aware additive pattern databases (Clausecker and Reinefeld, 2019).
//!
//! A pattern is a set of tiles, and its table holds the fewest moves *of those tiles* that bring them home.
//! Disjoint patterns add up. An entry also knows which region of the free cells the blank is in, which makes
//! the sum stronger and consistent.
//!
//! A move of a pattern's tile changes its distance by exactly one. So one bit an entry, bit 1 of the distance,
//! tells a search whether it went up or down.

mod build;
mod cursor;
mod file;
mod geometry;
mod huge;
mod loader;
mod lookup;
mod orders;
mod partition;
mod pattern;
mod tables;

pub(super) use cursor::{Bit, Cursor, Table, prefetch};
pub(super) use geometry::Step;
pub(super) use lookup::{MOST_PATTERNS, PatternSet, PdbLookup, View};
pub use partition::TableSize;
pub use tables::{TableFile, Tables};
