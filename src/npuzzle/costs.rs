//! The cost of a move in each direction.
//!
//! Users give *costs*, with up to three decimals. The engines add *prices*, which are whole
//! thousandths of a cost, so that sums and comparisons are exact.

use super::metric::Metric;
use super::moves::Move;
use crate::{Error, Result};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// What a move in each direction costs: 1 by default, and from 0.001 to 1,000,000.
///
/// `parse` reads a text such as `left=0.5,up=3`, and `Display` writes one that names all four.
///
/// ```
/// use ziggusat::npuzzle::{Costs, Move};
///
/// let costs = Costs::default().with(Move::Left, 0.5)?;
/// assert_eq!(costs.of(Move::Left), 0.5);
/// assert_eq!(costs.to_string(), "up=1,down=1,left=0.5,right=1");
/// assert_eq!(costs, "left=0.5".parse()?);
/// # Ok::<(), ziggusat::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs([u64; 4]);

/// The price of a move that costs 1.
pub(super) const UNIT: u64 = 1000;
const DECIMALS: usize = UNIT.ilog10() as usize;
const MAX_COST: u64 = 1_000_000;
const VALID_PRICES: RangeInclusive<u64> = 1..=MAX_COST * UNIT;

/// How far from a whole price a float may be, so that a sum such as `0.1 + 0.2` is a valid cost.
const ROUNDING_ERROR: f64 = 1e-6;

impl Default for Costs {
    fn default() -> Self {
        Self([UNIT; 4])
    }
}

impl Costs {
    /// The same costs, but with `cost` for one direction. It is an error if the cost is out of
    /// range or has more than three decimals.
    pub fn with(mut self, step: Move, cost: f64) -> Result<Self> {
        let exact = cost * UNIT as f64;
        let is_whole = (exact - exact.round()).abs() <= ROUNDING_ERROR;
        // The cast saturates, so a negative or huge cost is out of range.
        let price = exact.round() as u64;
        if !is_whole || !VALID_PRICES.contains(&price) {
            let name = step.name();
            return Err(Error::input(format!("{name}={cost} {}", invalid_cost())));
        }
        self.0[step as usize] = price;
        Ok(self)
    }

    /// The cost of one move.
    pub fn of(self, step: Move) -> f64 {
        in_units(self.price(step))
    }

    /// The cost of a series of moves.
    pub fn total(self, moves: &[Move]) -> f64 {
        in_units(moves.iter().map(|&step| self.price(step)).sum())
    }

    pub(super) fn price(self, step: Move) -> u64 {
        self.0[step as usize]
    }

    pub(crate) fn is_unit(self) -> bool {
        self == Self::default()
    }

    /// Only single moves have a cost by direction.
    pub(crate) fn require_fit(self, metric: Metric) -> Result<()> {
        if metric != Metric::Single && !self.is_unit() {
            return Err(Error::input(format!(
                "option `cost` does not go with option `metric={metric}`"
            )));
        }
        Ok(())
    }
}

/// A price as the cost that users see.
pub(super) fn in_units(price: u64) -> f64 {
    price as f64 / UNIT as f64
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = Move::ALL.map(|step| format!("{}={}", step.name(), self.of(step)));
        f.pad(&parts.join(","))
    }
}

impl FromStr for Costs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut prices = [None; 4];
        for part in text.split(',') {
            let Some((name, number)) = part.split_once('=') else {
                return Err(bad_part(part, "is not DIRECTION=COST"));
            };
            let Some(step) = Move::named(name.trim()) else {
                return Err(bad_part(part, "names none of up, down, left and right"));
            };
            let Some(price) = parse_price(number.trim()) else {
                return Err(bad_part(part, &invalid_cost()));
            };
            if prices[step as usize].is_some() {
                return Err(bad_part(part, "prices a direction for the second time"));
            }
            prices[step as usize] = Some(price);
        }
        Ok(Self(prices.map(|price| price.unwrap_or(UNIT))))
    }
}

/// The price of a cost that is written in decimal, if it is a valid one.
fn parse_price(number: &str) -> Option<u64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction:0<DECIMALS$}");
    if fraction.len() > DECIMALS || digits.starts_with('+') {
        return None;
    }
    let price = digits.parse().ok()?;
    if VALID_PRICES.contains(&price) {
        Some(price)
    } else {
        None
    }
}

fn invalid_cost() -> String {
    format!("is no cost from 0.001 to {MAX_COST} with at most three decimals")
}

fn bad_part(part: &str, fault: &str) -> Error {
    Error::input(format!("\"{part}\" {fault}")).with_hint("write costs as in left=0.5,up=3")
}
