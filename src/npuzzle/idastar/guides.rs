//! Heuristics that follow the moves, and so cost a few look-ups a node.

use super::Prices;
use crate::npuzzle::Move;
use crate::npuzzle::heuristics::Estimator;
use crate::npuzzle::pdb::{Cursor, MOST_PATTERNS, PatternSet, Table, View};
use crate::npuzzle::position::Position;
use std::mem::swap;
use std::sync::Arc;

/// An admissible estimate that is 0 only at the goal.
pub trait Guide: Clone + Sync {
    /// What a move changes.
    type Change: Copy + Default + Sync;

    fn estimate(&self) -> u64;

    /// The change and the estimate if the tile at `source` made its move. The board is left as it was.
    fn probe(
        &self,
        homes: &mut [u16],
        source: usize,
        blank: usize,
        step: Move,
    ) -> (Self::Change, u64);

    /// Takes on the change and leaves the old values in its place, so that a second call undoes the first.
    fn exchange(&mut self, change: &mut Self::Change);

    fn price(&self, _step: Move) -> u64 {
        1
    }
}

/// The Manhattan distance, with or without linear conflicts.
#[derive(Clone)]
pub struct Lines {
    estimator: Arc<Estimator>,
    conflicts: bool,
    /// The moves needed along each axis.
    along: [u32; 2],
}

impl Lines {
    pub fn new(position: &Position, conflicts: bool) -> Self {
        let estimator = Estimator::new(position);
        let measure = if conflicts {
            Estimator::moves_along
        } else {
            Estimator::distance
        };
        Self {
            along: [0, 1].map(|axis| measure(&estimator, &position.homes, axis) as u32),
            estimator: Arc::new(estimator),
            conflicts,
        }
    }
}

impl Guide for Lines {
    type Change = [u32; 2];

    fn estimate(&self) -> u64 {
        (self.along[0] + self.along[1]).into()
    }

    #[inline(always)]
    fn probe(&self, homes: &mut [u16], source: usize, blank: usize, step: Move) -> ([u32; 2], u64) {
        let change = self
            .estimator
            .change_along(homes, source, blank, step.axis(), self.conflicts);
        let along = [0, 1].map(|axis| {
            self.along[axis].wrapping_add_signed(if axis == step.axis() { change } else { 0 })
        });
        (along, (along[0] + along[1]).into())
    }

    #[inline(always)]
    fn exchange(&mut self, change: &mut [u32; 2]) {
        swap(&mut self.along, change);
    }
}

/// The largest of the pattern sums in `V` orientations. A move changes one entry in each.
#[derive(Clone)]
pub struct Patterns<'a, const V: usize> {
    pub tables: [Table<'a>; SLOTS],
    pub owners: [[(u8, u8); 64]; V],
    pub directions: [[u8; 4]; V],
    pub cursors: [[Cursor; SLOTS]; V],
    pub sums: [u16; V],
}

/// A power of two, so that indexing needs no bounds check.
const SLOTS: usize = MOST_PATTERNS.next_power_of_two();

#[derive(Clone, Copy)]
pub struct Entries<const V: usize> {
    cursors: [Cursor; V],
    sums: [u16; V],
    patterns: [u8; V],
}

impl<const V: usize> Default for Entries<V> {
    fn default() -> Self {
        Self {
            cursors: [Cursor::default(); V],
            sums: [0; V],
            patterns: [0; V],
        }
    }
}

impl<'a, const V: usize> Patterns<'a, V> {
    pub fn new(set: &'a PatternSet, views: [&View; V], position: &Position) -> Self {
        let cursors = views.map(|view| {
            let mut entries = set.locate(view, &position.homes, position.blank_home);
            std::array::from_fn(|_| {
                entries
                    .next()
                    .map(|(pattern, entry)| pattern.measure(entry, |_| None))
                    .unwrap_or_default()
            })
        });
        Self {
            tables: std::array::from_fn(|at| {
                set.patterns
                    .get(at)
                    .map(|pattern| pattern.table())
                    .unwrap_or_default()
            }),
            owners: views.map(|view| view.owners),
            directions: views.map(|view| view.directions),
            sums: cursors.map(|cursors: [Cursor; SLOTS]| {
                cursors
                    .iter()
                    .map(|cursor| u16::from(cursor.distance()))
                    .sum()
            }),
            cursors,
        }
    }
}

impl<const V: usize> Guide for Patterns<'_, V> {
    type Change = Entries<V>;

    fn estimate(&self) -> u64 {
        self.sums.into_iter().fold(0, u16::max).into()
    }

    #[inline(always)]
    fn probe(&self, homes: &mut [u16], source: usize, _: usize, step: Move) -> (Entries<V>, u64) {
        let (home, mut change) = (usize::from(homes[source]) % 64, Entries::default());
        for view in 0..V {
            let (pattern, tile) = self.owners[view][home];
            let before = self.cursors[view][usize::from(pattern) % SLOTS];
            let table = &self.tables[usize::from(pattern) % SLOTS];
            let (moved, bit) = table.moved(
                before,
                *table.step(before, tile, self.directions[view][step as usize]),
            );
            let after = moved.with(bit);
            (change.cursors[view], change.patterns[view]) = (after, pattern);
            change.sums[view] =
                self.sums[view] + u16::from(after.distance()) - u16::from(before.distance());
        }
        (change, change.sums.into_iter().fold(0, u16::max).into())
    }

    #[inline(always)]
    fn exchange(&mut self, change: &mut Entries<V>) {
        for view in 0..V {
            swap(
                &mut self.cursors[view][usize::from(change.patterns[view]) % SLOTS],
                &mut change.cursors[view],
            );
            swap(&mut self.sums[view], &mut change.sums[view]);
        }
    }
}

/// A bound on the price, from bounds on the moves along each axis and in all.
#[derive(Clone)]
pub struct Priced<G> {
    pub prices: Prices,
    pub lines: Lines,
    pub total: G,
}

impl<G: Guide> Guide for Priced<G> {
    type Change = ([u32; 2], G::Change);

    fn estimate(&self) -> u64 {
        self.prices
            .bound(self.lines.along.map(u64::from), self.total.estimate())
    }

    fn probe(
        &self,
        homes: &mut [u16],
        source: usize,
        blank: usize,
        step: Move,
    ) -> (Self::Change, u64) {
        let ((along, _), (change, total)) = (
            self.lines.probe(homes, source, blank, step),
            self.total.probe(homes, source, blank, step),
        );
        (
            (along, change),
            self.prices.bound(along.map(u64::from), total),
        )
    }

    fn exchange(&mut self, change: &mut Self::Change) {
        self.lines.exchange(&mut change.0);
        self.total.exchange(&mut change.1);
    }

    fn price(&self, step: Move) -> u64 {
        self.prices.along[step.axis()]
    }
}
