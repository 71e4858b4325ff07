//! Additive pattern databases as an incremental heuristic.
//!
//! The estimate is the largest of the sums in one or two orientations. Each tile belongs to one
//! pattern, so a move changes one entry in each orientation.

use super::incremental::IncrementalHeuristic;
use crate::npuzzle::Move;
use crate::npuzzle::pdb::{
    Cursor, MAX_PATTERNS, Orientation, PADDED_CELLS, PatternSet, PatternTile, TableRef,
};
use crate::npuzzle::position::Position;
use std::mem::swap;

/// The length of arrays by pattern. It is a power of two, so that `% PADDED_PATTERNS` is a cheap
/// way to spare a bounds check.
const PADDED_PATTERNS: usize = MAX_PATTERNS.next_power_of_two();

#[derive(Clone)]
pub struct PatternSums<'a, const ORIENTATIONS: usize> {
    /// By pattern.
    tables: [TableRef<'a>; PADDED_PATTERNS],
    /// By orientation: its [`Orientation::tiles`].
    tiles: [[PatternTile; PADDED_CELLS]; ORIENTATIONS],
    /// By orientation: its [`Orientation::directions`].
    directions: [[u8; 4]; ORIENTATIONS],
    /// By orientation and pattern: the current board's entry.
    cursors: [[Cursor; PADDED_PATTERNS]; ORIENTATIONS],
    /// By orientation: the sum of its cursors' distances.
    sums: [u16; ORIENTATIONS],
}

/// By orientation: the pattern that a move changes, its new entry, and the new sum.
#[derive(Clone, Copy)]
pub struct SumsUpdate<const ORIENTATIONS: usize> {
    cursors: [Cursor; ORIENTATIONS],
    sums: [u16; ORIENTATIONS],
    patterns: [u8; ORIENTATIONS],
}

impl<const ORIENTATIONS: usize> Default for SumsUpdate<ORIENTATIONS> {
    fn default() -> Self {
        Self {
            cursors: [Cursor::default(); ORIENTATIONS],
            sums: [0; ORIENTATIONS],
            patterns: [0; ORIENTATIONS],
        }
    }
}

impl<'a, const ORIENTATIONS: usize> PatternSums<'a, ORIENTATIONS> {
    pub fn new(
        set: &'a PatternSet,
        orientations: [&Orientation; ORIENTATIONS],
        position: &Position,
    ) -> Self {
        debug_assert!(set.patterns.len() <= MAX_PATTERNS);
        let mut tables = [TableRef::default(); PADDED_PATTERNS];
        for (table, pattern) in tables.iter_mut().zip(&set.patterns) {
            *table = pattern.table();
        }

        let mut cursors = [[Cursor::default(); PADDED_PATTERNS]; ORIENTATIONS];
        let mut sums = [0; ORIENTATIONS];
        for (at, orientation) in orientations.into_iter().enumerate() {
            for (pattern, cursor) in set.cursors(orientation, position).into_iter().enumerate() {
                cursors[at][pattern] = cursor;
                sums[at] += u16::from(cursor.distance());
            }
        }
        Self {
            tables,
            tiles: orientations.map(|orientation| orientation.tiles),
            directions: orientations.map(|orientation| orientation.directions),
            cursors,
            sums,
        }
    }
}

#[inline(always)]
fn largest<const ORIENTATIONS: usize>(sums: [u16; ORIENTATIONS]) -> u64 {
    let mut largest = 0;
    for sum in sums {
        largest = sum.max(largest);
    }
    largest.into()
}

impl<const ORIENTATIONS: usize> IncrementalHeuristic for PatternSums<'_, ORIENTATIONS> {
    type Update = SumsUpdate<ORIENTATIONS>;

    fn estimate(&self) -> u64 {
        largest(self.sums)
    }

    #[inline(always)]
    fn probe(&self, homes: &mut [u16], source: usize, _: usize, step: Move) -> (Self::Update, u64) {
        let home = usize::from(homes[source]) % PADDED_CELLS;
        let mut update = SumsUpdate::default();
        for orientation in 0..ORIENTATIONS {
            let tile = self.tiles[orientation][home];
            let pattern = usize::from(tile.pattern) % PADDED_PATTERNS;
            let direction = self.directions[orientation][step as usize];
            let table = &self.tables[pattern];

            let before = self.cursors[orientation][pattern];
            let transition = table.transition(before, tile.number, direction);
            let (moved, bit) = table.follow(before, *transition);
            let after = moved.finish_move(bit);

            update.cursors[orientation] = after;
            update.patterns[orientation] = tile.pattern;
            update.sums[orientation] =
                self.sums[orientation] + u16::from(after.distance()) - u16::from(before.distance());
        }
        (update, largest(update.sums))
    }

    #[inline(always)]
    fn exchange(&mut self, update: &mut Self::Update) {
        for orientation in 0..ORIENTATIONS {
            let pattern = usize::from(update.patterns[orientation]) % PADDED_PATTERNS;
            let cursor = &mut self.cursors[orientation][pattern];
            swap(cursor, &mut update.cursors[orientation]);
            swap(&mut self.sums[orientation], &mut update.sums[orientation]);
        }
    }
}
