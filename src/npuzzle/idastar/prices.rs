//! Four prices as two.
//!
//! The blank must end at home, so every solution has the same surplus of left moves over right ones, and of up
//! over down. Its cost therefore depends only on how many moves it makes along each axis.

use crate::npuzzle::moves::Shape;
use crate::npuzzle::{Costs, Move};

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
        let pairs = [[Move::Up, Move::Down], [Move::Left, Move::Right]]
            .map(|pair| pair.map(|step| costs.price(step)));
        let sums = pairs.map(|[there, back]| there + back);
        let scale = if sums[0] == sums[1] { sums[0] } else { 1 };
        let surplus = |axis: usize| {
            (shape.place(blank_home)[axis] as i64 - shape.place(blank)[axis] as i64)
                * (pairs[axis][0] as i64 - pairs[axis][1] as i64)
        };
        Self {
            along: sums.map(|sum| sum / scale),
            scale,
            surplus: surplus(0) + surplus(1),
        }
    }

    /// Whether the shortest solutions are the cheapest.
    pub fn are_even(self) -> bool {
        self.along == [1, 1]
    }

    /// The least price of so many moves along each axis, and so many in all.
    #[inline(always)]
    pub fn bound(self, [rows, columns]: [u64; 2], total: u64) -> u64 {
        self.along[0] * rows
            + self.along[1] * columns
            + self.along[0].min(self.along[1]) * total.saturating_sub(rows + columns)
    }

    /// A solution's price in the search, as thousandths of a real unit.
    pub fn real(self, price: u64) -> u64 {
        (price * self.scale).saturating_add_signed(self.surplus) / 2
    }
}
