//! The price of each direction, in thousandths so that searches add integers.

use super::Move;
use crate::{Error, Result};
use std::str::FromStr;

/// What each move costs: 1 unless `parse` has read otherwise from a text such as `left=0.5,up=3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs([u64; 4]);

/// The price of a move at unit cost.
pub(super) const UNIT: u64 = 1000;
const DEAREST: u64 = 1_000_000;

impl Default for Costs {
    fn default() -> Self {
        Self([UNIT; 4])
    }
}

impl Costs {
    /// The cost of a series of moves.
    pub fn total(self, moves: &[Move]) -> f64 {
        in_units(moves.iter().map(|&step| self.price(step)).sum())
    }

    pub(super) fn price(self, step: Move) -> u64 {
        self.0[step as usize]
    }

    pub(super) fn is_unit(self) -> bool {
        self == Self::default()
    }
}

pub(super) fn in_units(price: u64) -> f64 {
    price as f64 / UNIT as f64
}

impl FromStr for Costs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut prices = [None; 4];
        for part in text.split(',') {
            let bad = |what: &str| {
                Error::input(format!("\"{part}\" {what}"))
                    .with_hint("write costs as in left=0.5,up=3")
            };
            let (name, number) = part
                .split_once('=')
                .ok_or_else(|| bad("is not DIRECTION=COST"))?;
            let is_named = |step: &Move| {
                [step.name(), &step.name()[..1]]
                    .iter()
                    .any(|spelling| spelling.eq_ignore_ascii_case(name.trim()))
            };
            let step = Move::ALL
                .into_iter()
                .find(is_named)
                .ok_or_else(|| bad("names none of up, down, left and right"))?;
            let price =
                thousandths(number.trim()).filter(|price| (1..=DEAREST * UNIT).contains(price));
            let price = price.ok_or_else(|| {
                bad(&format!(
                    "is no cost from 0.001 to {DEAREST} with at most three decimals"
                ))
            })?;
            if prices[step as usize].replace(price).is_some() {
                return Err(bad("prices a direction for the second time"));
            }
        }
        Ok(Self(prices.map(|price| price.unwrap_or(UNIT))))
    }
}

fn thousandths(number: &str) -> Option<u64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let fraction = fraction.trim_end_matches('0');
    (fraction.len() <= 3 && !whole.starts_with('+'))
        .then(|| format!("{whole}{fraction:0<3}").parse().ok())?
}
