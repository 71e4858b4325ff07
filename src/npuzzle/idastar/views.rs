//! The ways to look a board up, and the choice of two of them for a subtree.
//!
//! A *view* is one partition in one orientation. Each view's sum is admissible, so any choice of
//! views is. The largest of many sums prunes far more nodes than that of two, but each view costs a
//! lookup for every node that survives. The views that are highest at the root of a small subtree
//! do most of the pruning within it, at the cost of only their own lookups.

use crate::npuzzle::pdb::{Cursor, MAX_PATTERNS, PADDED_CELLS, PatternSet, PatternTile, TableRef};
use crate::npuzzle::position::Position;
use itertools::Itertools;
use std::sync::Arc;

/// Views that group the tiles alike prune the same nodes. In a choice of views, one more move in
/// the sum is worth this many pairs of tiles that are grouped as in the view that is chosen first.
const SHARED_PAIRS_PER_MOVE: i32 = 8;

/// The lengths of the arrays by view and by table. They are powers of two, so that `%` is a cheap
/// way to spare a bounds check.
pub const MAX_VIEWS: usize = 16;
pub const MAX_TABLES: usize = 32;

/// All that it takes to look up the moves of one tile in one view.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct TileLookup {
    /// The place of its table in [`Views::tables`].
    pub table: u8,
    pub tile: PatternTile,
    /// By move: the same move in the table's orientation.
    pub directions: [u8; 4],
}

/// A board's entries in one view of up to `PATTERNS` patterns.
#[derive(Clone, Copy)]
pub struct ViewEntries<const PATTERNS: usize> {
    pub cursors: [Cursor; PATTERNS],
    /// The sum of the cursors' distances.
    pub sum: u16,
}

pub struct Views<'a> {
    pub tables: [TableRef<'a>; MAX_TABLES],
    /// By view and the tile's home.
    pub tiles: [[TileLookup; PADDED_CELLS]; MAX_VIEWS],
    /// By view: the entries of the start.
    pub start: Vec<ViewEntries<MAX_PATTERNS>>,
    /// Patterns in a view, at most.
    pub pattern_count: usize,
    /// By two views: the pairs of tiles that are in one pattern in both.
    shared_pairs: Vec<Vec<i32>>,
}

impl<'a> Views<'a> {
    /// Each set in each of the position's orientations. They must be within the limits above.
    pub fn new(sets: &'a [Arc<PatternSet>], position: &Position) -> Self {
        let mut tables = [TableRef::default(); MAX_TABLES];
        let mut table_count = 0;
        let mut tiles = [[TileLookup::default(); PADDED_CELLS]; MAX_VIEWS];
        let mut start = Vec::new();
        let mut pattern_count = 0;
        for set in sets {
            let first_table = table_count as u8;
            for pattern in &set.patterns {
                tables[table_count] = pattern.table();
                table_count += 1;
            }
            pattern_count = pattern_count.max(set.patterns.len());
            for orientation in set.orientations(position) {
                tiles[start.len()] = orientation.tiles.map(|tile| TileLookup {
                    table: first_table + tile.pattern,
                    tile,
                    directions: orientation.directions,
                });
                let cursors = set.cursors(&orientation, position);
                let distances = cursors.iter().map(|cursor| u16::from(cursor.distance()));
                let sum = distances.sum();
                start.push(ViewEntries { cursors, sum });
            }
        }
        Self {
            shared_pairs: count_shared_pairs(&tiles[..start.len()], position),
            tables,
            tiles,
            start,
            pattern_count,
        }
    }

    pub fn count(&self) -> usize {
        self.start.len()
    }

    /// The largest of the start's sums.
    pub fn first_bound(&self) -> u64 {
        largest_sum(&self.start)
    }

    /// One or two views for a board with these entries. The first has the highest sum. The second
    /// has a high one too, and is unlike the first.
    pub fn choose<const CHOSEN: usize, const PATTERNS: usize>(
        &self,
        entries: &[ViewEntries<PATTERNS>],
    ) -> [u8; CHOSEN] {
        debug_assert!(CHOSEN <= entries.len().min(2));
        let sum = |view: usize| i32::from(entries[view].sum);
        let first = best_view(entries.len(), sum);
        let second = best_view(entries.len(), |view| {
            if view == first {
                return i32::MIN;
            }
            SHARED_PAIRS_PER_MOVE * sum(view) - self.shared_pairs[first][view]
        });
        std::array::from_fn(|choice| [first, second][choice] as u8)
    }
}

pub fn largest_sum<const PATTERNS: usize>(views: &[ViewEntries<PATTERNS>]) -> u64 {
    let mut largest = 0;
    for entries in views {
        largest = entries.sum.max(largest);
    }
    largest.into()
}

/// The earliest view with the highest score.
fn best_view(count: usize, score: impl Fn(usize) -> i32) -> usize {
    let mut best = 0;
    let mut best_score = i32::MIN;
    for view in 0..count {
        let score = score(view);
        if score > best_score {
            best = view;
            best_score = score;
        }
    }
    best
}

fn count_shared_pairs(views: &[[TileLookup; PADDED_CELLS]], position: &Position) -> Vec<Vec<i32>> {
    let homes = position.tiles().map(|(_, home)| home).collect_vec();
    let mut shared_pairs = vec![vec![0; views.len()]; views.len()];
    for (first, counts) in views.iter().zip(&mut shared_pairs) {
        for (second, count) in views.iter().zip(counts) {
            // By a pattern of each view: the tiles so far that are in both.
            let mut in_both = [[0; MAX_PATTERNS]; MAX_PATTERNS];
            for &home in &homes {
                let row = &mut in_both[usize::from(first[home].tile.pattern)];
                let earlier_tiles = &mut row[usize::from(second[home].tile.pattern)];
                *count += *earlier_tiles;
                *earlier_tiles += 1;
            }
        }
    }
    shared_pairs
}
