//! What a beam's score knows about a board.
//!
//! A tile's *displacement* is the rows and columns from its cell to its home. The features are the
//! sum of the tiles' distances, the sum of their squares, two terms for the blank, and how
//! often each pair of displacements occurs in two nearby cells. The pairs tell tiles that can flow
//! past each other from tiles that are in each other's way.
//!
//! No feature names a cell or a size, so one set of weights serves every shape and goal.

use crate::npuzzle::shape::Shape;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// The numbers of the features that are not pairs. Those of the pairs follow.
pub const DISTANCE: usize = 0;
pub const SQUARED_DISTANCE: usize = 1;
pub const BLANK_DISTANCE: usize = 2;
/// On a random board the tiles are bound for the centre, on average, so their squared distances
/// fall as the blank goes outwards. This feature keeps it from being trapped in a corner. It is
/// [`offset_from_centre`], times the square of the Manhattan distance over [`random_distance`].
pub const BLANK_OFF_CENTRE: usize = 3;
const FIRST_PAIR: usize = 4;

/// What a pair sees in a cell: a displacement, cut off at [`CLIP`] each way, or a wall, or the
/// blank.
pub type Code = u8;

const CLIP: i32 = 2;
const CODES_PER_ROW: i32 = 2 * CLIP + 1;
pub const WALL: Code = (CODES_PER_ROW * CODES_PER_ROW) as Code;
pub const BLANK: Code = WALL + 1;
pub const CODES: usize = BLANK as usize + 1;

/// How many rows or columns apart the cells of a pair may be.
pub const REACH: usize = 2;

/// The rows and columns from a cell to each that it is paired with. The first four lead to the
/// tiles that make the four moves, in the order of `Move::ALL`.
pub const NEIGHBOURS: [[i32; 2]; 12] = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [1, 1],
    [-1, -1],
    [1, -1],
    [-1, 1],
    [2, 0],
    [-2, 0],
    [0, 2],
    [0, -2],
];

pub fn code_of([rows, columns]: [i32; 2]) -> Code {
    let row = rows.clamp(-CLIP, CLIP) + CLIP;
    let column = columns.clamp(-CLIP, CLIP) + CLIP;
    (row * CODES_PER_ROW + column) as Code
}

/// The squared straight distance from the centre of the board to a cell.
pub fn offset_from_centre(shape: Shape, cell: usize) -> f32 {
    let along =
        |axis: usize| shape.place(cell)[axis] as f32 - (shape.extent(axis) - 1) as f32 / 2.0;
    along(0).powi(2) + along(1).powi(2)
}

/// The mean Manhattan distance of a random board, with the blank counted as a tile.
pub fn random_distance(shape: Shape) -> f32 {
    let along = |extent: f32| (extent - 1.0 / extent) / 3.0;
    shape.cells() as f32 * (along(shape.width as f32) + along(shape.height as f32))
}

/// By a cell's code, a neighbour and that neighbour's code: the number of the pair's feature.
type PairFeatures = [[[u16; CODES]; NEIGHBOURS.len()]; CODES];

/// Pairs that are turned or mirrored copies of each other are one feature. Features are numbered
/// as they are first met, and the stored weights depend on that order.
pub static PAIR_FEATURES: LazyLock<PairFeatures> = LazyLock::new(|| {
    let mut numbers: FxHashMap<Pair, u16> = FxHashMap::default();
    let mut count = FIRST_PAIR as u16;
    let mut features = [[[0; CODES]; NEIGHBOURS.len()]; CODES];
    for (first, by_neighbour) in (0..).zip(&mut features) {
        for (offset, by_code) in NEIGHBOURS.into_iter().zip(by_neighbour) {
            for (second, feature) in (0..).zip(by_code) {
                let pair = Pair {
                    first,
                    offset,
                    second,
                };
                if !numbers.contains_key(&pair) {
                    for copy in pair.copies() {
                        numbers.insert(copy, count);
                    }
                    count += 1;
                }
                *feature = numbers[&pair];
            }
        }
    }
    features
});

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    first: Code,
    /// From the first cell to the second.
    offset: [i32; 2],
    second: Code,
}

impl Pair {
    /// The pair under each symmetry of the square, as seen from each of its cells.
    fn copies(self) -> Vec<Self> {
        let mut copies = Vec::new();
        for symmetry in 0..8 {
            let first = transform_code(self.first, symmetry);
            let second = transform_code(self.second, symmetry);
            let offset = transform(self.offset, symmetry);
            copies.push(Self {
                first,
                offset,
                second,
            });
            copies.push(Self {
                first: second,
                offset: offset.map(|step| -step),
                second: first,
            });
        }
        copies
    }
}

/// Bit 0 of a symmetry flips the rows, bit 1 flips the columns, and bit 2 transposes.
fn transform([mut rows, mut columns]: [i32; 2], symmetry: u8) -> [i32; 2] {
    if (symmetry & 1) != 0 {
        rows = -rows;
    }
    if (symmetry & 2) != 0 {
        columns = -columns;
    }
    if (symmetry & 4) != 0 {
        std::mem::swap(&mut rows, &mut columns);
    }
    [rows, columns]
}

fn transform_code(code: Code, symmetry: u8) -> Code {
    if code >= WALL {
        return code;
    }
    let code = i32::from(code);
    let displacement = [code / CODES_PER_ROW - CLIP, code % CODES_PER_ROW - CLIP];
    code_of(transform(displacement, symmetry))
}
