//! A segment of a solution as a puzzle of its own, on the rectangle that the blank sweeps.
//!
//! The moves touch nothing outside that rectangle, so any other moves that have the same effect
//! within it can take their place.

use super::beam::MAX_CELLS;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;

pub struct Segment<'a> {
    pub moves: &'a [Move],
    /// The blank's cell on the whole board after the moves.
    pub end: usize,
    rectangle: Shape,
    /// The same cell in the rectangle.
    end_in_rectangle: usize,
}

impl<'a> Segment<'a> {
    /// As many of the moves, from the first, as keep within a rectangle that a beam can take.
    pub fn longest(shape: Shape, blank: usize, moves: &'a [Move]) -> Self {
        let [mut top, mut left] = shape.place(blank);
        let [mut bottom, mut right] = shape.place(blank);
        let mut segment = Self {
            moves: &[],
            end: blank,
            rectangle: Shape {
                width: 1,
                height: 1,
            },
            end_in_rectangle: 0,
        };
        for (index, &step) in moves.iter().enumerate() {
            let end = segment.end.wrapping_add_signed(shape.offset(step));
            let [row, column] = shape.place(end);
            top = top.min(row);
            bottom = bottom.max(row);
            left = left.min(column);
            right = right.max(column);
            let rectangle = Shape {
                width: right - left + 1,
                height: bottom - top + 1,
            };
            if rectangle.cells() > MAX_CELLS {
                break;
            }
            segment = Self {
                moves: &moves[..=index],
                end,
                rectangle,
                end_in_rectangle: rectangle.cell([row - top, column - left]),
            };
        }
        segment
    }

    /// The position on the rectangle that the moves solve.
    pub fn position(&self) -> Position {
        let mut position = Position::solved(self.rectangle, self.end_in_rectangle);
        for step in self.moves.iter().rev() {
            position.play(step.opposite());
        }
        position
    }
}
