//! The weight of weighted A*, kept in whole thousandths so that priorities and bounds are exact.

use crate::{Error, Result};
use std::fmt;

const MAX_WEIGHT: f64 = 1000.0;

/// How far from a whole thousandth a float may be, so that a sum such as `1.1 + 0.1` is valid.
const ROUNDING_ERROR: f64 = 1e-6;

/// What weighted A* multiplies the estimate by: from 0 to 1000, with up to three decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Weight {
    pub(super) thousandths: u64,
}

impl Weight {
    /// The weight of plain A*.
    pub const ONE: Self = Self { thousandths: 1000 };

    /// It is an error if the weight is out of range or has more than three decimals.
    pub fn new(weight: f64) -> Result<Self> {
        let exact = weight * Self::ONE.thousandths as f64;
        let is_whole = (exact - exact.round()).abs() <= ROUNDING_ERROR;
        if !is_whole || !(0.0..=MAX_WEIGHT).contains(&weight) {
            return Err(Error::input(format!(
                "{weight} is no weight from 0 to {MAX_WEIGHT} with at most three decimals"
            )));
        }
        Ok(Self {
            thousandths: exact.round() as u64,
        })
    }

    /// The weight as a number.
    pub fn get(self) -> f64 {
        self.thousandths as f64 / Self::ONE.thousandths as f64
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
