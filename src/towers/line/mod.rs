//! What one line allows: its cells' candidates, narrowed to those that its rule supports.
//!
//! A cell's candidates are a bit set of *symbols*. Symbol `s` is height `s + 1`, or with parks
//! height `s`, so that the lowest symbol is always bit 0.
//!
//! Four filters trade strength for time: [`singles`] and [`maxima`] are polynomial and partial;
//! [`walk`] and [`table`] are exact, and keep a symbol only if some whole arrangement of the line
//! uses it. [`narrow`] chooses among them, and [`Filter`] caches the results.

pub(super) mod avx2;
mod cache;
mod filter;
mod lane;
mod maxima;
mod narrow;
mod rule;
pub(super) mod singles;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use filter::{CachedLane, Filter};
pub(super) use lane::Lane;
pub(super) use maxima::MaximaFilter;
pub(super) use narrow::{Effort, LineStatus};
pub(super) use rule::LineRule;
pub(super) use walk::takes as has_exact_filter;
