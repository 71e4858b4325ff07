//! The line filter that the engines use.
//!
//! A filter takes over a cache that an earlier one on its thread has left, so that a batch does
//! not start afresh with each puzzle.

use super::cache::LineCache;
use super::lane::Lane;
use super::narrow::{Effort, LineStatus};
use super::rule::LineRule;
use std::cell::RefCell;
use std::thread::LocalKey;

/// The caches of a thread's dropped filters.
type SpareCaches<L, const W: usize> = RefCell<Vec<LineCache<L, W>>>;

/// A lane for lines of `W` cells. A static cannot be generic, so each width names its own.
pub trait CachedLane<const W: usize>: Lane {
    fn spare_caches() -> &'static LocalKey<SpareCaches<Self, W>>;
}

macro_rules! impl_cached_lane {
    ($lane:ty, $width:literal) => {
        impl CachedLane<$width> for $lane {
            fn spare_caches() -> &'static LocalKey<SpareCaches<Self, $width>> {
                thread_local! {
                    static SPARE: SpareCaches<$lane, $width> = const { RefCell::new(Vec::new()) };
                }
                &SPARE
            }
        }
    };
}

impl_cached_lane!(u8, 8);
impl_cached_lane!(u16, 16);
impl_cached_lane!(u32, 32);

/// Filters lines of up to `W` cells.
pub struct Filter<L: Lane, const W: usize> {
    cache: LineCache<L, W>,
    /// Where the cache goes when the filter is dropped.
    spares: &'static LocalKey<SpareCaches<L, W>>,
}

impl<L: CachedLane<W>, const W: usize> Filter<L, W> {
    pub fn new(effort: Effort) -> Self {
        let spares = L::spare_caches();
        let cache = spares.with_borrow_mut(|caches| {
            match caches.iter().position(|cache| cache.effort() == effort) {
                Some(index) => caches.swap_remove(index),
                None => LineCache::new(effort),
            }
        });
        Self { cache, spares }
    }
}

impl<L: Lane, const W: usize> Filter<L, W> {
    /// Narrows the line, whose lanes past the rule's size are zero.
    #[inline(always)]
    pub fn apply(&mut self, rule: LineRule, line: &mut [L; W]) -> LineStatus {
        self.cache.narrow(&rule, rule.tag(), line)
    }

    /// The same, for a caller that keeps the rule's tag.
    #[inline(always)]
    pub fn apply_tagged(&mut self, rule: &LineRule, tag: u32, line: &mut [L; W]) -> LineStatus {
        debug_assert_eq!(tag, rule.tag());
        self.cache.narrow(rule, tag, line)
    }
}

impl<L: Lane, const W: usize> Drop for Filter<L, W> {
    fn drop(&mut self) {
        // This fails only on a thread that is ending, which has no more use for a cache.
        let _ = self
            .spares
            .try_with(|caches| caches.borrow_mut().push(self.cache.take()));
    }
}
