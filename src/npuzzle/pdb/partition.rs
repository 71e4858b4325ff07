//! Which tiles go together.
//!
//! Tables are made for a board that is turned and flipped so that it is no taller than wide and the blank's home
//! is as near the top left as can be. A tile is named by its home, so all goals with that blank share the tables.

use super::file::Identity;
use crate::base::named::named_enum;
use crate::npuzzle::moves::Shape;
use itertools::Itertools;

named_enum! {
    /// The two sizes of pattern databases.
    TableSize, "table size" {
        /// Under 64 MB in all, and built when first needed: 6-6-3 for the 15-puzzle.
        Default = "default",
        /// Stronger, and built only when asked for: 7-8 for the 15-puzzle, 6-6-6-6 for the 24-puzzle.
        Large = "large",
    }
}

/// Cells of the largest board that has tables.
const MOST_CELLS: usize = 36;

/// A set of tables, in the standard orientation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partition {
    pub shape: Shape,
    pub blank_home: usize,
    /// Each pattern's home cells.
    pub patterns: Vec<u64>,
}

/// The ways to lay a board in the standard orientation, as each cell's new number. On a square with the blank
/// on a diagonal there are two, and the second is the mirror image that gives a second estimate.
pub fn orientations(shape: Shape, blank_home: usize) -> Vec<Vec<u8>> {
    let standard = standard(shape);
    let laid = |code: usize| {
        let flip = |bit: usize, index: usize, extent: usize| {
            if code & bit == 0 {
                index
            } else {
                extent - 1 - index
            }
        };
        let lay = |cell: usize| {
            let place = shape.place(cell);
            standard.cell([
                flip(2, place[code & 1], standard.height),
                flip(4, place[1 - (code & 1)], standard.width),
            ]) as u8
        };
        (0..shape.cells()).map(lay).collect_vec()
    };
    let all = (0..8)
        .filter(|code| shape.extent(code & 1) == standard.height)
        .map(laid);
    all.min_set_by_key(|cells| cells[blank_home])
        .into_iter()
        .take(2)
        .collect()
}

fn standard(shape: Shape) -> Shape {
    Shape {
        width: shape.width.max(shape.height),
        height: shape.width.min(shape.height),
    }
}

impl Partition {
    pub fn new(shape: Shape, blank_home: usize, size: TableSize) -> Option<Self> {
        if shape.cells() > MOST_CELLS {
            return None;
        }
        let (blank_home, shape) = (
            usize::from(orientations(shape, blank_home)[0][blank_home]),
            standard(shape),
        );
        // The groups are drawn for a blank in the corner. Otherwise the corner's tile joins the blank's group.
        let cells = |group: Vec<usize>| {
            group.into_iter().fold(0, |set, cell| {
                set | 1 << if cell == blank_home { 0 } else { cell }
            })
        };
        Some(Self {
            shape,
            blank_home,
            patterns: groups(shape, size).into_iter().map(cells).collect(),
        })
    }

    pub fn identities(&self) -> impl Iterator<Item = Identity> {
        self.patterns.iter().map(|&cells| Identity {
            shape: self.shape,
            blank_home: self.blank_home,
            cells,
        })
    }
}

fn groups(shape: Shape, size: TableSize) -> Vec<Vec<usize>> {
    let drawn = |picture: &str| {
        let cells = picture
            .bytes()
            .filter(|&letter| letter != b' ')
            .enumerate()
            .skip(1);
        cells
            .map(|(cell, letter)| (letter, cell))
            .into_group_map()
            .into_iter()
            .sorted()
            .map(|(_, group)| group)
            .collect()
    };
    let tiles = match (shape.width, shape.height, size) {
        (4, 4, TableSize::Default) => return drawn("_abb aabb aabb accc"),
        (4, 4, TableSize::Large) => return drawn("_aaa aaaa bbbb bbbb"),
        (5, 5, TableSize::Default) => return drawn("_aabb aabbb ccddd cceed ceeed"),
        // Korf and Felner's (2002).
        (5, 5, TableSize::Large) => return drawn("_aabb aaabb ccabb ccddd ccddd"),
        (.., TableSize::Default) => [(9, 4), (20, 6), (25, 5), (MOST_CELLS, 4)],
        (.., TableSize::Large) => [(16, 8), (20, 7), (25, 6), (MOST_CELLS, 5)],
    };
    let tiles = tiles
        .into_iter()
        .find(|&(cells, _)| shape.cells() <= cells)
        .map_or(1, |(_, tiles)| tiles);
    // Runs along a path that snakes from the far corner through bands of two or three rows are compact,
    // and leave the short one beside the blank.
    let bands = (shape.height / 2).max(1);
    let along_path = |&cell: &usize| {
        let [row, column] = shape.place(cell);
        let band = (row / 2).min(bands - 1);
        (
            band,
            if band % 2 == 0 {
                column
            } else {
                shape.width - column
            },
            row,
        )
    };
    (1..shape.cells())
        .sorted_by_key(along_path)
        .rev()
        .chunks(tiles)
        .into_iter()
        .map(Iterator::collect)
        .collect()
}
