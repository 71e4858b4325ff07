//! Counting a symmetric puzzle once for each class of symmetric corners.
//!
//! A turn or mirror that maps the puzzle to itself maps its solutions onto each other, and moves
//! the corners among themselves. So one filling of the corners can stand for all its images.

use super::split::{Cube, WeightedCube};
use crate::towers::{Puzzle, Side};
use itertools::{Itertools, iproduct};
use std::ops::RangeInclusive;

/// A smaller grid has no four corners, and in a larger one their size^4 fillings are too many.
const SIZES: RangeInclusive<usize> = 2..=12;

/// Cubes whose weighted counts add up to the puzzle's.
pub(super) fn representatives(puzzle: &Puzzle) -> Vec<WeightedCube> {
    let size = puzzle.size();
    let symmetries = Symmetry::all(size)
        .filter(|symmetry| symmetry.preserves(puzzle))
        .collect_vec();
    // The identity is always one of them.
    let is_symmetric = symmetries.len() > 1;
    // Without counts, the counter finds far more symmetry by itself.
    let has_counts = puzzle
        .places()
        .any(|(side, index)| puzzle.count(side, index).is_some());
    // The symmetries of constraints are not worked out.
    if !(is_symmetric && has_counts && SIZES.contains(&size)) || puzzle.has_constraints() {
        return vec![WeightedCube::whole()];
    }

    let corners = [0, size - 1, size * (size - 1), size * size - 1];
    let heights_by_corner = std::iter::repeat_n(puzzle.heights(), corners.len());
    let mut representatives = Vec::new();
    for heights in heights_by_corner.multi_cartesian_product() {
        let cube: Cube = corners.into_iter().zip(heights).collect();
        let mut images = symmetries
            .iter()
            .map(|symmetry| symmetry.image_of_cube(&cube))
            .collect_vec();
        images.sort();
        images.dedup();
        // The least of the images stands for them all.
        if images[0] == cube {
            let weight = images.len() as u8;
            representatives.push(WeightedCube { cube, weight });
        }
    }
    representatives
}

/// One of the square's eight symmetries. It transposes first, and then flips.
struct Symmetry {
    size: usize,
    transposes: bool,
    flips_rows: bool,
    flips_columns: bool,
}

impl Symmetry {
    fn all(size: usize) -> impl Iterator<Item = Self> {
        let either = [false, true];
        iproduct!(either, either, either).map(move |(transposes, flips_rows, flips_columns)| Self {
            size,
            transposes,
            flips_rows,
            flips_columns,
        })
    }

    fn image(&self, cell: usize) -> usize {
        let mut row = cell / self.size;
        let mut column = cell % self.size;
        if self.transposes {
            std::mem::swap(&mut row, &mut column);
        }
        if self.flips_rows {
            row = self.size - 1 - row;
        }
        if self.flips_columns {
            column = self.size - 1 - column;
        }
        row * self.size + column
    }

    /// The cube's image, sorted by cell.
    fn image_of_cube(&self, cube: &Cube) -> Cube {
        let mut image: Cube = cube
            .iter()
            .map(|&(cell, height)| (self.image(cell), height))
            .collect();
        image.sort_unstable();
        image
    }

    fn preserves(&self, puzzle: &Puzzle) -> bool {
        self.preserves_boxes(puzzle)
            && self.preserves_givens(puzzle)
            && puzzle
                .places()
                .all(|(side, index)| self.preserves_count(puzzle, side, index))
    }

    fn preserves_boxes(&self, puzzle: &Puzzle) -> bool {
        match puzzle.rules().boxes {
            Some((width, height)) => width == height || !self.transposes,
            None => true,
        }
    }

    fn preserves_givens(&self, puzzle: &Puzzle) -> bool {
        puzzle.givens().all(|(cell, height)| {
            let image = self.image(cell);
            puzzle.cell(image / self.size, image % self.size) == Some(height)
        })
    }

    /// Whether the image of this line of sight has the same count, or is unknown as this one is.
    fn preserves_count(&self, puzzle: &Puzzle, side: Side, index: usize) -> bool {
        let count = puzzle.count(side, index);
        let image = side.sight(self.size, index).map(|cell| self.image(cell));
        puzzle.places().any(|(other_side, other_index)| {
            puzzle.count(other_side, other_index) == count
                && other_side.sight(self.size, other_index).eq(image.clone())
        })
    }
}
