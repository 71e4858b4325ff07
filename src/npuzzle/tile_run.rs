//! One move of either metric: one or more tiles of the blank's row or column that slide together.

use super::metric::Metric;
use super::moves::Move;
use super::shape::Shape;
use crate::limits;

const _: () = assert!(limits::BOARD_SIDE - 1 <= u8::MAX as usize);

#[derive(Clone, Copy, Debug)]
pub(super) struct TileRun {
    pub step: Move,
    /// How many tiles slide. In the single-tile metric it is 1.
    pub length: u8,
}

impl TileRun {
    /// Each run that the metric counts as one move, with the blank in this cell.
    pub fn all(shape: Shape, metric: Metric, blank: usize) -> impl Iterator<Item = Self> {
        let longest = Self::longest_by_move(shape, metric, blank);
        Move::ALL.into_iter().flat_map(move |step| {
            (0..longest[step as usize]).map(move |others| Self {
                step,
                length: others + 1,
            })
        })
    }

    /// By move, the most tiles that it can slide at once with the blank in this cell.
    #[inline]
    pub fn longest_by_move(shape: Shape, metric: Metric, blank: usize) -> [u8; 4] {
        let [row, column] = shape.place(blank);
        let tiles_beyond_blank = [
            shape.height - 1 - row,
            row,
            shape.width - 1 - column,
            column,
        ];
        match metric {
            Metric::Single => tiles_beyond_blank.map(|tiles| tiles.min(1) as u8),
            Metric::Multi => tiles_beyond_blank.map(|tiles| tiles as u8),
        }
    }

    /// The most tiles that one move along an axis can slide.
    pub fn longest(shape: Shape, metric: Metric, axis: usize) -> usize {
        match metric {
            Metric::Single => 1,
            Metric::Multi => shape.extent(axis) - 1,
        }
    }

    /// The run that undoes this one.
    pub fn opposite(self) -> Self {
        Self {
            step: self.step.opposite(),
            ..self
        }
    }

    /// Slides the tiles, and gives the blank's new cell.
    #[inline]
    pub fn play(self, shape: Shape, cells: &mut [u16], mut blank: usize) -> usize {
        for _ in 0..self.length {
            let source = blank.wrapping_add_signed(shape.offset(self.step));
            cells.swap(blank, source);
            blank = source;
        }
        blank
    }

    /// One move for each tile.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.step, self.length.into())
    }
}
