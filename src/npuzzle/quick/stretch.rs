//! A stretch of moves as a puzzle of its own, on the rectangle that the blank sweeps.

use super::beam::MOST_CELLS;
use crate::npuzzle::Move;
use crate::npuzzle::moves::Shape;
use crate::npuzzle::position::Position;

pub struct Stretch<'a> {
    pub moves: &'a [Move],
    /// The blank's cell on the whole board afterwards.
    pub end: usize,
    rectangle: Shape,
    /// The same cell in the rectangle.
    local_end: usize,
}

impl<'a> Stretch<'a> {
    /// As many of the moves, from the first, as keep within a rectangle that a beam can take.
    pub fn of(shape: Shape, blank: usize, moves: &'a [Move]) -> Self {
        let (mut low, mut high) = (shape.place(blank), shape.place(blank));
        let mut stretch = Self {
            moves: &[],
            end: blank,
            rectangle: Shape {
                width: 1,
                height: 1,
            },
            local_end: 0,
        };
        for (made, &step) in moves.iter().enumerate() {
            let end = stretch.end.wrapping_add_signed(shape.offset(step));
            let place = shape.place(end);
            (low, high) = (
                [0, 1].map(|axis| low[axis].min(place[axis])),
                [0, 1].map(|axis| high[axis].max(place[axis])),
            );
            let rectangle = Shape {
                width: high[1] - low[1] + 1,
                height: high[0] - low[0] + 1,
            };
            if rectangle.cells() > MOST_CELLS {
                break;
            }
            stretch = Self {
                moves: &moves[..=made],
                end,
                rectangle,
                local_end: rectangle.cell([place[0] - low[0], place[1] - low[1]]),
            };
        }
        stretch
    }

    /// The position that the moves solve. Any other solution of it has the same effect on the whole board.
    pub fn problem(&self) -> Position {
        let mut position = Position::solved(self.rectangle, self.local_end);
        self.moves
            .iter()
            .rev()
            .for_each(|step| position.play(step.opposite()));
        position
    }
}
