//! Four prices as two.
//!
//! The blank must end at home, so every solution has the same surplus of left moves over right
//! ones, and of up over down. Its cost therefore depends only on how many moves it makes along each
//! axis.

use crate::npuzzle::shape::Shape;
use crate::npuzzle::{Costs, Move};

/// By axis: the move that takes the blank to a higher row or column, and the move back.
const MOVES_BY_AXIS: [[Move; 2]; 2] = [[Move::Up, Move::Down], [Move::Left, Move::Right]];

#[derive(Clone, Copy)]
pub struct Prices {
    /// The price of a move along each axis, in the search's own unit: both are 1 if they are equal.
    pub along: [u64; 2],
    /// Twice a solution's real price is `scale` times its price in the search, plus `surplus`.
    scale: u64,
    surplus: i64,
}

impl Prices {
    pub fn new(costs: Costs, shape: Shape, blank: usize, blank_home: usize) -> Self {
        let from = shape.place(blank);
        let to = shape.place(blank_home);
        let mut round_trips = [0; 2];
        let mut surplus = 0;
        for (axis, moves) in MOVES_BY_AXIS.into_iter().enumerate() {
            let [forward, back] = moves.map(|step| costs.price(step));
            round_trips[axis] = forward + back;
            let extra_forward_moves = to[axis] as i64 - from[axis] as i64;
            surplus += extra_forward_moves * (forward as i64 - back as i64);
        }
        let are_uniform = round_trips[0] == round_trips[1];
        let scale = if are_uniform { round_trips[0] } else { 1 };
        Self {
            along: round_trips.map(|price| price / scale),
            scale,
            surplus,
        }
    }

    /// Whether both axes have the same price, so that the shortest solutions are the cheapest.
    pub fn are_uniform(self) -> bool {
        self.along == [1, 1]
    }

    /// The least price of so many moves along each axis, and so many in all.
    #[inline(always)]
    pub fn bound(self, [vertical, horizontal]: [u64; 2], total: u64) -> u64 {
        let cheaper = self.along[0].min(self.along[1]);
        let along_either = total.saturating_sub(vertical + horizontal);
        self.along[0] * vertical + self.along[1] * horizontal + cheaper * along_either
    }

    /// The price of a series of moves, in the search's unit.
    pub fn total(self, moves: &[Move]) -> u64 {
        moves.iter().map(|step| self.along[step.axis()]).sum()
    }

    /// A solution's price in the search, as thousandths of a real unit.
    pub fn real(self, price: u64) -> u64 {
        (price * self.scale).saturating_add_signed(self.surplus) / 2
    }
}
