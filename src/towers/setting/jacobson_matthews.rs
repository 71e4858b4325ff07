//! Random Latin squares, by the Markov chain of Jacobson and Matthews.
//!
//! A square is a cube of numbers with the axes row, column and symbol, in which every line adds up
//! to 1. A *proper* square has only 0 and 1, and an *improper* one also has a single -1. A move
//! adds 1 and takes 1 in turn at the eight corners of a box, which keeps the sums.
//!
//! The proper squares that the chain visits are uniform in the limit. Only those visits are
//! counted: the first proper square after a fixed number of moves would be biased.

use crate::base::bits::{largest, several, smallest};
use crate::base::random::Random;
use rand::RngExt;

const AXES: usize = 3;
const SYMBOL_AXIS: usize = 2;

/// A row, a column and a symbol.
type Point = [usize; AXES];

/// The symbols, from 0 and row by row, of the proper square that the chain reaches with this many
/// visits. It starts at the cyclic square.
pub(super) fn latin_square(size: usize, visits: usize, random: &mut Random) -> Vec<usize> {
    debug_assert!((2..=u32::BITS as usize).contains(&size));
    let mut cube = IncidenceCube::cyclic(size);
    for _ in 0..visits {
        let zero = cube.random_zero(random);
        cube.toggle(zero);
        let mut negative = cube.balance(zero, cube.ones_beside_raised(zero));
        while let Some(point) = negative {
            negative = cube.balance(point, cube.random_ones_beside(point, random));
        }
    }
    let cells = &cube.ones[SYMBOL_AXIS];
    cells.iter().map(|&symbols| smallest(symbols)).collect()
}

/// The points that hold a 1. A -1 is not stored.
struct IncidenceCube {
    size: usize,
    /// By axis and line along it: bit `i` is set if the line has a 1 at position `i`.
    ones: [Vec<u32>; AXES],
}

impl IncidenceCube {
    fn cyclic(size: usize) -> Self {
        let mut cube = Self {
            size,
            ones: std::array::from_fn(|_| vec![0; size * size]),
        };
        for row in 0..size {
            for column in 0..size {
                cube.toggle([row, column, (row + column) % size]);
            }
        }
        cube
    }

    /// The number of the line that runs along the axis through the point.
    fn line(&self, axis: usize, point: Point) -> usize {
        point[(axis + 1) % AXES] * self.size + point[(axis + 2) % AXES]
    }

    fn ones_along(&self, axis: usize, point: Point) -> u32 {
        self.ones[axis][self.line(axis, point)]
    }

    fn is_one(&self, point: Point) -> bool {
        ((self.ones_along(SYMBOL_AXIS, point) >> point[SYMBOL_AXIS]) & 1) == 1
    }

    fn toggle(&mut self, point: Point) {
        for axis in 0..AXES {
            let line = self.line(axis, point);
            self.ones[axis][line] ^= 1 << point[axis];
        }
    }

    fn random_zero(&self, random: &mut Random) -> Point {
        loop {
            let point = std::array::from_fn(|_| random.random_range(0..self.size));
            if !self.is_one(point) {
                return point;
            }
        }
    }

    /// On each axis, the position of the other 1 in line with a point that has just become 1.
    fn ones_beside_raised(&self, point: Point) -> Point {
        std::array::from_fn(|axis| smallest(self.ones_along(axis, point) ^ (1 << point[axis])))
    }

    /// On each axis, the position of either of the two 1s in line with the -1.
    fn random_ones_beside(&self, negative: Point, random: &mut Random) -> Point {
        let coins: [bool; AXES] = random.random();
        std::array::from_fn(|axis| {
            let ones = self.ones_along(axis, negative);
            debug_assert!(several(ones));
            if coins[axis] {
                smallest(ones)
            } else {
                largest(ones)
            }
        })
    }

    /// Finishes a move that has added 1 at `raised`, on the box from there to `opposite`. Gives the
    /// point that is -1 afterwards, if there is one.
    fn balance(&mut self, raised: Point, opposite: Point) -> Option<Point> {
        for axis in 0..AXES {
            let mut next_to_raised = raised;
            next_to_raised[axis] = opposite[axis];
            debug_assert!(self.is_one(next_to_raised));
            self.toggle(next_to_raised);

            let mut next_to_opposite = opposite;
            next_to_opposite[axis] = raised[axis];
            debug_assert!(!self.is_one(next_to_opposite));
            self.toggle(next_to_opposite);
        }
        if !self.is_one(opposite) {
            return Some(opposite);
        }
        self.toggle(opposite);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random;
    use itertools::Itertools;

    #[test]
    fn the_576_squares_of_order_4_pass_a_chi_squared_test() {
        const SQUARES: usize = 576;
        const DRAWS_PER_SQUARE: usize = 20;
        let mut random = random::stream(1, 0);
        let draws = (0..SQUARES * DRAWS_PER_SQUARE)
            .map(|_| latin_square(4, 32, &mut random))
            .counts();
        assert_eq!(draws.len(), SQUARES);

        let expected = DRAWS_PER_SQUARE as f64;
        let deviation = |&times: &usize| (times as f64 - expected).powi(2) / expected;
        let statistic: f64 = draws.values().map(deviation).sum();
        let freedom = (SQUARES - 1) as f64;
        assert!((statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt());
    }
}
