//! The weights of the features, laid out so that a move's change of score takes few lookups.
//!
//! A score estimates the moves that a board needs, in hundredths of a move.
//!
//! The blank's pairs are folded into the tiles' entries, which leaves the blank's own entries at
//! zero. That changes every board's score by the same amount. A move then only takes one tile's
//! pairs away from one cell and adds them at the next.

use super::features::{
    BLANK, BLANK_DISTANCE, BLANK_OFF_CENTRE, CODES, Code, DISTANCE, NEIGHBOURS, PAIR_FEATURES,
    SQUARED_DISTANCE, code_of, random_distance,
};
use crate::npuzzle::shape::Shape;

const PAIRS_PER_CODE: usize = NEIGHBOURS.len() * CODES;
/// A tile's entries are handed out with this many after them. Any byte is then in range as a
/// neighbour's code, which spares a bounds check.
const PADDING: usize = 1 << Code::BITS;

#[derive(Clone)]
pub struct Scorer {
    distance: i32,
    pub squared_distance: i32,
    pub blank_distance: i32,
    blank_off_centre: i32,
    /// By code: the pairs of a tile that has only blanks around it.
    among_blanks: [i32; CODES],
    /// By code, neighbour and that neighbour's code: what is added since it is not a blank.
    pairs: Vec<i16>,
}

/// The entries of one code.
pub struct TilePairs<'a>(&'a [i16; PAIRS_PER_CODE + PADDING]);

impl TilePairs<'_> {
    /// What the pair with one of the [`NEIGHBOURS`] adds.
    #[inline(always)]
    pub fn with(&self, neighbour: usize, code: Code) -> i32 {
        self.0[neighbour * CODES + usize::from(code)].into()
    }
}

impl Scorer {
    /// With these weights, by feature.
    pub fn new(weights: &[i16]) -> Self {
        let mut scorer = Self::of_distances(weights);
        scorer.blank_distance = weights[BLANK_DISTANCE].into();
        scorer.blank_off_centre = weights[BLANK_OFF_CENTRE].into();
        let blank = usize::from(BLANK);
        for code in 0..CODES {
            for neighbour in 0..NEIGHBOURS.len() {
                let weight = |first: usize, second: usize| {
                    weights[usize::from(PAIR_FEATURES[first][neighbour][second])]
                };
                // By the neighbour's code: what the pair gains if this tile replaces a blank.
                let gain = |other: usize| weight(code, other) - weight(blank, other);
                scorer.among_blanks[code] += i32::from(gain(blank));
                for other in 0..CODES {
                    let index = code * PAIRS_PER_CODE + neighbour * CODES + other;
                    scorer.pairs[index] = gain(other) - gain(blank);
                }
            }
        }
        scorer
    }

    /// One that knows only the tiles' distances. The rest means nothing where some tiles are free.
    pub fn of_distances(weights: &[i16]) -> Self {
        Self {
            distance: weights[DISTANCE].into(),
            squared_distance: weights[SQUARED_DISTANCE].into(),
            blank_distance: 0,
            blank_off_centre: 0,
            among_blanks: [0; CODES],
            pairs: vec![0; CODES * PAIRS_PER_CODE + PADDING],
        }
    }

    /// The score of a tile with this displacement that has only blanks around it.
    pub fn alone(&self, [rows, columns]: [i32; 2]) -> i32 {
        self.distance * (rows.abs() + columns.abs())
            + self.squared_distance * (rows * rows + columns * columns)
            + self.among_blanks[usize::from(code_of([rows, columns]))]
    }

    /// What the blank's offset from the centre and the square of the Manhattan distance are
    /// multiplied by.
    pub fn centre_weight(&self, shape: Shape) -> f32 {
        self.blank_off_centre as f32 / random_distance(shape).powi(2)
    }

    #[inline(always)]
    pub fn pairs_of(&self, code: Code) -> TilePairs<'_> {
        let rest = &self.pairs[usize::from(code) * PAIRS_PER_CODE..];
        TilePairs(rest.first_chunk().expect("the last code is padded"))
    }
}
