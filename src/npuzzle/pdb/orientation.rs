//! The standard orientation, for which tables are made.
//!
//! A board is turned and flipped so that it is no taller than wide, and so that the blank's home is
//! as near the top left as can be. A tile is named by its home, so all goals with that blank share
//! the tables.

use crate::npuzzle::shape::Shape;
use itertools::Itertools;

pub fn standard_shape(shape: Shape) -> Shape {
    Shape {
        width: shape.width.max(shape.height),
        height: shape.width.min(shape.height),
    }
}

/// One or two ways to lay a board in the standard orientation, as each cell's new number. There are
/// two where a mirror image keeps the blank's home, and the second gives a second estimate.
pub fn standard_numberings(shape: Shape, blank_home: usize) -> Vec<Vec<u8>> {
    let standard = standard_shape(shape);
    let mut numberings = Vec::new();
    for flip_columns in [false, true] {
        for flip_rows in [false, true] {
            // The axis of the board that becomes the rows. Axis 1 transposes it.
            for row_axis in [0, 1] {
                if shape.extent(row_axis) != standard.height {
                    continue;
                }
                let renumber = |cell: usize| {
                    let place = shape.place(cell);
                    let row = flip_if(flip_rows, place[row_axis], standard.height);
                    let column = flip_if(flip_columns, place[1 - row_axis], standard.width);
                    standard.cell([row, column]) as u8
                };
                numberings.push((0..shape.cells()).map(renumber).collect_vec());
            }
        }
    }
    let mut nearest = numberings
        .into_iter()
        .min_set_by_key(|numbers| numbers[blank_home]);
    nearest.truncate(2);
    nearest
}

fn flip_if(flip: bool, index: usize, extent: usize) -> usize {
    if flip { extent - 1 - index } else { index }
}
