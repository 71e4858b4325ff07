//! Which tiles go together. Every tile belongs to exactly one pattern.

use super::classes::cell_set;
use super::file::TableKey;
use super::orientation::{standard_numberings, standard_shape};
use crate::base::named::named_enum;
use crate::npuzzle::shape::Shape;
use itertools::Itertools;
use std::collections::BTreeMap;

named_enum! {
    /// The two sizes of pattern databases.
    TableSize, "table size" {
        /// Under 64 MB in all, and built when first needed: 6-6-3 for the 15-puzzle.
        Default = "default",
        /// Stronger, and built only when asked for: 7-8 for the 15-puzzle, eight ways of 6-6-6-6
        /// for the 24-puzzle.
        Large = "large",
    }
}

/// Cells of the largest board that has tables.
pub const MAX_CELLS: usize = 36;
/// Patterns in a partition, at most.
pub const MAX_PATTERNS: usize = 9;

/// The other partitions of the large 5x5 tables. They were picked one at a time, each for how much
/// it raised the largest sum on random boards and how few new tables it needed. All keep the two
/// tiles beside the blank's home together, which makes the sum much stronger.
const OTHERS_5X5: [&str; 7] = [
    "_aabb aaccb aaccb dddcb dddcb",
    "_aaaa aabbb ccbbb ccddd ccddd",
    "_aabb aabbb aabcc dddcc dddcc",
    "_aaaa aabbc bbbbc dddcc dddcc",
    "_aabb aabbb aaccb ddccc ddddc",
    "_aaaa aabcc ddbcc ddbbc ddbbc",
    "_aaab aaabb ccbbb ccddd ccddd",
];

/// The patterns of a set of tables, in the standard orientation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partition {
    pub shape: Shape,
    blank_home: usize,
    /// Each pattern's home cells.
    patterns: Vec<u64>,
}

impl Partition {
    /// The partition for a board in any orientation, unless it is too large to have tables.
    pub fn new(shape: Shape, blank_home: usize, size: TableSize) -> Option<Self> {
        if shape.cells() > MAX_CELLS {
            return None;
        }
        let blank_home = usize::from(standard_numberings(shape, blank_home)[0][blank_home]);
        let shape = standard_shape(shape);
        Some(Self::of_groups(shape, blank_home, groups(shape, size)))
    }

    /// The partitions that a hard search looks up besides this one.
    pub fn others(&self) -> Vec<Self> {
        if !may_have_others(self.shape) {
            return Vec::new();
        }
        let large = Self::new(self.shape, self.blank_home, TableSize::Large);
        if large.as_ref() != Some(self) {
            return Vec::new();
        }
        OTHERS_5X5.map(|picture| self.redrawn(picture)).to_vec()
    }

    /// Another partition of the same board, with a pattern for each letter of a picture.
    pub fn redrawn(&self, picture: &str) -> Self {
        Self::of_groups(self.shape, self.blank_home, groups_in_picture(picture))
    }

    /// The groups are for a blank in cell 0. If it belongs elsewhere, the tile of cell 0 takes the
    /// place that it leaves in its group.
    fn of_groups(shape: Shape, blank_home: usize, groups: Vec<Vec<usize>>) -> Self {
        let tile_for = |cell: usize| if cell == blank_home { 0 } else { cell };
        let mut patterns = Vec::new();
        for group in groups {
            patterns.push(cell_set(group.into_iter().map(tile_for)));
        }
        debug_assert!(patterns.len() <= MAX_PATTERNS);
        debug_assert_eq!(
            patterns.iter().sum::<u64>(),
            cell_set(0..shape.cells()) - (1 << blank_home)
        );
        Self {
            shape,
            blank_home,
            patterns,
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = TableKey> {
        self.patterns.iter().map(|&homes| TableKey {
            shape: self.shape,
            blank_home: self.blank_home,
            homes,
        })
    }
}

/// Whether any partition of this shape has [`others`](Partition::others).
pub fn may_have_others(shape: Shape) -> bool {
    shape.width == 5 && shape.height == 5
}

/// All cells but cell 0, in groups.
fn groups(shape: Shape, size: TableSize) -> Vec<Vec<usize>> {
    match (shape.width, shape.height, size) {
        (4, 4, TableSize::Default) => groups_in_picture("_abb aabb aabb accc"),
        (4, 4, TableSize::Large) => groups_in_picture("_aaa aaaa bbbb bbbb"),
        (5, 5, TableSize::Default) => groups_in_picture("_aabb aabbb ccddd cceed ceeed"),
        // Korf and Felner's (2002).
        (5, 5, TableSize::Large) => groups_in_picture("_aabb aaabb ccabb ccddd ccddd"),
        _ => groups_along_snake(shape, tiles_per_pattern(shape.cells(), size)),
    }
}

/// The cells of each letter, in alphabetical order. Spaces part the rows.
fn groups_in_picture(picture: &str) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<u8, Vec<usize>> = BTreeMap::new();
    let letters = picture.bytes().filter(|&letter| letter != b' ');
    for (cell, letter) in letters.enumerate().skip(1) {
        groups.entry(letter).or_default().push(cell);
    }
    groups.into_values().collect()
}

fn tiles_per_pattern(cells: usize, size: TableSize) -> usize {
    match (size, cells) {
        (TableSize::Default, 0..=9) => 4,
        (TableSize::Default, 10..=20) => 6,
        (TableSize::Default, 21..=25) => 5,
        (TableSize::Default, _) => 4,
        (TableSize::Large, 0..=16) => 8,
        (TableSize::Large, 17..=20) => 7,
        (TableSize::Large, 21..=25) => 6,
        (TableSize::Large, _) => 5,
    }
}

/// Cuts into groups a path that snakes through bands of two or three rows. Such groups are compact.
/// The path ends at cell 0, so the one short group lies beside the blank.
fn groups_along_snake(shape: Shape, tiles: usize) -> Vec<Vec<usize>> {
    let last_band = (shape.height / 2).max(1) - 1;
    let place_on_path = |&cell: &usize| {
        let [row, column] = shape.place(cell);
        let band = (row / 2).min(last_band);
        let along_band = if band.is_multiple_of(2) {
            column
        } else {
            shape.width - column
        };
        (band, along_band, row)
    };
    let mut path = (1..shape.cells()).collect_vec();
    path.sort_by_key(place_on_path);
    path.reverse();
    path.chunks(tiles).map(<[usize]>::to_vec).collect()
}
